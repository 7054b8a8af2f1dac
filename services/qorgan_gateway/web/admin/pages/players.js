import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { humane, moment } from "../format.js";
import { field, input, search, select } from "../forms.js";
import { pagedTable } from "../table.js";
import { badge, card, later, page, playerLink } from "../ui.js";

/** @import { Account } from "../types.js" */

const PAGE = 25;

/** @param {Account} account */
export const marks = ({ banned, deleted }) => [banned && badge("bad", "Banned"), deleted && badge("plain", "Deleted")];

/** @type {import("../desk.js").Page} */
export function players({ q, banned }) {
  /** @returns {Promise<{rows: Account[], next: unknown}>} */
  async function load(offset = 0) {
    const { players: found } = await api.get("/admin/players", { q, banned, offset, limit: PAGE + 1 });
    return { rows: found.slice(0, PAGE), next: found.length > PAGE ? offset + PAGE : null };
  }
  const filters = search("/players", [
    field("Name, id, link or Telegram id", input("q", { value: q, maxlength: 200 }), "wide"),
    field("Show", select("banned", { "": "Everyone", true: "Only the banned" }, banned)),
  ]);
  const found = later(() =>
    pagedTable(
      load,
      {
        Name: (account) => h("span", { class: "row tight" }, playerLink(account), marks(account)),
        Account: ({ kind }) => humane(kind),
        "Joined (UTC)": ({ created_at }) => moment(created_at),
        Id: ({ id }) => h("code", {}, id),
      },
      "No player was found.",
    ),
  );
  return page("Players", { about: "Exact matches first, then the newest." }, card(filters), card(found));
}
