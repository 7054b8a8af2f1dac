import { h, set } from "../../common/dom.js";
import { api } from "../api.js";
import { t } from "../language.js";
import { pagedRows, pastMatches, ratingText, row, rows } from "../players.js";
import { isMe, me } from "../session.js";
import { empty, page } from "../ui.js";

/** @import { Place } from "../types.js" */

const PLACES_A_PAGE = 30;
const MEDALS = 3;

export async function historyScreen() {
  return page(t.history, me ? await pastMatches(me.id) : empty(t.noMatches));
}

export async function leaderboardScreen() {
  const own = h("div", { hidden: true });
  const list = await pagedRows(async (cursor) => {
    const offset = Number(cursor);
    /** @type {{players: Place[], total: number, me: Place | null}} */
    const board = await api.get(`/leaderboard?offset=${offset}&limit=${PLACES_A_PAGE}`);
    if (!offset && board.me && board.me.rank > PLACES_A_PAGE)
      set(own, { hidden: false }).append(rows([place(board.me)]));
    const next = offset + PLACES_A_PAGE;
    return { items: board.players.map(place), next: next < board.total ? String(next) : null };
  }, t.nobodyRated);
  return page(
    t.leaderboard,
    own,
    list,
    list.querySelector("ul") && h("p", { class: "soft" }, t.provisionalNote),
  );
}

/** @param {Place} player */
function place(player) {
  const element = row(`/player/${player.id}`, {
    before: h("span", { class: player.rank <= MEDALS ? "token medal" : "token" }, player.rank),
    title: player.name,
    detail: t.games(player.rating.games),
    after: h("b", {}, ratingText(player.rating)),
  });
  return set(element, { "aria-current": isMe(player) && "true" });
}
