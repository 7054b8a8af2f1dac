/** The word that the player is building. It survives a reload. */

import { isProtected } from "../../common/position.js";
import { tab } from "../../common/storage.js";

/** @import { LiveMatch } from "./live.js" */

export class Selection {
  /** @type {number[]} */
  cells = [];

  /** @param {LiveMatch} live */
  constructor(live) {
    this.live = live;
    this.key = `selection.${live.match.id}`;
    this.cells = tab.get(this.key) ?? [];
    this.reconcile();
  }

  get word() {
    return this.cells.map((cell) => this.live.match.letters[cell]).join("");
  }

  /**
   * @param {number} cell
   * @returns {"protected_cell" | "repeated_cell" | undefined} why nothing happened
   */
  tap(cell) {
    if (cell === this.cells.at(-1)) this.removeLast();
    else if (this.cells.includes(cell)) return "repeated_cell";
    else if (this.#isBarred(cell)) return "protected_cell";
    else this.#keep([...this.cells, cell]);
  }

  /**
   * The cell for a typed letter: the opponent's if possible, then a free one, then the player's own.
   * @param {string} letter
   */
  cellFor(letter) {
    const { match, position, seat } = this.live;
    const usable = [...match.letters].flatMap((shown, cell) =>
      shown === letter && !this.cells.includes(cell) && !this.#isBarred(cell) ? [cell] : [],
    );
    /** @param {number} cell */
    const gain = (cell) =>
      position.owners[cell] === String(seat) ? 0 : position.owners[cell] === "." ? 1 : 2;
    return usable.sort((one, other) => gain(other) - gain(one)).at(0);
  }

  removeLast() {
    this.#keep(this.cells.slice(0, -1));
  }

  clear() {
    this.#keep([]);
  }

  /** After a turn: the word may have been played, or the opponent may have walled in one of its cells. */
  reconcile() {
    const { position, seat, over } = this.live;
    const own = position.turns.findLast((turn) => turn.seat === seat);
    const barred = this.cells.findIndex((cell) => this.#isBarred(cell));
    if (over || (own?.type === "word_played" && own.word === this.word)) this.clear();
    else if (barred >= 0) this.#keep(this.cells.slice(0, barred));
  }

  /** @param {number} cell */
  #isBarred(cell) {
    const { owners } = this.live.position;
    return owners[cell] !== String(this.live.seat) && isProtected(owners, cell);
  }

  /** @param {number[]} cells */
  #keep(cells) {
    this.cells = cells;
    tab.set(this.key, cells.length ? cells : null);
  }
}
