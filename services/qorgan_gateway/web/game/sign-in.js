/** The ways into an account: an operator's link, Telegram's launch data, and its sign-in page. */

import { h } from "../common/dom.js";
import { Problem, api } from "./api.js";
import { t } from "./language.js";
import { isMe, me, signInWith } from "./session.js";
import { tab } from "../common/storage.js";
import { telegram } from "./telegram.js";
import { button, confirmed } from "./ui.js";

/** Uses whatever the address brought. Tokens and codes are taken out of it, and out of the browser's history. */
export async function arrive() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  const query = new URLSearchParams(location.search);
  const oidc = tab.get("oidc");
  if (token) history.replaceState(history.state, "", location.pathname + location.search);
  if (token) await signInByLink(token);
  else if (oidc && (query.has("code") || query.has("error"))) {
    tab.set("oidc", null);
    history.replaceState(null, "", query.has("code") ? oidc.from : "/");
    if (!query.has("code")) throw new Problem(401, "oidc_failed");
    const answer = { code: query.get("code"), state: query.get("state"), secret: oidc.secret };
    await signInWith((await api.post("/auth/oidc/finish", answer)).token);
  } else if (telegram?.initData && tab.get("launch") !== telegram.initData) {
    const invite = telegram.initDataUnsafe.start_param ?? "";
    // Only a fresh launch has no history state: a reload must not open the invitation again.
    if (!history.state && /^[0-9a-f]+$/.test(invite))
      history.replaceState({ depth: 0 }, "", `/invite/${invite}${location.hash}`);
    await signInWith((await api.post("/auth/telegram", { init_data: telegram.initData })).token);
    // Launch data grows old, so it is exchanged once.
    tab.set("launch", telegram.initData);
  }
}

/**
 * Anyone can send such a link, and a guest who lost their token would lose their matches.
 * @param {string} token
 */
async function signInByLink(token) {
  const account = await api.get("/me", undefined, token);
  if (me && !isMe(account) && !(await confirmed(t.switchTo(account.name), t.switchLeaves(me.name), t.signIn)))
    return;
  await signInWith(token);
}

export async function signInOffer() {
  /** @type {import("./types.js").Config} */
  const config = await api.get("/config");

  async function openSignInPage() {
    const { url, secret } = await api.post("/auth/oidc/start");
    tab.set("oidc", { secret, from: location.pathname });
    location.assign(url);
  }

  const ways = [
    config.oidc && !telegram && button(t.signInWithTelegram, openSignInPage, "primary"),
    config.bot_username &&
      h("a", { class: "button", href: `https://t.me/${config.bot_username}?startapp` }, t.openInTelegram),
  ].filter(Boolean);
  const otherwise = h("p", { class: "soft" }, config.telegram ? t.openFromTelegram : t.noTelegramHere);
  return h("div", { class: "stack" }, h("p", {}, t.ratedNeedsTelegram), ways.length ? ways : otherwise);
}
