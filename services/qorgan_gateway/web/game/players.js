/** How players and their matches are named and listed. */

import { h } from "../common/dom.js";
import { api } from "./api.js";
import { day, t } from "./language.js";
import { button, empty } from "./ui.js";

/** @import { Child } from "../common/dom.js" */
/** @import { PastMatch, Player, Rating } from "./types.js" */

/** @type {Record<string, "easy" | "medium" | "hard">} */
export const BOTS = {
  "00000000-0000-4000-8000-000000000001": "easy",
  "00000000-0000-4000-8000-000000000002": "medium",
  "00000000-0000-4000-8000-000000000003": "hard",
};

/** @param {Player} player */
export function nameOf({ id, name }) {
  return id in BOTS ? t.bots[BOTS[id]] : name;
}

/** @param {Rating} rating */
export function ratingText({ value, provisional }) {
  return `${Math.round(value)}${provisional ? "?" : ""}`;
}

/**
 * @param {string} href
 * @param {{before?: Child, title: string, detail?: string, after?: Child}} parts
 */
export function row(href, { before, title, detail, after }) {
  return h(
    "a",
    { class: "row", href },
    before,
    h("div", {}, h("span", {}, title), detail && h("small", {}, detail)),
    after,
  );
}

/** @param {HTMLElement[]} items */
export function rows(items) {
  return h(
    "ul",
    { class: "card rows" },
    items.map((item) => h("li", {}, item)),
  );
}

/**
 * A list that loads a page at a time.
 * @param {(cursor: string | null) => Promise<{items: HTMLElement[], next: string | null}>} load
 * @param {string} ifEmpty
 */
export async function pagedRows(load, ifEmpty) {
  let { items, next } = await load(null);
  const list = rows(items);
  const more = button(t.more, async () => {
    ({ items, next } = await load(next));
    list.append(...rows(items).children);
    items[0]?.focus();
    more.hidden = !next;
  });
  more.hidden = !next;
  return items.length ? h("div", { class: "stack" }, list, more) : empty(ifEmpty);
}

/** @param {string} player */
export function pastMatches(player) {
  return pagedRows(async (cursor) => {
    /** @type {{matches: PastMatch[], next: string | null}} */
    const page = await api.get(
      `/players/${player}/matches${cursor ? `?cursor=${encodeURIComponent(cursor)}` : ""}`,
    );
    return { items: page.matches.map((match) => pastMatch(match, player)), next: page.next };
  }, t.noMatches);
}

/**
 * @param {PastMatch} match
 * @param {string} player
 */
function pastMatch({ id, mode, players, result, score, voided, ended_at }, player) {
  const seat = players[0].id === player ? 0 : 1;
  const outcome =
    voided || !result ? "voided" : result.winner === null ? "draw" : result.winner === seat ? "win" : "loss";
  const sign = { win: "+", loss: "−", draw: "=", voided: "×" }[outcome];
  return row(`/match/${id}`, {
    before: h("span", { class: `token ${outcome}`, "aria-hidden": "true" }, sign),
    title: nameOf(players[1 - seat]),
    detail: `${t.outcomes[outcome]} · ${t.modeKinds[mode]} · ${day(ended_at)}`,
    after: score && h("b", {}, `${score[seat]}:${score[1 - seat]}`),
  });
}
