/** The page as a Telegram Mini App. In an ordinary browser nothing here loads or does anything. */

import { h } from "../common/dom.js";

/**
 * @typedef {object} MiniApp
 * @property {string} initData
 * @property {{start_param?: string, user?: {allows_write_to_pm?: boolean}}} initDataUnsafe
 * @property {"light" | "dark"} colorScheme
 * @property {{show(): void, hide(): void, onClick(listener: () => void): void}} BackButton
 * @property {{selectionChanged(): void, notificationOccurred(kind: string): void}} HapticFeedback
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {(version: string) => boolean} isVersionAtLeast
 * @property {() => void} disableVerticalSwipes
 * @property {(colour: string) => void} setHeaderColor
 * @property {(colour: string) => void} setBackgroundColor
 * @property {(event: string, listener: () => void) => void} onEvent
 * @property {(url: string) => void} openTelegramLink
 * @property {(answered: (allowed: boolean) => void) => void} requestWriteAccess
 */

const SCRIPT = "https://telegram.org/js/telegram-web-app.js";

/** @type {MiniApp | undefined} */
export let telegram;

/**
 * Telegram marks a launch in the address's fragment. That alone proves nothing: a link with somebody else's
 * launch data must not sign an ordinary browser in.
 */
export async function joinTelegram() {
  const embedded = window.parent !== window || "TelegramWebviewProxy" in window;
  if (!embedded || !location.hash.includes("tgWebApp")) return;
  await new Promise((settled) =>
    document.head.append(h("script", { src: SCRIPT, onload: settled, onerror: settled })),
  );
  telegram = /** @type {{Telegram?: {WebApp: MiniApp}}} */ (window).Telegram?.WebApp;
  if (!telegram) return;
  document.documentElement.classList.add("in-telegram");
  telegram.ready();
  telegram.expand();
  if (telegram.isVersionAtLeast("7.7")) telegram.disableVerticalSwipes();
}

/** @param {boolean} shown */
export function showBackButton(shown) {
  telegram?.BackButton[shown ? "show" : "hide"]();
}
