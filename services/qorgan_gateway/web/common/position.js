/** What a match's events make of its board. For showing only: the server judges every move. */

/** @typedef {0 | 1} Seat */
/** @typedef {"board_full" | "passes" | "timeouts" | "resigned"} EndReason */
/**
 * @typedef {{type: "word_played", seat: Seat, turn: number, word: string, cells: number[], deadline: string | null}
 *   | {type: "turn_passed" | "turn_timed_out", seat: Seat, turn: number, deadline: string | null}} Turn
 * @typedef {Turn
 *   | {type: "match_started" | "clock_extended", deadline: string | null}
 *   | {type: "player_resigned", seat: Seat}
 *   | {type: "match_finished", winner: Seat | null, reason: EndReason}
 *   | {type: "match_voided", reason: string}} MatchEvent
 * @typedef {{match: string, seq: number, at: string, id?: string, event: MatchEvent}} Entry
 */
/**
 * @typedef {object} Position
 * @property {string} owners 25 characters of ".", "0" and "1"
 * @property {Turn[]} turns
 * @property {string | null} deadline
 * @property {{winner: Seat | null, reason: EndReason} | null} result
 * @property {boolean} voided
 */

export const SIDE = 5;

/** @type {Position} */
export const OPENING = {
  owners: ".".repeat(SIDE * SIDE),
  turns: [],
  deadline: null,
  result: null,
  voided: false,
};

/**
 * @param {Position} position
 * @param {MatchEvent} event
 * @returns {Position}
 */
export function evolve(position, event) {
  switch (event.type) {
    case "word_played":
    case "turn_passed":
    case "turn_timed_out":
      return {
        ...position,
        owners: "cells" in event ? capture(position.owners, event.cells, event.seat) : position.owners,
        turns: [...position.turns, event],
        deadline: event.deadline,
      };
    case "match_started":
    case "clock_extended":
      return { ...position, deadline: event.deadline };
    case "match_finished":
      return { ...position, deadline: null, result: { winner: event.winner, reason: event.reason } };
    case "match_voided":
      return { ...position, deadline: null, voided: true };
    default:
      return position;
  }
}

/**
 * @param {string} owners
 * @param {number[]} cells
 * @param {Seat} seat
 */
export function capture(owners, cells, seat) {
  return [...owners].map((owner, cell) => (cells.includes(cell) ? seat : owner)).join("");
}

/**
 * @param {string} owners
 * @returns {[number, number]}
 */
export function scoreOf(owners) {
  return [owners.split("0").length - 1, owners.split("1").length - 1];
}

/**
 * Whether every neighbour of an owned cell, diagonals included, has the same owner.
 * @param {string} owners
 * @param {number} cell
 */
export function isProtected(owners, cell, columns = SIDE) {
  /** @param {number} other */
  const touches = (other) =>
    Math.abs((other % columns) - (cell % columns)) <= 1 &&
    Math.abs(Math.floor(other / columns) - Math.floor(cell / columns)) <= 1;
  return (
    owners[cell] !== "." && [...owners].every((owner, other) => owner === owners[cell] || !touches(other))
  );
}
