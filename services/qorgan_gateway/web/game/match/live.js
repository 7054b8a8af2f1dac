/** A match that follows its log over the socket, and delivers the player's commands exactly once. */

import { OPENING, evolve } from "../../common/position.js";
import { api } from "../api.js";
import { setClock } from "../clock.js";
import { isMe } from "../session.js";
import { listen, probe, send } from "../socket.js";
import { tab } from "../../common/storage.js";

/** @import { Entry, MatchEvent, Seat } from "../../common/position.js" */
/** @import { Frame, Match } from "../types.js" */
/** @typedef {{type: "play", turn: number, cells: number[]} | {type: "pass", turn: number} | {type: "resign"}} Command */

const RESEND_MILLISECONDS = 1000;

export class LiveMatch {
  position = OPENING;
  seq = 0;
  /** @type {(event: MatchEvent) => void} */
  onEvent = () => {};
  /** @type {(code: string, command: Command) => void} */
  onRefusal = () => {};

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  static async open(id, signal) {
    /** @type {[Match, {events: Entry[]}]} */
    const [match, log] = await Promise.all([api.get(`/matches/${id}`), api.get(`/matches/${id}/events`)]);
    setClock(match.now);
    return new LiveMatch(match, log.events, signal);
  }

  /**
   * @param {Match} match
   * @param {Entry[]} entries
   * @param {AbortSignal} signal
   */
  constructor(match, entries, signal) {
    this.match = match;
    const seat = match.players.findIndex(isMe);
    /** Null for an onlooker. */
    this.seat = seat < 0 ? null : /** @type {Seat} */ (seat);
    /** @type {(Command & {id: string, match: string}) | null} Sent, and not answered yet. */
    this.pending = tab.get(`pending.${match.id}`);
    for (const entry of entries) this.#apply(entry);
    listen((frame) => this.#receive(frame), signal);
    signal.addEventListener("abort", () => send({ type: "unwatch", match: match.id }));
    if (!signal.aborted) this.#resume();
  }

  get turn() {
    return this.position.turns.length;
  }

  get over() {
    return this.position.result !== null || this.position.voided;
  }

  /** @param {Command} command */
  submit(command) {
    this.#hold({ ...command, id: newId(), match: this.match.id });
    this.#sendPending();
  }

  #resume() {
    send({ type: "watch", match: this.match.id, after: this.seq });
    this.#sendPending();
  }

  #sendPending() {
    if (!this.pending) return;
    send(this.pending);
    probe();
  }

  /** @param {LiveMatch["pending"]} command */
  #hold(command) {
    this.pending = command;
    tab.set(`pending.${this.match.id}`, command);
  }

  /** @param {Frame} frame */
  #receive(frame) {
    const { pending } = this;
    if (frame.type === "connected") this.#resume();
    else if (frame.type === "event" && frame.match === this.match.id) this.#apply(frame);
    else if (frame.type === "refused" && frame.id === pending?.id) {
      // The outcome is unknown, and only the same id makes a second try safe.
      if (frame.code === "unavailable")
        return void setTimeout(() => this.#sendPending(), RESEND_MILLISECONDS);
      this.#hold(null);
      this.onRefusal(frame.code, pending);
    }
  }

  /** @param {Entry} entry */
  #apply(entry) {
    // A direct answer can repeat or overtake the watch, which brings every entry in order.
    if (entry.seq !== this.seq + 1) return;
    this.seq = entry.seq;
    this.position = evolve(this.position, entry.event);
    if (entry.id === this.pending?.id || this.over) this.#hold(null);
    this.onEvent(entry.event);
  }
}

/** `crypto.randomUUID` is missing on plain HTTP, which is how a phone meets a server on its own network. */
function newId() {
  const digits = crypto.getRandomValues(new Uint8Array(36));
  return "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, (_, place) =>
    (digits[place] % 16).toString(16),
  );
}
