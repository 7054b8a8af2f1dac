/** Tables, whole or a page at a time. */

import { h } from "../common/dom.js";
import { button, empty } from "./ui.js";

/** @import { Child } from "../common/dom.js" */
/**
 * By heading. One that begins with "#" holds numbers, and one that begins with "_" is not shown.
 * @template Row
 * @typedef {Record<string, (row: Row) => Child>} Columns
 */

/** @param {string} heading */
const kindOf = (heading) => ({ "#": "numeric", _: "tools" })[heading[0]];

/** @type {<Row>(columns: Columns<Row>, rows: Row[]) => HTMLElement[]} */
function lines(columns, rows) {
  return rows.map((row) =>
    h(
      "tr",
      {},
      Object.entries(columns).map(([heading, cell]) => h("td", { class: kindOf(heading) }, cell(row))),
    ),
  );
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Columns<Row>} columns
 * @param {Child} [whenEmpty]
 */
export function table(rows, columns, whenEmpty = "Nothing yet.") {
  if (!rows.length) return empty(whenEmpty);
  const headings = Object.keys(columns).map((heading) => {
    const text = h("span", { class: heading[0] === "_" && "unseen" }, heading.replace(/^[#_]/, ""));
    return h("th", { scope: "col", class: kindOf(heading) }, text);
  });
  const whole = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines(columns, rows)));
  return h("div", { class: "table", tabindex: 0 }, whole);
}

/**
 * @template Row
 * @param {(cursor: any) => Promise<{rows: Row[], next: unknown}>} load is given `undefined`, and then each `next`
 * @param {Columns<Row>} columns
 * @param {Child} whenEmpty
 */
export async function pagedTable(load, columns, whenEmpty) {
  let { rows, next } = await load(undefined);
  const shown = table(rows, columns, whenEmpty);
  const more = button(
    "Show more",
    async () => {
      ({ rows, next } = await load(next));
      shown.querySelector("tbody")?.append(...lines(columns, rows));
      if (next == null) shown.focus({ preventScroll: true });
      more.hidden = next == null;
    },
    "more",
  );
  more.hidden = next == null;
  return h("div", {}, shown, more);
}
