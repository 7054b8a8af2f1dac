/** Charts in SVG. Positions across are percentages, so a chart fills any width and its text keeps its size. */

import { h, svg } from "../common/dom.js";
import { number, percent } from "./format.js";
import { table } from "./table.js";
import { empty } from "./ui.js";

/** @import { Child } from "../common/dom.js" */
/** @typedef {{label: string, tick?: string, values: number[]}} Column */

const HEIGHT = 150;
const MOST_TICKS = 6;

/**
 * Round values from at or below `low` to at or above `high`.
 * @param {number} low
 * @param {number} high
 */
function scale(low, high) {
  const rough = Math.max((high - low) / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const marks = Array.from(
    { length: Math.max(Math.ceil(high / step) - first, 1) + 1 },
    (_, index) => (first + index) * step,
  );
  /** @param {number} value */
  const y = (value) => HEIGHT * (1 - (value - marks[0]) / (step * (marks.length - 1)));
  const grid = marks.map((mark) => [
    svg("line", { class: "grid", x2: "100%", y1: y(mark), y2: y(mark) }),
    svg("text", { x: -8, y: y(mark) + 4, "text-anchor": "end" }, mark >= 10_000 ? `${mark / 1000}k` : mark),
  ]);
  return { y, grid };
}

/** @type {(label: string, ...marks: Child[]) => HTMLElement} */
const plot = (label, ...marks) =>
  h("div", { class: "plot" }, svg("svg", { role: "img", "aria-label": label, height: HEIGHT }, ...marks));

/** @param {string[]} series */
const legend = (series) =>
  h(
    "p",
    { class: "legend" },
    series.map((name, index) => h("span", { class: `series-${index}` }, name)),
  );

/** @type {(heading: string, columns: Column[], series: string[]) => HTMLElement} */
function figures(heading, columns, series) {
  const values = Object.fromEntries(
    series.map((name, index) => [`#${name}`, (/** @type {Column} */ column) => number(column.values[index])]),
  );
  const rows = columns.filter((column) => column.values.some(Boolean));
  return h("details", {}, h("summary", {}, "Figures"), table(rows, { [heading]: (column) => column.label, ...values }));
}

/**
 * Columns with their series stacked or, for a histogram, with each tick at its column's lower edge.
 * Series after the first `stacked` are given only as figures.
 * @param {{label: string, across: string, columns: Column[], series: string[], stacked?: number,
 *   histogram?: boolean}} chart
 */
export function columnChart({ label, across, columns, series, stacked = series.length, histogram = false }) {
  const totals = columns.map(({ values }) => values.slice(0, stacked).reduce((sum, value) => sum + value, 0));
  if (!totals.some(Boolean)) return empty("Nothing to show yet.");
  const { y, grid } = scale(0, Math.max(...totals));
  const width = 100 / columns.length;
  const every = Math.ceil(columns.length / MOST_TICKS);
  const drawn = columns.map((column, index) => {
    let base = 0;
    const parts = column.values.slice(0, stacked).map((value, part) => {
      base += value;
      const box = { x: `${(index + 0.1) * width}%`, width: `${width * 0.8}%`, y: y(base), height: HEIGHT - y(value) };
      return value > 0 && svg("rect", { class: `series-${part}`, rx: 1.5, ...box });
    });
    const hint = `${column.label}\n${series.map((name, part) => `${name}: ${number(column.values[part])}`).join("\n")}`;
    const tickAt = { x: `${(index + (histogram ? 0 : 0.5)) * width}%`, y: HEIGHT + 17, "text-anchor": "middle" };
    const tick = index % every === 0 && svg("text", tickAt, column.tick ?? column.label);
    const reach = svg("rect", { class: "reach", x: `${index * width}%`, width: `${width}%`, height: HEIGHT });
    return svg("g", {}, svg("title", {}, hint), reach, parts, tick);
  });
  return h(
    "div",
    { class: "chart" },
    plot(label, grid, drawn),
    stacked > 1 && legend(series),
    figures(across, columns, series),
  );
}

/**
 * @param {string} label
 * @param {number[]} values at least two, evenly spaced
 */
export function lineChart(label, values) {
  const { y, grid } = scale(Math.min(...values), Math.max(...values));
  const points = values.map((value, index) => `${index},${y(value)}`).join(" ");
  const line = svg(
    "svg",
    { viewBox: `0 0 ${values.length - 1} ${HEIGHT}`, preserveAspectRatio: "none" },
    svg("polyline", { points }),
  );
  return plot(
    label,
    grid,
    line,
    svg("circle", { class: "series-0", cx: "100%", cy: y(values[values.length - 1]), r: 4 }),
  );
}

/** @type {(values: number[], whole: number) => SVGElement} */
function bar(values, whole) {
  let end = 0;
  const parts = values.map((value, part) => {
    end += value;
    return svg("rect", {
      class: `series-${part}`,
      x: `${(100 * (end - value)) / whole}%`,
      width: `${(100 * value) / whole}%`,
      height: "100%",
    });
  });
  return svg("svg", { class: "bar", "aria-hidden": "true" }, parts);
}

/** @param {[label: Child, count: number][]} rows */
export function ranking(rows) {
  const most = Math.max(0, ...rows.map(([, count]) => count));
  if (!most) return empty("Nothing to show yet.");
  return h(
    "ul",
    { class: "bars" },
    rows.map(([label, count]) => h("li", {}, h("span", {}, label), bar([count], most), h("span", {}, number(count)))),
  );
}

/** @param {[label: string, outcomes: import("./types.js").Outcomes][]} rows */
export function outcomeBars(rows) {
  const lines = rows
    .filter(([, outcomes]) => outcomes?.played)
    .map(([label, { played, won, drawn, lost }]) => {
      const share = h("span", {}, h("strong", {}, percent(won / played)), ` of ${number(played)}`);
      return h(
        "li",
        { title: `Won ${won}, drawn ${drawn}, lost ${lost}` },
        h("span", {}, label),
        bar([won, drawn, lost], played),
        share,
      );
    });
  if (!lines.length) return empty("Nothing to show yet.");
  return h("div", { class: "chart" }, h("ul", { class: "bars" }, lines), legend(["Won", "Drawn", "Lost"]));
}
