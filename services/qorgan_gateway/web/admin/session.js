/** Who is at the desk. An operator's token never expires, so it leaves with the tab unless they ask otherwise. */

import { device, tab } from "../common/storage.js";
import { api } from "./api.js";

const KEY = "operator";

/** @returns {string | null} */
export const savedToken = () => tab.get(KEY) ?? device.get(KEY);
export const isRemembered = () => device.get(KEY) === api.token;

/** @param {boolean} wanted */
export const remember = (wanted) => device.set(KEY, wanted ? api.token : null);

/**
 * @param {string} token
 * @returns {Promise<string>} the operator's name
 */
export async function signIn(token) {
  if (!/^[!-~]+$/.test(token)) throw new Error("That is not a token.", { cause: "shut_out" });
  const { name } = await api.get("/admin/me", {}, token);
  api.token = token;
  tab.set(KEY, token);
  return name;
}

export function signOut() {
  api.token = "";
  tab.set(KEY, null);
  device.set(KEY, null);
}

/** The token of a sign-in link, which is taken out of the address and the browser's history. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", location.pathname);
  return token;
}

/** @returns {{token: string, account: {name: string}} | null} the game's session on this device, if Telegram's */
export function telegramSession() {
  const session = device.get("session");
  return session?.account?.kind === "telegram" ? session : null;
}
