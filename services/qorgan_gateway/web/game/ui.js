/** The parts that screens are made of. */

import { h, set } from "../common/dom.js";
import { Problem } from "./api.js";
import { icon } from "./icons.js";
import { t } from "./language.js";
import { back } from "./router.js";

/** @import { Child } from "../common/dom.js" */
/** @import { IconName } from "./icons.js" */

const TOAST_MILLISECONDS = 5000;

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Problem)) reportError(error);
  const known = /** @type {Record<string, string>} */ (t.problems);
  return (error instanceof Problem && known[error.code]) || t.problems.unknown;
}

/**
 * A button that ignores taps while its action runs, and shows the action's failure.
 * @param {Child} label
 * @param {() => unknown} action
 */
export function button(label, action, kind = "") {
  const element = h("button", { type: "button", class: `button ${kind}` }, label);
  return set(element, { onclick: () => run(element, action) });
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  return set(button(icon(name), action, "round"), { "aria-label": label, title: label });
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} action
 */
async function run(control, action) {
  if (control.ariaBusy || control.ariaDisabled === "true") return;
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    toast(explain(error));
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {string} submit the button's label
 * @param {(values: Record<string, string>) => unknown} action
 * @param {Child[]} fields
 */
export function form(submit, action, ...fields) {
  const control = h("button", { class: "button primary" }, submit);
  const element = h("form", { class: "stack" }, ...fields, control);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    run(control, () =>
      action(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(element)))),
    );
  });
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/**
 * @param {string} legend
 * @param {string} name
 * @param {Record<string, string>} labels by value
 * @param {string} chosen
 */
export function choice(legend, name, labels, chosen) {
  const options = Object.entries(labels).map(([value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("span", {}, label),
    ),
  );
  return h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, options));
}

/**
 * @param {string} title
 * @param {Child[]} tools
 */
export function topBar(title, ...tools) {
  const heading = h("h1", { tabindex: -1 }, title);
  return h("header", { class: "top-bar" }, iconButton("back", t.back, back), heading, ...tools);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function page(title, ...content) {
  return h("div", { class: "page" }, topBar(title), ...content);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function section(title, ...content) {
  return h("section", { class: "stack" }, h("h2", { class: "rubric" }, title), ...content);
}

/**
 * A screen that holds one message.
 * @param {string} title
 * @param {Child[]} content
 */
export function notice(title, ...content) {
  const heading = h("h1", { tabindex: -1 }, title);
  return h("div", { class: "page notice" }, h("div", { class: "rosette" }), heading, ...content);
}

/** @param {string} text */
export function empty(text) {
  return h("div", { class: "empty" }, h("div", { class: "rosette" }), h("p", {}, text));
}

/**
 * A dialog. On a phone it rises from the bottom, so that a match's clock stays in view.
 * @param {string} title
 * @param {Child[]} content
 */
export function sheet(title, ...content) {
  const dialog = h("dialog", { "aria-label": title });
  const header = h(
    "header",
    {},
    h("h2", {}, title),
    iconButton("close", t.close, () => dialog.close()),
  );
  dialog.append(h("div", { class: "stack" }, header, ...content));
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  const answers = [button(t.cancel, () => dialog.close()), button(yes, () => dialog.close("yes"), "danger")];
  const dialog = sheet(question, h("p", {}, consequence), h("div", { class: "pair" }, answers));
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * @param {string} text
 * @param {{href: string, label: string}} [link]
 */
export function toast(text, link) {
  const element = h(
    "p",
    { class: "toast" },
    h("span", {}, text),
    link && h("a", { href: link.href }, link.label),
  );
  // A dialog covers everything outside it.
  const shelf = [...document.querySelectorAll("dialog[open], #toasts")].at(-1);
  for (const older of document.querySelectorAll(".toast")) older.remove();
  shelf?.append(set(element, { role: "alert", onclick: () => element.remove() }));
  setTimeout(() => element.remove(), TOAST_MILLISECONDS * (link ? 3 : 1));
}
