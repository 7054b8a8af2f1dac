/** Who is playing. Nobody gets an account until they do something that needs one. */

import { Problem, api } from "./api.js";
import { connectAs } from "./socket.js";
import { device } from "../common/storage.js";
import { telegram } from "./telegram.js";

/** @import { Me } from "./types.js" */

/** @type {Me | null} */
export let me = null;
/** @type {Promise<void> | null} */
let becomingGuest = null;

/**
 * A seat that the player took as a guest keeps the guest's id.
 * @param {{id: string} | null} player
 */
export function isMe(player) {
  return me !== null && player !== null && (player.id === me.id || me.aliases.includes(player.id));
}

/**
 * @param {string} token
 * @param {Me | null} account
 */
function become(token, account) {
  api.token = token;
  me = account;
  device.set("session", token ? { token, account } : null);
}

/** @param {string} token */
export async function signInWith(token) {
  become(token, await api.get("/me", undefined, token));
  connectAs(token);
}

/** Takes up this device's session. An outage signs nobody out: only the server's word does. */
export async function restoreSession() {
  const { token = "", account = null } = device.get("session") ?? {};
  become(token, account);
  if (!token) return;
  try {
    become(token, (await Promise.all([api.get("/me"), api.post("/auth/renew").catch(() => {})]))[0]);
  } catch (error) {
    if (error instanceof Problem && error.status === 401) forgetSession();
  }
}

export function forgetSession() {
  become("", null);
  connectAs("");
}

export async function ensureSignedIn() {
  // Another tab may have signed in since this one loaded.
  if (!me && !becomingGuest) {
    const session = Promise.resolve(device.get("session") ?? api.post("/auth/guest", {}));
    becomingGuest = session.then(({ token }) => signInWith(token)).finally(() => (becomingGuest = null));
  }
  await becomingGuest;
}

/** @param {Partial<Me>} changes */
export async function changeAccount(changes) {
  become(api.token, await api.patch("/me", changes));
}

/** Asked when a notice would first be of use, so that the player knows what it is for. */
export function askForLeaveToWrite() {
  if (me?.kind !== "telegram" || !me.notices || me.may_write || !telegram?.isVersionAtLeast("6.9")) return;
  telegram.requestWriteAccess((allowed) => allowed && changeAccount({ may_write: true }));
}
