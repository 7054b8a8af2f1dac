import { device } from "../common/storage.js";

export const LANGUAGES = { kk: "Қазақша", ru: "Русский", en: "English" };

/** @typedef {keyof typeof LANGUAGES} Language */
/** @typedef {typeof import("./text/kk.js").default} Text */

/** @type {Language} */
export let language = "kk";
/** @type {Text} The page's words. Only the chosen language is downloaded. */
export let t;

/** @param {string} wanted */
export async function loadLanguage(wanted = device.get("language")) {
  const known = Object.hasOwn(LANGUAGES, wanted) ? /** @type {Language} */ (wanted) : "kk";
  t = (await import(`./text/${known}.js`)).default;
  document.documentElement.lang = language = known;
  device.set("language", known);
}

/**
 * Not every browser has Kazakh month names, and Kazakhstan writes dates in figures as Russian does.
 * @param {string} moment
 */
export function day(moment) {
  return new Date(moment).toLocaleDateString(language === "en" ? "en-GB" : "ru");
}

/** @param {number} change */
export function signed(change) {
  return change < 0 ? `−${-change}` : `+${change}`;
}
