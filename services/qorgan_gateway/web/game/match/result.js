/** How a match ended, what it did to the ratings, and the offer of another. */

import { fill, h } from "../../common/dom.js";
import { api } from "../api.js";
import { signed, t } from "../language.js";
import { BOTS, nameOf } from "../players.js";
import { go } from "../router.js";
import { playBot } from "../screens/home.js";
import { acceptInvite } from "../screens/invite.js";
import { listen } from "../socket.js";
import { button, toast } from "../ui.js";
import { sideOf } from "./parts.js";

/** @import { Seat } from "../../common/position.js" */
/** @import { Invite, Lobby, MatchRating } from "../types.js" */
/** @import { LiveMatch } from "./live.js" */

const RATING_RETRY_MILLISECONDS = 3000;

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
export function resultCard(live, signal) {
  const { result, voided } = live.position;
  const winner = voided ? null : (result?.winner ?? null);
  return h(
    "section",
    { class: `card stack result ${winner === null ? "" : sideOf(live, winner)}` },
    h("h2", { tabindex: -1, autofocus: true }, headline(live, winner)),
    result &&
      !voided &&
      h("p", {}, t.endings[result.reason](winner === null ? "" : nameOf(live.match.players[1 - winner]))),
    ratingLine(live, signal),
    live.seat === null
      ? h("a", { class: "button primary", href: "/" }, t.playToo)
      : rematch(live, live.seat, signal),
  );
}

/**
 * @param {LiveMatch} live
 * @param {Seat | null} winner
 */
function headline({ position, seat, match }, winner) {
  if (position.voided) return t.matchVoided;
  if (winner === null) return t.outcomes.draw;
  if (seat === null) return t.winner(nameOf(match.players[winner]));
  return winner === seat ? t.youWon : t.youLost;
}

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
function ratingLine({ match, seat }, signal) {
  const line = h("p", { class: "soft", role: "status" }, "\u00a0");
  let retry = 0;

  async function load() {
    /** @type {MatchRating} */
    const { reason, players } = await api.get(`/matches/${match.id}/rating`).catch(() => ({}));
    const changes = players?.map(({ before, after }, whose) => {
      const [from, to] = [Math.round(before.value), Math.round(after.value)];
      return [
        `${seat === null ? match.players[whose].name : t.rating}: `,
        h("b", {}, `${to} (${signed(to - from)})`),
        " ",
      ];
    });
    fill(
      line,
      changes ? (seat === null ? changes : changes[seat]) : reason ? t.unrated[reason] : t.ratingPending,
    );
    clearTimeout(retry);
    if (!changes && !reason) retry = setTimeout(() => signal.aborted || load(), RATING_RETRY_MILLISECONDS);
  }

  listen(({ type }) => type === "rating_changed" && load(), signal);
  load();
  return line;
}

/**
 * @param {LiveMatch} live
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
function rematch({ match }, seat, signal) {
  const element = h("div", { class: "stack", "aria-live": "polite" });
  const opponent = match.players[1 - seat];
  const another = () => (match.mode === "rated" ? ["/queue", t.newOpponent] : ["/", t.home]);
  /** @type {Invite | undefined} */
  let offer;

  async function ask() {
    if (opponent.id in BOTS) return playBot(BOTS[opponent.id]);
    /** @type {Invite} */
    const invite = await api.post(`/matches/${match.id}/rematch`);
    if (invite.match) go(`/match/${invite.match}`);
    else await refresh();
  }

  /** @param {Lobby} [lobby] */
  function draw(lobby) {
    const sent = lobby?.sent.find((invite) => invite.rematch_of === match.id);
    offer = sent ?? lobby?.received.find((invite) => invite.rematch_of === match.id);
    const code = offer?.code ?? "";
    const [href, label] = another();
    const [news, ...buttons] = sent
      ? [t.waitingFor(opponent.name), button(t.cancel, () => api.delete(`/invites/${code}`).then(refresh))]
      : offer
        ? [
            t.wantsRematch(opponent.name),
            button(t.decline, () => api.post(`/invites/${code}/decline`).then(refresh)),
            button(t.accept, () => acceptInvite(code), "primary"),
          ]
        : [null, h("a", { class: "button", href }, label), button(t.rematch, ask, "primary")];
    fill(element, news && h("b", {}, news), h("div", { class: "pair" }, buttons));
  }

  async function refresh() {
    if (opponent.id in BOTS) return;
    const before = offer;
    /** @type {Lobby | undefined} */
    const lobby = await api.get("/lobby").catch(() => undefined);
    const now = lobby && [...lobby.sent, ...lobby.received].find((invite) => invite.rematch_of === match.id);
    if (!lobby || now?.code === offer?.code) return;
    draw(lobby);
    // An offer that is gone may have become a match while the socket was down.
    const ended = before && (await api.get(`/invites/${before.code}`).catch(() => null));
    if (ended?.match && !signal.aborted) go(`/match/${ended.match}`);
  }

  listen((frame) => {
    const declined =
      frame.type === "invite_changed" && frame.code === offer?.code && frame.state === "declined";
    if (declined && offer?.to?.id === opponent.id) toast(t.problems.invite_declined);
    if (["connected", "invited", "invite_changed"].includes(frame.type)) refresh();
  }, signal);
  draw();
  refresh();
  return element;
}
