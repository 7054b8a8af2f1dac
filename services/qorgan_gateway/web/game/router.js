/** Shows the screen that the address names. */

import { fill, h } from "../common/dom.js";
import { Problem } from "./api.js";
import { t } from "./language.js";
import { listen } from "./socket.js";
import { showBackButton } from "./telegram.js";
import { button, explain, notice } from "./ui.js";

/**
 * @typedef {(signal: AbortSignal, name: string) => Promise<HTMLElement> | HTMLElement} Screen
 * `signal` fires when the player leaves it, and `name` is the id or code in its address.
 */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Record<string, Screen>} */
let screens = {};
let visit = new AbortController();

/** @param {Record<string, Screen>} byFirstSegment */
export function startRouter(byFirstSegment) {
  screens = byFirstSegment;
  addEventListener("popstate", redraw);
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href^='/']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href") ?? "/");
  });
  return redraw();
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} options `replace` for a screen that Back should skip
 */
export function go(path, { replace = false } = {}) {
  if (path === location.pathname) return;
  const depth = history.state?.depth ?? 0;
  // Telegram's launch data stays in the fragment: its frame may have no storage to outlive a reload in.
  const address = path + location.hash;
  if (replace) history.replaceState({ depth }, "", address);
  else history.pushState({ depth: depth + 1 }, "", address);
  redraw();
}

export function back() {
  if (history.state?.depth) history.back();
  else go("/", { replace: true });
}

export async function redraw() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [, first, name = ""] = location.pathname.split("/");
  showBackButton(first !== "");
  main.ariaBusy = "true";
  /** @type {HTMLElement} */
  let screen;
  try {
    screen = await screens[first](signal, name);
  } catch (error) {
    const passing = !(error instanceof Problem) || error.passing;
    if (passing) listen(({ type }) => type === "connected" && redraw(), signal);
    const home = h("a", { class: "button", href: "/" }, t.home);
    screen = notice(explain(error), passing && button(t.retry, redraw, "primary"), home);
  }
  if (signal.aborted) return;
  main.ariaBusy = null;
  present(screen);
}

/** @param {HTMLElement} screen */
export function present(screen) {
  fill(main, screen);
  const heading = main.querySelector("h1");
  document.title = [...new Set([heading?.textContent ?? t.name, t.name])].join(" · ");
  /** @type {HTMLElement | null} */ ((main.querySelector("[autofocus]")) ?? heading)?.focus({
    preventScroll: true,
  });
  scrollTo(0, 0);
}
