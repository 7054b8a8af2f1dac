import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { t } from "../language.js";
import { BOTS, nameOf } from "../players.js";
import { go, redraw } from "../router.js";
import { askForLeaveToWrite, ensureSignedIn, isMe, me } from "../session.js";
import { shareBox } from "../share.js";
import { listen } from "../socket.js";
import { telegram } from "../telegram.js";
import { button, choice, form, notice, sheet } from "../ui.js";

/** @import { Invite, PastMatch, Player } from "../types.js" */

const RECENT_OPPONENTS = 4;

/** @param {Player} [invited] otherwise the player chooses between a link and their recent opponents */
export async function showInviteForm(invited) {
  /** @param {Record<string, string>} values */
  async function create({ clock, to }) {
    await ensureSignedIn();
    const turn_seconds = Number(clock) || null;
    const { code } = await api.post("/invites", { turn_seconds, to: invited?.id ?? (to || null) });
    if (!turn_seconds) askForLeaveToWrite();
    go(`/invite/${code}`);
  }

  const recent = invited ? [] : await recentOpponents();
  const clocks = { 60: t.seconds(60), 90: t.seconds(90), 120: t.seconds(120), none: t.untimed };
  const fields = [
    recent.length > 0 && choice(t.withWhom, "to", { "": t.byLink, ...Object.fromEntries(recent) }, ""),
    choice(t.turnTime, "clock", clocks, "90"),
    h("p", { class: "soft" }, t.friendlyNote),
  ];
  sheet(
    invited?.name ?? t.playFriend,
    form(invited || recent.length ? t.invite : t.makeLink, create, fields),
  );
}

/** Their ids and names. A link can still be made if the history cannot be had. */
async function recentOpponents() {
  /** @type {{matches: PastMatch[]} | null} */
  const history = me && (await api.get(`/players/${me.id}/matches?limit=50`).catch(() => null));
  const people = history?.matches
    .flatMap(({ players }) => players)
    .filter((p) => !isMe(p) && !(p.id in BOTS));
  return [...new Map(people?.map(({ id, name }) => [id, name]))].slice(0, RECENT_OPPONENTS);
}

/** @param {string} code */
export async function acceptInvite(code) {
  await ensureSignedIn();
  /** @type {{id?: string}} */
  const match = await api.post(`/invites/${code}/accept`);
  const onItsScreen = location.pathname === `/invite/${code}`;
  if (match.id) go(`/match/${match.id}`, { replace: onItsScreen });
  else if (onItsScreen) await redraw();
  else go(`/invite/${code}`);
}

/** @type {import("../router.js").Screen} */
export async function inviteScreen(signal, code) {
  listen((frame) => {
    if (frame.type === "connected" || (frame.type === "invite_changed" && frame.code === code)) recheck();
  }, signal);
  /** @type {Invite} */
  const invite = await api.get(`/invites/${code}`);
  const mine = isMe(invite.creator);
  const accepted = isMe(invite.acceptor);
  const home = h("a", { class: "button plain", href: "/" }, t.home);
  const clock = h("p", { class: "soft" }, t.clockOf(invite.turn_seconds));

  async function recheck() {
    /** @type {Invite | null} */
    const now = await api.get(`/invites/${code}`).catch(() => null);
    if (now && now.state !== invite.state && !signal.aborted) redraw();
  }

  /** @param {() => Promise<unknown>} request */
  const thenHome = (request) => () => request().then(() => go("/", { replace: true }));
  const decline = thenHome(() => api.post(`/invites/${code}/decline`));

  if (invite.match && (mine || accepted) && !signal.aborted) go(`/match/${invite.match}`, { replace: true });
  if (invite.state !== "open" && invite.state !== "waiting") {
    const watch = invite.match && h("a", { class: "button", href: `/match/${invite.match}` }, t.watch);
    return notice(t.problems[`invite_${invite.state === "started" ? "taken" : invite.state}`], watch, home);
  }
  if (mine) {
    const cancel = button(
      t.cancelInvite,
      thenHome(() => api.delete(`/invites/${code}`)),
    );
    const awaited = invite.acceptor ?? invite.to;
    if (awaited) return notice(t.waitingFor(nameOf(awaited)), clock, cancel, home);
    const link = shareBox((telegram && invite.telegram_url) || invite.url, t.inviteText);
    return notice(t.sendLink, h("p", {}, t.startsWhenOpened), clock, link, cancel, home);
  }
  if (accepted) {
    return notice(
      t.waitingFor(nameOf(invite.creator)),
      h("p", {}, t.startsWhenPresent),
      button(t.cancel, decline),
      home,
    );
  }
  return notice(
    t.invitesYou(nameOf(invite.creator)),
    h("p", {}, t.tagline),
    clock,
    button(t.accept, () => acceptInvite(code), "primary"),
    invite.to && button(t.decline, decline),
    home,
  );
}
