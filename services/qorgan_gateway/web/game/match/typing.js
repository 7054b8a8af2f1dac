/** @import { Selection } from "./selection.js" */

/**
 * Letters pick cells, Backspace and Escape undo, and Enter plays.
 * @param {HTMLElement} board
 * @param {Selection} selection
 * @param {{edit: (change: () => "no_such_letter" | void) => void, playWord: () => void}} actions
 * @param {AbortSignal} signal
 */
export function typeOnBoard(board, selection, { edit, playWord }, signal) {
  /** @param {string} key */
  function type(key) {
    const cell = selection.cellFor(key.toLowerCase().replace("ё", "е"));
    if (cell === undefined) return "no_such_letter";
    selection.tap(cell);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const { key } = event;
    // Enter presses a focused control as usual, unless that is a cell already in the word.
    const onControl = /** @type {Element} */ (event.target).matches("a, button:not(.selected)");
    if (key === "Enter" && !onControl) playWord();
    else if (key === "Backspace") edit(() => selection.removeLast());
    else if (key === "Escape") edit(() => selection.clear());
    else if (/^\p{L}$/u.test(key)) edit(() => type(key));
    else return;
    event.preventDefault();
    /** @type {HTMLElement | null} */
    const last = board.querySelector(`[data-cell="${selection.cells.at(-1)}"]`);
    last?.focus();
  }

  document.addEventListener("keydown", onKey, { signal });
}
