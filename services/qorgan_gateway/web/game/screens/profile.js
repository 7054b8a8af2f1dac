import { h, svg } from "../../common/dom.js";
import { api } from "../api.js";
import { day, t } from "../language.js";
import { BOTS, nameOf, pastMatches, ratingText } from "../players.js";
import { redraw } from "../router.js";
import { isMe, me } from "../session.js";
import { button, page, section } from "../ui.js";
import { playBot } from "./home.js";
import { showInviteForm } from "./invite.js";

/** @import { Player, Rating, RatingStep } from "../types.js" */

/** @type {import("../router.js").Screen} */
export async function profileScreen(_, name) {
  /** @type {Player & {rating: Rating | null}} */
  const player = await api.get(`/players/${name}`);
  const id = me && isMe(player) ? me.id : player.id;
  const [{ total, player: account }, ratings, blocks] = await Promise.all([
    api.get(`/players/${id}/record`),
    player.rating && api.get(`/players/${id}/ratings?limit=100`),
    me && !isMe(player) && api.get("/me/blocks"),
  ]);
  const figures = [
    [t.rating, player.rating ? ratingText(player.rating) : "—"],
    [t.outcomes.win, total.won],
    [t.outcomes.loss, total.lost],
    [t.outcomes.draw, total.drawn],
  ].map(([label, value]) => h("div", {}, h("dt", { class: "soft" }, label), h("dd", {}, value)));
  return page(
    nameOf(player),
    h(
      "div",
      { class: "card stack" },
      h("dl", { class: "figures" }, figures),
      ratings?.entries.length > 0 && chart(ratings.entries),
    ),
    h("div", { class: "pair" }, actions(player, blocks?.players)),
    !(id in BOTS) && section(t.history, await pastMatches(account.id)),
  );
}

/**
 * @param {Player} player
 * @param {Player[] | undefined} blocked
 */
function actions(player, blocked) {
  if (isMe(player)) return h("a", { class: "button", href: "/settings" }, t.settings);
  if (player.id in BOTS) return button(t.playBot, () => playBot(BOTS[player.id]), "primary");
  const isBlocked = blocked?.some(({ id }) => id === player.id);
  const toggle = () => api[isBlocked ? "delete" : "put"](`/me/blocks/${player.id}`).then(redraw);
  return [
    button(t.invite, () => showInviteForm(player), "primary"),
    blocked && button(isBlocked ? t.unblock : t.block, toggle),
  ];
}

/** @param {RatingStep[]} newestFirst */
function chart(newestFirst) {
  const steps = [...newestFirst].reverse();
  const values = [steps[0].before, ...steps.map((step) => step.after)].map(Math.round);
  const low = Math.floor((Math.min(...values) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...values) + 1) / 50) * 50;
  const [left, right, top, bottom] = [38, 312, 10, 110];
  /** @param {number} value */
  const y = (value) => bottom - ((value - low) / (high - low)) * (bottom - top);
  const points = values.map((value, place) => [left + (place / steps.length) * (right - left), y(value)]);
  const latest = values[steps.length];
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 320 132", role: "img", "aria-label": t.ratingChart(values[0], latest) },
    [low, (low + high) / 2, high].map((value) => [
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: 0, y: y(value) + 4 }, value),
    ]),
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx: right, cy: y(latest), r: 4 }),
    svg("text", { x: left, y: 128 }, day(steps[0].at)),
    svg("text", { x: right, y: 128, "text-anchor": "end" }, day(newestFirst[0].at)),
  );
}
