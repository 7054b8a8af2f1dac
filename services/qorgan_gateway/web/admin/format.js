/** Numbers, times and codes as operators read them. Every time is in UTC, as in the log and the command line. */

import { h } from "../common/dom.js";

export const MODES = { rated: "Rated", friendly: "Friendly", bot: "Bot" };

/** @type {Record<string, string>} */
export const END_REASONS = {
  board_full: "Full board",
  passes: "Two passes",
  timeouts: "Three timeouts",
  resigned: "Resignation",
};

/** @param {number} value */
export const number = (value) => Math.round(value).toLocaleString("en");

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(share * 100)}%`;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** @type {(value: number, digits?: number) => string} */
export const signed = (value, digits = 1) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(digits)}`;

/** @param {string} code as in "word_refused" */
export const humane = (code) => code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");

/** @param {string} at */
export const timeOfDay = (at) => new Date(at).toISOString().slice(11, 23);

/** @param {string} at */
export const moment = (at) => h("time", { datetime: at }, new Date(at).toISOString().slice(0, 19).replace("T", " "));

/** @param {string} [typed] a date, with or without a time */
export function utc(typed) {
  if (!typed) return undefined;
  const [day, time = "00:00"] = typed.trim().split(/[ T]/);
  return `${day}T${time.padEnd("hh:mm:ss".length, ":00")}Z`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 10) return `${Number(seconds.toFixed(1))} s`;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  if (seconds < 7200) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}
