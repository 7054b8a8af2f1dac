import { h } from "../../common/dom.js";
import { address, api } from "../api.js";
import { moment, number } from "../format.js";
import { ask, checkbox, reasonField } from "../forms.js";
import { PLAYABLE_CLASSES, classBoxes, meaningChanges, meaningFields } from "../meanings.js";
import { pagedTable } from "../table.js";
import { button, card, page, soft, tabs, wordLink } from "../ui.js";

/**
 * @typedef {{id: string, kind: keyof typeof KINDS, word: string, status: string, players: number, asked: number,
 *   refused: number, plays: number,
 *   notes: string[], opened_at: string, decided_by: string | null, reason: string | null, classes: string[]}} Item
 */

const STATUSES = { pending: "Pending", approved: "Approved", rejected: "Rejected" };
const KINDS = { word: "New word", missing_meaning: "No meaning", wrong_meaning: "Wrong meaning" };

/** @type {import("../desk.js").Page} */
export async function suggestions({ status = "pending", kind = "" }) {
  /** @returns {Promise<{rows: Item[], next: unknown}>} */
  async function load(offset = 0) {
    const { items, total } = await api.get("/admin/suggestions", { status, kind, offset });
    return { rows: items, next: offset + items.length < total ? offset + items.length : null };
  }
  const queue = await pagedTable(
    load,
    {
      Word: ({ word }) => h("strong", {}, wordLink(word)),
      Kind: (item) => [
        item.kind === "word" && item.classes.length ? "Appeal" : KINDS[item.kind],
        item.classes.length > 0 && soft(item.classes.join(", ")),
      ],
      "#Asked": ({ asked }) => number(asked),
      "#Refused": ({ refused }) => number(refused),
      "#Played": ({ plays }) => number(plays),
      "Players' notes": ({ notes }) => notes.map((note) => h("p", {}, h("q", {}, note))),
      "Since (UTC)": ({ opened_at }) => moment(opened_at),
      Decision: (item) =>
        item.status === "pending"
          ? h(
              "span",
              { class: "row tight unbroken" },
              button("Approve…", () => approve(item), "small"),
              button("Reject…", () => reject(item), "small"),
            )
          : `${item.decided_by}: ${item.reason}`,
    },
    `Nothing is ${status}.`,
  );
  const tools = [
    tabs("Kind", { "": "All", ...KINDS }, kind, (choice) => address("/suggestions", { status, kind: choice })),
    tabs("Status", STATUSES, status, (choice) => address("/suggestions", { status: choice, kind })),
  ];
  return page("Suggestions", { about: "What the most players want comes first.", tools }, card(queue));
}

/** @param {Item} item */
async function approve({ id, kind, word }) {
  const { entry } = await api.get(`/admin/lexicon/words/${encodeURIComponent(word)}`);
  const meanings = entry?.meanings ?? [];
  const isWord = kind === "word";
  ask({
    title: `Approve «${word}»?`,
    fields: [
      isWord && classBoxes("It plays as", PLAYABLE_CLASSES, []),
      ...meaningFields(meanings),
      isWord && checkbox("Barred: people may play it, but bots and boards leave it out", { name: "barred" }),
      reasonField("Reason, which the players see (optional)", false),
    ],
    verb: "Approve",
    async act(reason, data) {
      const classes = data.has("classes") ? data.getAll("classes") : undefined;
      const approval = {
        classes,
        barred: data.has("barred") || undefined,
        reason: reason || undefined,
        ...meaningChanges(meanings, data),
      };
      await api.post(`/admin/suggestions/${id}/approve`, approval);
      return `«${word}» is approved.`;
    },
  });
}

/** @param {Item} item */
function reject({ id, word }) {
  const act = (/** @type {string} */ reason) =>
    api.post(`/admin/suggestions/${id}/reject`, { reason }).then(() => `«${word}» is rejected.`);
  ask({ title: `Reject «${word}»?`, fields: reasonField("Reason, which the players see"), verb: "Reject", act });
}
