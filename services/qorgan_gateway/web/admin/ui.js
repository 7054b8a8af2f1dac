/** The parts that every page is made of. */

import { fill, h, set } from "../common/dom.js";
import { address } from "./api.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Query } from "./api.js" */
/** @typedef {"good" | "warn" | "bad" | "plain"} Tone */

const TOAST_MILLISECONDS = 6000;

/** Shows the current page again, with fresh data. */
export function refresh() {
  dispatchEvent(new Event("refresh"));
}

/** @type {(path: string, query?: Query) => void} */
export function go(path, query) {
  const before = location.hash;
  location.hash = address(path, query);
  if (location.hash === before) refresh();
}

export const brand = () => h("p", { class: "brand" }, h("span", { lang: "kk" }, "Қорған"), h("small", {}, "console"));

/** @type {(title: Child, head: {about?: Child, tools?: Child}, ...content: Child[]) => HTMLElement} */
export function page(title, { about, tools }, ...content) {
  const heading = h("div", {}, h("h1", { tabindex: -1 }, title), about && h("p", { class: "about" }, about));
  return h("div", { class: "page" }, h("header", {}, heading, tools && h("div", { class: "row" }, tools)), ...content);
}

/** @type {(title: string, head: {aside?: Child, kind?: string}, ...content: Child[]) => HTMLElement} */
export function panel(title, { aside, kind = "" }, ...content) {
  const head = h("header", {}, h("h2", {}, title), aside && h("div", { class: "row soft" }, aside));
  return h("section", { class: `panel ${kind}`, "aria-label": title }, head, ...content);
}

/** @type {(...content: Child[]) => HTMLElement} */
export const card = (...content) => h("div", { class: "panel" }, ...content);

/** @type {(tone: Tone, text: Child) => HTMLElement} */
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

/** @type {(tone: Tone, ...content: Child[]) => HTMLElement} */
export const notice = (tone, ...content) =>
  h("div", { class: `notice ${tone}`, role: tone === "bad" && "alert" }, ...content);

/** @type {(...content: Child[]) => HTMLElement} */
export const soft = (...content) => h("p", { class: "soft" }, ...content);

/** @type {(...content: Child[]) => HTMLElement} */
export const empty = (...content) => h("p", { class: "empty" }, ...content);

/** @type {(path: string, text: Child, query?: Query) => HTMLElement} */
export const link = (path, text, query) => h("a", { href: `#${address(path, query)}` }, text);

/** @param {{id: string, name: string}} player */
export const playerLink = ({ id, name }) => link(`/players/${id}`, h("bdi", {}, name));

/** @param {string} id */
export const matchLink = (id) => link(`/matches/${id}`, h("code", {}, id.slice(0, 8)));

/** @param {string} word */
export const wordLink = (word) => set(link(`/words/${encodeURIComponent(word)}`, word), { lang: "kk" });

/** @param {string} text */
export function toast(text, tone = "good") {
  const shown = h("p", { class: tone }, text);
  document.getElementById("toasts")?.replaceChildren(shown);
  setTimeout(() => shown.remove(), TOAST_MILLISECONDS);
}

/** @param {unknown} error */
export const explain = (error) => (error instanceof Error ? error.message : String(error));

/**
 * A second press does nothing while the first is at work.
 * @type {(label: Child, act: () => unknown, kind?: string) => HTMLButtonElement}
 */
export function button(label, act, kind = "") {
  const element = h("button", { type: "button", class: `button ${kind}` }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await act();
    } catch (error) {
      toast(explain(error), "bad");
    }
    element.ariaBusy = null;
  });
  return element;
}

/** @type {(error: unknown, retry: () => unknown) => HTMLElement} */
export const failure = (error, retry) =>
  notice("bad", h("span", {}, explain(error)), button("Try again", retry, "small"));

/**
 * A part that loads by itself, so that one service being down leaves the rest of a page in use.
 * @param {() => Promise<Child>} load
 * @param {number} [everySeconds] how often it loads again, while it is on screen and the keyboard is not in it
 */
export function later(load, everySeconds) {
  const place = h("div", { class: "later", "aria-busy": "true" });
  async function run() {
    fill(place, await load().catch((error) => failure(error, run)));
    set(place, { "aria-busy": null });
  }
  async function repeat() {
    if (place.ariaBusy || !(document.hidden || place.querySelector(":focus-visible"))) await run();
    setTimeout(() => place.isConnected && repeat(), Number(everySeconds) * 1000);
  }
  if (everySeconds) repeat();
  else run();
  return place;
}

/**
 * Links that switch one value of a page's query.
 * @type {(label: string, choices: Record<string, string>, chosen: string,
 *   to: (choice: string) => string) => HTMLElement}
 */
export function tabs(label, choices, chosen, to) {
  const links = Object.entries(choices).map(([choice, text]) =>
    set(link(to(choice), text), { "aria-current": choice === chosen && "true" }),
  );
  return h("nav", { class: "tabs", "aria-label": label }, links);
}

/** @param {[label: string, value: Child, note?: Child][]} figures */
export function stats(figures) {
  const tiles = figures.map(([label, value, note]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value), note && h("dd", {}, note)),
  );
  return h("dl", { class: "stats" }, tiles);
}

/** @param {Record<string, Child>} pairs those with no value are left out */
export function facts(pairs) {
  const given = Object.entries(pairs).filter(([, value]) => value != null && value !== false);
  return h(
    "dl",
    { class: "facts" },
    given.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}
