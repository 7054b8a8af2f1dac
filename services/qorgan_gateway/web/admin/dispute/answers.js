/** What a timeline says to the two usual complaints: "my word was refused" and "I moved in time". */

import { timeOfDay } from "../format.js";

/** @import { Replay, Step } from "../types.js" */
/** @typedef {{index: number, text: string}} Point a step that bears on the complaint, and what it shows */
/** @typedef {{verdict: string, points: Point[]}} Answer */

const TURN_HAS_GONE = ["too_late", "stale_turn", "not_your_turn", "match_over"];
const TURNS = ["word_played", "turn_passed", "turn_timed_out"];

/** @param {Step} step */
const isLate = ({ code, seconds_left }) => TURN_HAS_GONE.includes(code ?? "") && (seconds_left ?? 0) < 0;

/** @param {Step} step */
const isRefusedWord = (step) => step.kind === "refused" && step.cells.length > 0 && !isLate(step);

/** @type {(steps: Step[], wanted: (step: Step, index: number) => boolean) => number[]} */
const indexesOf = (steps, wanted) => steps.flatMap((step, index) => (wanted(step, index) ? [index] : []));

/**
 * @param {Replay} replay
 * @returns {Answer}
 */
export function refusedWords({ steps }) {
  const points = indexesOf(steps, isRefusedWord).map((index) => ({
    index,
    text: `${steps[index].text} Judged by lexicon ${steps[index].lexicon}.`,
  }));
  return { verdict: points.length ? `${points.length} refused` : "No refusal is on record", points };
}

/**
 * @param {Replay} replay
 * @returns {Answer}
 */
export function lateMoves({ steps, turn_seconds }) {
  if (turn_seconds === null) return { verdict: "This match has no clock", points: [] };
  const points = steps.flatMap((step, index) => {
    if (isLate(step) || step.kind === "clock_extended") return [{ index, text: step.text }];
    const text = step.kind === "turn_timed_out" && whyTimeRanOut(steps, index);
    return text ? [{ index, text }] : [];
  });
  const [timeouts, late] = [steps.filter((step) => step.kind === "turn_timed_out").length, steps.filter(isLate).length];
  if (timeouts || late) return { verdict: `${timeouts} timed out, ${late} came late`, points };
  return { verdict: "No turn ran out", points: [...points, ...closestCall(steps)] };
}

/**
 * Null if the move did come, but late: that step speaks for itself.
 * @param {Step[]} steps
 * @param {number} timeout
 */
function whyTimeRanOut(steps, timeout) {
  const { seat, turn } = steps[timeout];
  const own = steps.filter((step) => step.seat === seat);
  const at = own.indexOf(steps[timeout]);
  const before = own.slice(0, at);
  const nextTurn = own.findIndex((step, index) => index > at && TURNS.includes(step.kind));
  const refused = before.filter(
    (step) => step.kind === "refused" && step.turn === turn && !TURN_HAS_GONE.includes(step.code ?? ""),
  );
  const attempts = [
    ...before.filter((step) => step.code === "too_late" && step.turn === turn),
    ...own.slice(at, nextTurn < 0 ? undefined : nextTurn),
  ];
  if (attempts.some(isLate)) return null;
  const socket = before.findLast((step) => step.kind.endsWith("connected"));
  const moves = refused.length
    ? `Every attempt in this turn was refused (${refused.length}).`
    : "No move reached the match service.";
  const line = socket
    ? `Their last socket change: ${socket.kind} at ${timeOfDay(socket.at)}.`
    : "No socket change is on record.";
  return `The time ran out. ${moves} ${line}`;
}

/** @param {Step[]} steps */
function closestCall(steps) {
  /** @param {number} index */
  const left = (index) => Number(steps[index].seconds_left);
  const [index] = indexesOf(steps, (step) => TURNS.includes(step.kind)).sort((one, other) => left(one) - left(other));
  if (index === undefined) return [];
  const margin =
    left(index) < 0 ? `${(-left(index)).toFixed(3)} s into the grace period` : `with ${left(index).toFixed(1)} s left`;
  return [{ index, text: `The closest call: accepted ${margin}.` }];
}
