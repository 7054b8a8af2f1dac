import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { number, percent } from "../format.js";
import { field, input, search } from "../forms.js";
import { meaningText, standing } from "../meanings.js";
import { table } from "../table.js";
import { card, later, link, notice, page, soft, stats, wordLink } from "../ui.js";

const SHOWN = 30;

/** @type {import("../desk.js").Page} */
export function words({ prefix = "" }) {
  const filters = search(
    "/words",
    field("A word, or its first letters", input("prefix", { value: prefix, maxlength: 100, lang: "kk" }), "wide"),
  );
  return page(
    "Words",
    { about: "Open a word to edit it. To add one, search for it." },
    later(summary),
    card(filters),
    card(later(() => found(prefix))),
  );
}

async function summary() {
  const { version, playable, explained, common, barred } = await api.get("/admin/lexicon");
  return stats([
    ["Version", number(version)],
    ["Playable words", number(playable)],
    ["With a meaning", percent(explained / (playable || 1))],
    ["Common", number(common)],
    ["Barred", number(barred)],
  ]);
}

/** @param {string} prefix */
async function found(prefix) {
  /** @type {{words: import("../types.js").Word[]}} */
  const { words: listed } = await api.get("/admin/lexicon/words", { prefix, limit: SHOWN });
  const isNew = /^\p{L}+$/u.test(prefix) && !listed.some(({ word }) => word === prefix.toLowerCase());
  return [
    isNew &&
      notice(
        "plain",
        h("span", {}, `«${prefix}» itself is not in this list.`),
        link(`/words/${encodeURIComponent(prefix)}`, "Add it"),
      ),
    table(
      listed,
      {
        Word: ({ word }) => h("strong", { class: "unbroken" }, wordLink(word)),
        Standing: standing,
        Classes: ({ classes }) => classes.join(", "),
        "First meaning": ({ meanings }) => meanings[0] && meaningText(meanings[0]),
      },
      "No listed word begins so.",
    ),
    listed.length === SHOWN && soft(`The first ${SHOWN}. Type more letters for others.`),
  ];
}
