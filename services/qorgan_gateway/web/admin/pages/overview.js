import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { columnChart, outcomeBars, ranking } from "../charts.js";
import { END_REASONS, MODES, duration, humane, number, percent } from "../format.js";
import { later, link, notice, page, panel, stats, tabs, wordLink } from "../ui.js";

/** @import { Mode, Outcomes } from "../types.js" */
/**
 * @typedef {Record<Mode | "all", number>} ByMode
 * @typedef {{count: number, mean: number | null, bins: {low: number, high: number | null, count: number}[]}} Spread
 * @typedef {{step: "minute" | "hour" | "day", matches: ByMode, timeline: {start: string, matches: ByMode,
 *   players: ByMode}[],
 *   queue_seconds: Spread, match_turns: Spread, match_seconds: Spread, ratings: Spread,
 *   end_reasons: Record<string, number>,
 *   first_mover: Record<Mode, Outcomes>, bots: Record<string, Outcomes>, most_played: {word: string, count: number}[],
 *   most_refused: {word: string, count: number, code: string}[]}} Overview
 */

const PERIODS = { hour: "Hour", day: "Day", week: "Week", month: "Month", year: "Year" };
const WORDS_SHOWN = 10;
const modes = /** @type {Mode[]} */ (Object.keys(MODES));

/** @type {import("../desk.js").Page} */
export function overview({ period = "day" }) {
  const tools = tabs("Period", PERIODS, period, (choice) => `/?period=${choice}`);
  const about = `Matches that ended in the last ${period}, less the voided. Times are UTC.`;
  return page(
    "Overview",
    { about, tools },
    later(alarms),
    later(async () => dashboard(await api.get("/admin/overview", { period }))),
  );
}

/** What an operator must not miss. A service that does not answer is named by the health check. */
async function alarms() {
  const [health, clocks, drain] = await Promise.all(
    ["health", "clocks", "drain"].map((name) => api.get(`/admin/${name}`).catch(() => null)),
  );
  const wrong = [
    health?.down.length && `Down: ${health.down.join(", ")}.`,
    clocks?.paused && "The clocks are paused.",
    drain?.draining && "New matches are stopped for a drain.",
  ].filter(Boolean);
  return wrong.length > 0 && notice("warn", h("span", {}, wrong.join(" ")), link("/health", "Open Health"));
}

/**
 * A player counts in every mode that they played, so players cannot be stacked as matches are.
 * @type {(data: Overview, title: string, what: "matches" | "players") => HTMLElement}
 */
function overTime({ timeline, step }, title, what) {
  const parts = what === "matches" ? modes : /** @type {const} */ (["all", ...modes]);
  const shape = { across: "From", series: parts.map(humane), stacked: what === "matches" ? modes.length : 1 };
  const days = Date.parse(timeline[timeline.length - 1].start) - Date.parse(timeline[0].start) > 86_400_000;
  const columns = timeline.map((moment) => ({
    label: moment.start.slice(0, step === "day" ? 10 : 16).replace("T", " "),
    tick: days
      ? new Date(moment.start).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" })
      : moment.start.slice(11, 16),
    values: parts.map((part) => moment[what][part]),
  }));
  return panel(
    title,
    { kind: "half", aside: `each ${step}` },
    columnChart({ label: `${title}, each ${step}`, columns, ...shape }),
  );
}

/** @type {(title: string, spread: Spread, unit: (value: number) => string, of: string, aside?: string) => HTMLElement} */
function histogram(title, { bins }, unit, of, aside) {
  const columns = bins.map(({ low, high, count }) => ({
    label: high === null ? `${unit(low)} or more` : `${unit(low)} to under ${unit(high)}`,
    tick: unit(low),
    values: [count],
  }));
  return panel(
    title,
    { aside },
    columnChart({ label: `${title}: a histogram`, across: "Range", columns, series: [of], histogram: true }),
  );
}

/** @param {Overview} data */
function dashboard(data) {
  const starts = Object.values(data.first_mover);
  const [played, won] = [
    starts.reduce((sum, one) => sum + one.played, 0),
    starts.reduce((sum, one) => sum + one.won, 0),
  ];
  /** @type {(spread: Spread, unit: (value: number) => string) => string} */
  const mean = (spread, unit) => (spread.mean === null ? "–" : unit(spread.mean));
  const figures = stats([
    ["Matches", number(data.matches.all), `${number(data.matches.rated)} rated`],
    ["Players", number(Math.max(...data.timeline.map((moment) => moment.players.all))), `in the busiest ${data.step}`],
    ["Queue wait", mean(data.queue_seconds, duration), "on average"],
    ["Match length", mean(data.match_seconds, duration), `${mean(data.match_turns, number)} turns on average`],
    ["First mover wins", played ? percent(won / played) : "–", `of ${number(played)}`],
  ]);
  const charts = [
    overTime(data, "Matches", "matches"),
    overTime(data, "Active players", "players"),
    histogram("Wait in the rated queue", data.queue_seconds, duration, "Waits"),
    histogram("Turns in a match", data.match_turns, String, "Matches"),
    histogram("Time a match takes", data.match_seconds, duration, "Matches"),
    panel(
      "How matches end",
      {},
      ranking(Object.entries(END_REASONS).map(([reason, label]) => [label, data.end_reasons[reason] ?? 0])),
    ),
    panel("How the first mover fares", {}, outcomeBars(modes.map((mode) => [MODES[mode], data.first_mover[mode]]))),
    panel(
      "How the bots fare",
      {},
      outcomeBars(["easy", "medium", "hard"].map((level) => [humane(level), data.bots[level]])),
    ),
    histogram("Ratings", data.ratings, String, "Players", "now"),
    panel(
      "Most played words",
      { aside: "all time" },
      ranking(data.most_played.slice(0, WORDS_SHOWN).map(({ word, count }) => [wordLink(word), count])),
    ),
    panel(
      "Most refused words",
      { aside: "all time" },
      ranking(data.most_refused.slice(0, WORDS_SHOWN).map(({ word, count }) => [wordLink(word), count])),
    ),
  ];
  const isNew = !data.matches.all && !data.most_played.length;
  const hint =
    isNew &&
    notice(
      "plain",
      h(
        "p",
        {},
        "No match has ended yet. On a trial installation, ",
        h("code", {}, "qorgan demo"),
        " fills these charts.",
      ),
    );
  return [hint, figures, h("div", { class: "grid" }, charts)];
}
