/** The board, to play on or to look at. It needs tokens.css and board.css. */

import { h, set } from "./dom.js";
import { SIDE, isProtected } from "./position.js";

/** @import { Seat } from "./position.js" */
/** @typedef {{letter: string, owner: Seat | null, protected: boolean, place: number}} CellFacts */

/**
 * @param {object} options
 * @param {string} options.letters row by row
 * @param {string} options.label the board's name, for screen readers
 * @param {(cell: CellFacts) => string} options.describe a cell, for screen readers; `place` is 0 outside the word
 * @param {Seat} [options.home] the seat shown in turquoise
 * @param {number} [options.columns]
 * @param {(cell: number) => void} [options.onPick] makes the cells buttons
 */
export function createBoard({ letters, label, describe, home = 0, columns = SIDE, onPick }) {
  const cells = [...letters].map((letter, cell) => {
    const place = h("span", { class: "cell-place" });
    const face = onPick
      ? h("button", { type: "button", tabindex: cell ? -1 : 0, onclick: () => onPick(cell) }, letter, place)
      : h("span", { role: "img" }, letter, place);
    face.addEventListener("animationend", () => face.classList.remove("captured"));
    return { letter, place, face: set(face, { class: "cell", "data-cell": cell }) };
  });
  const grid = h(
    "div",
    { class: "board-cells", "--columns": columns },
    cells.map(({ face }) => face),
  );
  if (onPick)
    moveFocusByArrows(
      grid,
      cells.map(({ face }) => face),
      columns,
    );
  let before = "";

  /**
   * Cells that changed hands since the last call turn over, in the order of `word`.
   * @param {object} state
   * @param {string} state.owners
   * @param {number[]} [state.selection] the word being built
   * @param {number[]} [state.word] a played word, numbered while nothing is selected
   */
  function show({ owners, selection = [], word = [] }) {
    cells.forEach(({ letter, place, face }, cell) => {
      const owner = owners[cell] === "." ? null : /** @type {Seat} */ (Number(owners[cell]));
      const number = (selection.length ? selection : word).indexOf(cell) + 1;
      const facts = { letter, owner, protected: isProtected(owners, cell, columns), place: number };
      const selected = selection.includes(cell);
      if (before && before[cell] !== owners[cell] && word.includes(cell)) {
        set(face, { "--was": `var(--${face.dataset.side ?? "free"})`, "--place": word.indexOf(cell) });
        face.classList.add("captured");
      }
      set(place, { "data-place": number || null });
      face.classList.toggle("protected", facts.protected);
      face.classList.toggle("selected", selected);
      set(face, {
        "data-side": owner !== null && (owner === home ? "home" : "away"),
        "aria-label": describe(facts),
        "aria-pressed": onPick && String(selected),
        "aria-disabled": onPick && facts.protected && owner !== home && "true",
      });
    });
    before = owners;
  }

  return { element: h("div", { class: "board", role: "group", "aria-label": label }, grid), show };
}

/**
 * The board is one stop for the Tab key.
 * @param {HTMLElement} grid
 * @param {HTMLElement[]} faces
 * @param {number} columns
 */
function moveFocusByArrows(grid, faces, columns) {
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
  grid.addEventListener("focusin", ({ target }) => {
    for (const face of faces) face.tabIndex = face === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    faces[faces.findIndex((face) => face === event.target) + steps[event.key]]?.focus();
  });
}
