import { fill } from "../common/dom.js";
import { api } from "./api.js";
import { loadLanguage, t } from "./language.js";
import { nameOf } from "./players.js";
import { back, go, redraw, startRouter } from "./router.js";
import { historyScreen, leaderboardScreen } from "./screens/lists.js";
import { homeScreen } from "./screens/home.js";
import { inviteScreen } from "./screens/invite.js";
import { matchScreen } from "./screens/match.js";
import { profileScreen } from "./screens/profile.js";
import { queueScreen } from "./screens/queue.js";
import { loadTurnLength, rulesScreen } from "./screens/rules.js";
import { settingsScreen } from "./screens/settings.js";
import { restoreSession } from "./session.js";
import { arrive } from "./sign-in.js";
import { connectAs, isConnected, listen } from "./socket.js";
import { joinTelegram, telegram } from "./telegram.js";
import { applyTheme } from "./theme.js";
import { explain, toast } from "./ui.js";

/** A restart of the server is usually over before this, and needs no telling. */
const QUIET_MILLISECONDS = 600;

const connection = /** @type {HTMLElement} */ (document.querySelector("#connection"));

/** @param {import("./types.js").Frame} frame */
async function onNotice(frame) {
  switch (frame.type) {
    case "connected":
      return fill(connection);
    case "disconnected":
      return setTimeout(
        () => !isConnected() && api.token && fill(connection, t.reconnecting),
        QUIET_MILLISECONDS,
      );
    case "turned_away":
      fill(connection);
      if (frame.code === "banned") return toast(t.problems.banned);
      // Another tab may have traded this token for a better one.
      await restoreSession();
      if (api.token) setTimeout(() => connectAs(api.token), QUIET_MILLISECONDS);
      else toast(t.problems.unauthorized);
      return redraw();
    case "match_ready":
      return frame.invite && openReadyMatch(`/match/${frame.match}`, frame.invite);
    case "invited":
      // The home screen lists it, and a result screen offers its own rematch.
      if (["/", `/match/${frame.invite.rematch_of}`].includes(location.pathname)) return;
      return toast(t.invitesYou(nameOf(frame.invite.creator)), {
        href: `/invite/${frame.invite.code}`,
        label: t.open,
      });
    case "suggestion_decided":
      return toast(t.suggestionDecided(frame.word, frame.approved));
  }
}

/**
 * Its clock may be running, so it opens by itself unless another match is being played here.
 * @param {string} path
 * @param {string} invite
 */
function openReadyMatch(path, invite) {
  if (location.pathname === path) return;
  if (document.querySelector(".playing")) toast(t.matchStarted, { href: path, label: t.open });
  else go(path, { replace: location.pathname === `/invite/${invite}` });
}

async function start() {
  applyTheme();
  await Promise.all([loadLanguage(), joinTelegram(), restoreSession(), loadTurnLength()]);
  applyTheme();
  telegram?.onEvent("themeChanged", applyTheme);
  telegram?.BackButton.onClick(() => {
    const dialog = [...document.querySelectorAll("dialog")].at(-1);
    if (dialog) dialog.close();
    else back();
  });
  listen(onNotice);
  await arrive().catch((error) => toast(explain(error)));
  connectAs(api.token);
  // A sign-in link pasted over the open page changes only the fragment.
  addEventListener("hashchange", () => location.hash.startsWith("#token=") && location.reload());
  await startRouter({
    "": homeScreen,
    history: historyScreen,
    invite: inviteScreen,
    leaderboard: leaderboardScreen,
    match: matchScreen,
    player: profileScreen,
    queue: queueScreen,
    rules: rulesScreen,
    settings: settingsScreen,
  });
}

start();
