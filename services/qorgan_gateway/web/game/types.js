/** The parts of the API's answers that the page reads. contracts/openapi.json has them in full. */

/** @import { EndReason, Entry, Seat } from "../common/position.js" */

/**
 * @typedef {"bot" | "rated" | "friendly"} Mode
 * @typedef {{id: string, name: string}} Player
 * @typedef {Player & {aliases: string[], registered: boolean, kind: string, notices: boolean, may_write: boolean}} Me
 * @typedef {{telegram: boolean, oidc: boolean, bot_username: string | null}} Config
 *
 * @typedef {{id: string, mode: Mode, players: [Player, Player]}} MatchHead
 * @typedef {MatchHead & {letters: string, turn_seconds: number | null, now: string}} Match
 * @typedef {MatchHead & {seat: Seat, to_move: Seat, turn_seconds: number | null}} MatchInPlay
 * @typedef {{winner: Seat | null, reason: EndReason}} Result
 * @typedef {MatchHead & {ended_at: string, score: number[] | null, result: Result | null, voided: boolean}} PastMatch
 *
 * @typedef {"open" | "waiting" | "started" | "declined" | "cancelled" | "withdrawn" | "expired"} InviteState
 * @typedef {{code: string, url: string, telegram_url: string | null, state: InviteState, creator: Player,
 *   to: Player | null, acceptor: Player | null, turn_seconds: number | null, rematch_of: string | null,
 *   match: string | null}} Invite
 * @typedef {{matches: MatchInPlay[], sent: Invite[], received: Invite[]}} Lobby
 * @typedef {{match: string | null, state: string, waited_seconds: number}} QueueState
 *
 * @typedef {{value: number, games: number, provisional: boolean}} Rating
 * @typedef {Player & {rank: number, rating: Rating}} Place
 * @typedef {{at: string, before: number, after: number}} RatingStep
 * @typedef {{status: string, reason?: "bot_match" | "friendly_match" | "no_word_played" | "voided" | null,
 *   players?: {before: Rating, after: Rating}[] | null}} MatchRating
 *
 * @typedef {{word: string | null, cells: number[]}} Option
 * @typedef {{turn: number, seat: Seat, owners: string, best: Option,
 *   verdict: "best" | "good" | "inaccuracy" | "mistake" | "blunder"}} TurnReview
 *
 * @typedef {{text: string, language: string, source: string, translation: boolean}} Meaning
 * @typedef {{word: string, classes: string[], meanings: Meaning[],
 *   sources: {name: string, model_labelled: boolean}[]}} Word
 * @typedef {{word: string, status: "pending" | "approved" | "rejected" | "playable", reason?: string | null}} Suggestion
 *
 * @typedef {{type: "connected" | "disconnected" | "paired" | "rating_changed"}
 *   | {type: "turned_away", code: "banned" | "unauthorized"}
 *   | {type: "pong", now: string}
 *   | {type: "event"} & Entry
 *   | {type: "refused", id: string | null, code: string}
 *   | {type: "match_ready", match: string, mode: Mode, invite?: string | null}
 *   | {type: "invited", invite: Invite}
 *   | {type: "invite_changed", code: string, state: InviteState}
 *   | {type: "suggestion_decided", word: string, approved: boolean}} Frame
 */

export {};
