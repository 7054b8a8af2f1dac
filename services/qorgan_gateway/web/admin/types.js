/** The answers that several pages read. contracts/qorgan_contracts defines them. */

/** @import { EndReason, Seat } from "../common/position.js" */

/**
 * @typedef {{id: string, name: string}} Player
 * @typedef {"rated" | "friendly" | "bot"} Mode
 * @typedef {{winner: Seat | null, reason: EndReason}} Result
 * @typedef {{played: number, won: number, drawn: number, lost: number}} Outcomes
 * @typedef {{before: {value: number}, after: {value: number}, change: number}} RatingMove
 * @typedef {{match: string | null, seq: number | null, code: string, reason: string}} Finding
 * @typedef {Player & {kind: string, banned: boolean, deleted: boolean, created_at: string}} Account
 *
 * @typedef {{id: string, mode: Mode, players: Player[], started_at: string, ended_at: string | null,
 *   score: number[] | null, result: Result | null, voided: boolean}} FoundMatch
 * @typedef {{kind: string, at: string, seq: number, turn: number, seat: Seat | null, text: string,
 *   seconds_left: number | null, lexicon: number, word: string | null, cells: number[], code: string | null,
 *   owners: string, score: number[]}} Step
 * @typedef {{events: number, finding: Finding | null, hash: string | null, key: string | null,
 *   unchecked: string[]}} Audit
 * @typedef {{id: string, mode: Mode, bot: string | null, letters: string, players: Player[],
 *   turn_seconds: number | null,
 *   result: Result | null, voided: boolean, steps: Step[], audit: Audit, warnings: string[],
 *   rating: {detail: string, players: RatingMove[] | null, recomputed: boolean} | null}} Replay
 * @typedef {{id: number, match: string, player: Player, reason: string, note: string, at: string, status: string,
 *   resolved_by: string | null, resolution: string | null}} Report
 *
 * @typedef {{text: string, language: string, source: string, word_class: string | null,
 *   model_written: boolean}} Meaning
 * @typedef {{word: string, playable: boolean, classes: string[], meanings: Meaning[], common: boolean, barred: boolean,
 *   retired: boolean, sources: {name: string, model_labelled: boolean}[]}} Word
 * @typedef {{version: number, at: string, author: string, reason: string, summary: string}} Version
 */

export {};
