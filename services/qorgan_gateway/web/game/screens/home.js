import { fill, h, set } from "../../common/dom.js";
import { api } from "../api.js";
import { icon } from "../icons.js";
import { LANGUAGES, language, loadLanguage, t } from "../language.js";
import { BOTS, nameOf, row, rows } from "../players.js";
import { go, redraw } from "../router.js";
import { ensureSignedIn, me } from "../session.js";
import { listen } from "../socket.js";
import { button, section, sheet } from "../ui.js";
import { showInviteForm } from "./invite.js";

/** @import { IconName } from "../icons.js" */
/** @import { Lobby } from "../types.js" */

const LOBBY_NEWS = ["connected", "invited", "invite_changed", "match_ready"];
const REFRESH_MILLISECONDS = 20_000;

/** @param {string} level */
export async function playBot(level) {
  await ensureSignedIn();
  go(`/match/${(await api.post("/bot-matches", { level })).id}`);
}

/** @type {import("../router.js").Screen} */
export async function homeScreen(signal) {
  const waiting = h("div", { class: "stack wide", hidden: true });
  let shown = "";

  async function refresh() {
    // New matches can still be offered if this list cannot be had.
    const lobby = me && !document.hidden && (await api.get("/lobby").catch(() => null));
    if (!lobby || JSON.stringify(lobby) === shown) return;
    shown = JSON.stringify(lobby);
    fill(waiting, lobbySections(lobby)).hidden = !waiting.children.length;
  }

  listen(({ type }) => LOBBY_NEWS.includes(type) && refresh(), signal);
  document.addEventListener("visibilitychange", refresh, { signal });
  const timer = setInterval(refresh, REFRESH_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  await refresh();

  const levels = Object.values(BOTS).map((level, place) =>
    set(
      button(t.levels[level], () => playBot(level), "level"),
      { "--strength": place + 1 },
    ),
  );
  /** @type {(name: IconName, title: string, detail: string) => Element[]} */
  const mode = (name, title, detail) => [icon(name), h("span", {}, title, " ", h("small", {}, detail))];
  /** @type {(href: string, name: IconName, label: string) => HTMLElement} */
  const tile = (href, name, label) => h("a", { class: "button", href }, icon(name), label);
  const title = h("div", {}, h("h1", { tabindex: -1 }, t.name), h("p", {}, t.subtitle));
  const languages = set(button(t.languageMark, showLanguages, "round"), { title: t.language });
  const settings = h(
    "a",
    { class: "button round", href: "/settings", "aria-label": t.settings },
    icon("settings"),
  );

  return h(
    "div",
    {},
    h("header", { class: "hero" }, h("div", {}, title, h("div", { class: "tiles" }, languages, settings))),
    h(
      "div",
      { class: "page lobby" },
      waiting,
      section(t.playBot, h("div", { class: "tiles" }, levels)),
      section(
        t.playPeople,
        h("a", { class: "button mode", href: "/queue" }, mode("fortress", t.modes.rated, t.ratedHint)),
        button(mode("friend", t.playFriend, t.friendHint), () => showInviteForm(), "mode friendly"),
      ),
      h(
        "nav",
        { class: "tiles" },
        tile("/rules", "rules", t.rules),
        tile("/leaderboard", "cup", t.leaderboard),
        tile("/history", "history", t.history),
        tile(me ? `/player/${me.id}` : "/settings", "person", t.profile),
      ),
    ),
  );
}

function showLanguages() {
  const options = Object.entries(LANGUAGES).map(([code, name]) =>
    set(
      button(name, () => loadLanguage(code).then(redraw), code === language ? "primary" : ""),
      { lang: code },
    ),
  );
  sheet(t.language, options);
}

/** @param {Lobby} lobby */
function lobbySections({ matches, received, sent }) {
  /** @param {string} text */
  const badge = (text) => h("span", { class: "badge" }, text);
  const inPlay = matches.map((match) =>
    row(`/match/${match.id}`, {
      title: nameOf(match.players[1 - match.seat]),
      detail: `${t.modeKinds[match.mode]} · ${match.turn_seconds ? t.seconds(match.turn_seconds) : t.clockOf(null)}`,
      after: match.to_move === match.seat ? badge(t.yourTurn) : icon("next"),
    }),
  );
  const invitations = [...received, ...sent].map((invite) => {
    const mine = sent.includes(invite);
    const other = mine ? (invite.acceptor ?? invite.to) : invite.creator;
    return row(`/invite/${invite.code}`, {
      title: other ? nameOf(other) : t.yourLink,
      detail: t.clockOf(invite.turn_seconds),
      after: mine || invite.state === "waiting" ? h("small", {}, t.awaited) : badge(t.callsYou),
    });
  });
  return [
    inPlay.length > 0 && section(t.resume, rows(inPlay)),
    invitations.length > 0 && section(t.invitations, rows(invitations)),
  ];
}
