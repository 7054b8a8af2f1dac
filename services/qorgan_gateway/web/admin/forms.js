/** Fields, forms and the dialog that asks before a change. */

import { fill, h, set } from "../common/dom.js";
import { button, explain, go, notice, refresh, toast } from "./ui.js";

/** @import { Attributes, Child } from "../common/dom.js" */

const LONGEST_REASON = 500;

/** @type {(label: string, control: HTMLElement, kind?: string) => HTMLElement} */
export const field = (label, control, kind = "") =>
  h("label", { class: `field ${kind}` }, h("span", {}, label), control);

/** @type {(name: string, attributes?: Attributes) => HTMLInputElement} */
export const input = (name, attributes) => h("input", { name, autocomplete: "off", ...attributes });

/**
 * Plain text, so that a time can be pasted from a timeline. The browser's own picker suggests the local zone.
 * @type {(name: string, attributes?: Attributes) => HTMLInputElement}
 */
export function timeInput(name, attributes) {
  const pattern = String.raw` *\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)? *`;
  return input(name, {
    pattern,
    size: 19,
    placeholder: "YYYY-MM-DD hh:mm",
    title: "As in 2030-01-31, or 2030-01-31 18:00.",
    ...attributes,
  });
}

/** @type {(label: Child, attributes: Attributes) => HTMLElement} */
export const checkbox = (label, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), h("span", {}, label));

/** @type {(name: string, choices: Record<string, string>, chosen?: string) => HTMLSelectElement} */
export function select(name, choices, chosen) {
  return h(
    "select",
    { name },
    Object.entries(choices).map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

/** @param {string} label */
export function reasonField(label = "Reason, for the record", required = true) {
  return field(
    label,
    input("reason", { required, maxlength: LONGEST_REASON, pattern: ".*\\S.*", title: "Write a few words." }),
  );
}

/** @param {FormData} data */
export const valuesOf = (data) => /** @type {Record<string, string>} */ (Object.fromEntries(data));

/**
 * A failure is shown in the form, which keeps what was typed.
 * @param {Child} fields
 * @param {string} verb
 * @param {(data: FormData) => unknown} submit
 * @param {{kind?: string, danger?: boolean, beside?: Child}} options
 */
export function form(fields, verb, submit, { kind = "", danger = false, beside } = {}) {
  const problem = h("div", { class: "problem" });
  const send = h("button", { class: `button ${danger ? "danger" : "primary"}` }, verb);
  const element = h("form", { class: kind }, fields, problem, h("div", { class: "row" }, send, beside));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    fill(problem);
    try {
      await submit(new FormData(element));
    } catch (error) {
      fill(problem, notice("bad", explain(error)));
    }
    send.ariaBusy = null;
  });
  return element;
}

/**
 * A search whose conditions go in the address, so that it can be reloaded and shared.
 * @type {(path: string, fields: Child) => HTMLElement}
 */
export function search(path, fields) {
  /** @param {FormData} data */
  const trimmed = (data) => Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim()]));
  return set(
    form(fields, "Search", (data) => go(path, trimmed(data)), { kind: "inline" }),
    { role: "search" },
  );
}

/**
 * Asks before a change. Once it is made, the page is shown afresh.
 * @param {object} question
 * @param {string} question.title
 * @param {Child} question.fields
 * @param {string} question.verb
 * @param {boolean} [question.danger]
 * @param {(reason: string, data: FormData) => Promise<string>} question.act answers with what was done
 */
export function ask({ title, fields, verb, danger, act }) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  /** @param {FormData} data */
  async function submit(data) {
    toast(await act(String(data.get("reason") ?? "").trim(), data));
    dialog.close();
    refresh();
  }
  fill(
    dialog,
    h("h2", {}, title),
    form(fields, verb, submit, { danger, beside: button("Cancel", () => dialog.close()) }),
  );
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector("input")?.focus();
}
