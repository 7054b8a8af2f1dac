/** What a match in play and its replay both show. */

import { createBoard } from "../../common/board.js";
import { fill, h, set } from "../../common/dom.js";
import { scoreOf } from "../../common/position.js";
import { every, minutesAndSeconds, secondsUntil } from "../clock.js";
import { t } from "../language.js";
import { nameOf } from "../players.js";
import { showMeaning } from "./words.js";

/** @import { Seat, Turn } from "../../common/position.js" */
/** @import { LiveMatch } from "./live.js" */

const HURRY_SECONDS = 10;

/**
 * A player always sees themselves on the left, in turquoise.
 * @param {LiveMatch} live
 * @param {Seat} seat
 */
export function sideOf(live, seat) {
  return seat === (live.seat ?? 0) ? "home" : "away";
}

/**
 * @param {LiveMatch} live
 * @param {Seat} seat
 */
export function seatName(live, seat) {
  return seat === live.seat ? t.you : nameOf(live.match.players[seat]);
}

/**
 * @param {LiveMatch} live
 * @param {Turn} turn
 */
export function tellTurn(live, turn) {
  const deed = turn.type === "word_played" ? turn.word.toUpperCase() : t.turns[turn.type];
  return `${seatName(live, turn.seat)}: ${deed}`;
}

/**
 * @param {LiveMatch} live
 * @param {(cell: number) => void} [onPick]
 */
export function matchBoard(live, onPick) {
  return createBoard({
    letters: live.match.letters,
    label: t.board,
    home: live.seat ?? 0,
    describe: ({ letter, owner, place, ...cell }) =>
      [
        letter.toUpperCase(),
        owner === null ? t.cell.free : seatName(live, owner),
        cell.protected && t.cell.protected,
        place && t.cell.place(place),
      ]
        .filter(Boolean)
        .join(", "),
    onPick,
  });
}

/**
 * @param {LiveMatch} live
 * @param {HTMLElement} middle
 */
export function scoreboard(live, middle) {
  /** @type {Seat[]} */
  const seats = live.seat === 1 ? [1, 0] : [0, 1];
  const sides = seats.map((seat) => {
    const score = h("b", { class: "score" });
    const preview = h("span", { class: "preview" });
    const name = h("a", { href: `/player/${live.match.players[seat].id}` }, seatName(live, seat));
    const element = h("div", { class: `side ${sideOf(live, seat)}` }, name, h("div", {}, score, preview));
    return { seat, score, preview, element };
  });

  /**
   * @param {string} owners
   * @param {number | null} toMove
   * @param {string} [after] the owners if the selected word is played
   */
  function show(owners, toMove, after = owners) {
    for (const { seat, score, preview, element } of sides) {
      const [now, then] = [scoreOf(owners)[seat], scoreOf(after)[seat]];
      fill(score, now);
      fill(preview, then !== now && [h("span", { class: "unseen" }, t.afterWord), then]);
      element.classList.toggle("to-move", seat === toMove);
    }
  }

  return { element: h("div", { class: "scoreboard" }, sides[0].element, middle, sides[1].element), show };
}

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
export function countdown(live, signal) {
  const element = h("div", { class: "clock", role: "timer", "aria-label": t.timeLeft });
  const turnSeconds = live.match.turn_seconds;
  if (turnSeconds === null) return h("div", { class: "rosette" });
  every(200, signal, () => {
    if (!live.position.deadline) return;
    const left = secondsUntil(live.position.deadline);
    // The clock's offset is known only to within a network delay, which must not show as 1:31.
    const text = minutesAndSeconds(Math.max(0, Math.ceil(left - 0.25)));
    if (element.textContent !== text) fill(element, text);
    set(element, { "--left": Math.min(1, left / turnSeconds) }).classList.toggle(
      "hurry",
      left <= HURRY_SECONDS,
    );
  });
  return element;
}

/**
 * The played words, newest first. Each opens its meanings.
 * @param {LiveMatch} live
 */
export function playedWords(live) {
  const list = h("ul", { "data-empty": t.noWordsYet });
  let listed = 0;

  function show() {
    for (const turn of live.position.turns.slice(listed)) {
      if (turn.type !== "word_played") continue;
      const attributes = { type: "button", lang: "kk", onclick: () => showMeaning(turn.word) };
      list.prepend(
        h("li", {}, h("button", { class: `chip ${sideOf(live, turn.seat)}`, ...attributes }, turn.word)),
      );
      list.scrollTo(0, 0);
    }
    listed = live.turn;
  }

  return {
    element: h("section", { class: "played" }, h("h2", { class: "rubric" }, t.playedWords), list),
    show,
  };
}
