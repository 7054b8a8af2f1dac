/** Opens the door or the desk, and shows the page that the address names. */

import { fill } from "../common/dom.js";
import { api } from "./api.js";
import { door } from "./door.js";
import { savedToken, signIn, signOut, takeTokenFromAddress } from "./session.js";
import { applyTheme, desk } from "./desk.js";

const root = /** @type {HTMLElement} */ (document.getElementById("console"));
/** @type {ReturnType<typeof desk> | null} */
let open = null;

/** @param {string} [why] */
function showDoor(why) {
  open = null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  fill(root, door(enter, why));
}

/** @param {string} [why] */
function leave(why) {
  signOut();
  showDoor(why);
}

/** @param {string} token */
async function enter(token) {
  try {
    open = desk(await signIn(token), () => leave());
  } catch (error) {
    const { cause, message } = /** @type {Error} */ (error);
    if (cause !== "shut_out") return showDoor(message);
    if (token === savedToken()) signOut();
    return showDoor("That token or account is not an operator's. It may have been replaced or removed.");
  }
  fill(root, open.element);
  await open.show();
}

api.onShutOut = () => leave("You are signed out: your token was replaced or removed.");
addEventListener("hashchange", () => {
  const token = takeTokenFromAddress();
  if (token !== null) enter(token);
  else open?.show();
});
addEventListener("refresh", () => open?.show(true));

const token = takeTokenFromAddress() ?? savedToken();
applyTheme();
if (token) enter(token);
else showDoor();
