/** The frame around every page: the menu, and the page that the address names after its "#". */

import { device } from "../common/storage.js";
import { fill, h, set } from "../common/dom.js";
import { api } from "./api.js";
import { dispute } from "./dispute/page.js";
import { checkbox, select } from "./forms.js";
import { actions } from "./pages/actions.js";
import { exports } from "./pages/exports.js";
import { health } from "./pages/health.js";
import { imports } from "./pages/imports.js";
import { integrity } from "./pages/integrity.js";
import { matches } from "./pages/matches.js";
import { overview } from "./pages/overview.js";
import { player } from "./pages/player.js";
import { players } from "./pages/players.js";
import { reports } from "./pages/reports.js";
import { signals } from "./pages/signals.js";
import { suggestions } from "./pages/suggestions.js";
import { word } from "./pages/word.js";
import { words } from "./pages/words.js";
import { isRemembered, remember } from "./session.js";
import { brand, button, empty, failure, page, refresh } from "./ui.js";

/** @typedef {(query: Record<string, string>, id: string) => Promise<HTMLElement> | HTMLElement} Page */
/** @typedef {{path: string, label: string, list: Page, one?: Page, waiting?: () => Promise<number>}} Section */

const openReports = async () => (await api.get("/admin/reports", { status: "open", limit: 1 })).open;
const pendingSuggestions = async () => (await api.get("/admin/suggestions", { limit: 1 })).total;
const itemsSetAside = async () => (await api.get("/admin/set-aside")).total;

/** @type {Record<string, Section[]>} */
const MENU = {
  Platform: [
    { path: "", label: "Overview", list: overview },
    { path: "health", label: "Health", list: health, waiting: itemsSetAside },
  ],
  Disputes: [
    { path: "reports", label: "Reports", list: reports, waiting: openReports },
    { path: "matches", label: "Matches", list: matches, one: dispute },
    { path: "players", label: "Players", list: players, one: player },
    { path: "signals", label: "Farming signals", list: signals },
    { path: "integrity", label: "Audit and void", list: integrity },
  ],
  Lexicon: [
    { path: "suggestions", label: "Suggestions", list: suggestions, waiting: pendingSuggestions },
    { path: "words", label: "Words", list: words, one: word },
    { path: "imports", label: "Imports and versions", list: imports },
  ],
  Records: [
    { path: "exports", label: "Exports", list: exports },
    { path: "actions", label: "Operators' actions", list: actions },
  ],
};
const SECTIONS = Object.values(MENU).flat();
// Counting a long queue is real work for its service, so moving between pages does not count it every time.
const COUNTS_STAY_MILLISECONDS = 30_000;

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", applyTheme);

/** The choice is shared with the game. */
export function applyTheme() {
  const chosen = device.get("theme") ?? "auto";
  document.documentElement.dataset.theme = chosen !== "auto" ? chosen : systemDark.matches ? "dark" : "light";
}

/**
 * @param {string} operator
 * @param {() => void} leave
 */
export function desk(operator, leave) {
  const main = h("main", { tabindex: -1 });
  const links = SECTIONS.map((section) => {
    const count = h("span", { class: "count" });
    return { section, count, link: h("a", { href: `#/${section.path}` }, section.label, count) };
  });
  const groups = Object.entries(MENU).map(([name, sections]) =>
    h(
      "div",
      {},
      h("p", {}, name),
      links.filter(({ section }) => sections.includes(section)).map(({ link }) => link),
    ),
  );
  let latest = 0;
  let countedAt = 0;

  function countQueues() {
    countedAt = Date.now();
    for (const { section, count } of links) {
      section.waiting?.().then(
        (waiting) => fill(count, waiting || null),
        () => fill(count),
      );
    }
  }

  /** @param {boolean} again the same page, after a change: the reader keeps their place */
  async function show(again = false) {
    const mine = ++latest;
    const [path, search] = location.hash.replace(/^#\/?/, "").split("?");
    const [name, id = ""] = path.split("/");
    const section = SECTIONS.find((one) => one.path === name);
    for (const { link, section: its } of links) set(link, { "aria-current": its === section && "page" });
    set(main, { "aria-busy": "true" });
    const content = await build(id ? section?.one : section?.list, new URLSearchParams(search), id);
    if (mine !== latest) return;
    fill(set(main, { "aria-busy": null }), content);
    document.title = `${main.querySelector("h1")?.textContent} · Qorgan console`;
    if (!again) scrollTo(0, 0);
    (main.querySelector("h1") ?? main).focus({ preventScroll: true });
    if (again || Date.now() > countedAt + COUNTS_STAY_MILLISECONDS) countQueues();
  }

  const skip = button("Skip to the page", () => main.focus(), "skip");
  const menu = h(
    "aside",
    { class: "menu" },
    brand(),
    h("nav", { "aria-label": "Pages" }, groups),
    account(operator, leave),
  );
  return { element: h("div", { class: "desk" }, skip, menu, main), show };
}

/**
 * @param {Page | undefined} wanted
 * @param {URLSearchParams} query
 * @param {string} id
 */
async function build(wanted, query, id) {
  if (!wanted) return page("No such page", {}, empty("Choose one from the menu."));
  try {
    return await wanted(Object.fromEntries(query), decodeURIComponent(id));
  } catch (error) {
    return page("This page cannot be shown", {}, failure(error, refresh));
  }
}

/**
 * @param {string} operator
 * @param {() => void} leave
 */
function account(operator, leave) {
  const theme = select("theme", { auto: "Auto theme", light: "Light", dark: "Dark" }, device.get("theme") ?? "auto");
  function chooseTheme() {
    device.set("theme", theme.value);
    applyTheme();
  }
  return h(
    "div",
    { class: "account" },
    h("p", {}, "Signed in as ", h("strong", {}, operator)),
    checkbox("Stay signed in here", { checked: isRemembered(), onchange: ({ target }) => remember(target.checked) }),
    h(
      "div",
      { class: "row" },
      set(theme, { "aria-label": "Theme", onchange: chooseTheme }),
      button("Sign out", leave, "small"),
    ),
  );
}
