/** A match in play, for one of its two players. */

import { fill, h, set } from "../../common/dom.js";
import { capture } from "../../common/position.js";
import { every, secondsUntil } from "../clock.js";
import { t } from "../language.js";
import { showRules } from "../screens/rules.js";
import { telegram } from "../telegram.js";
import { button, confirmed, iconButton, topBar } from "../ui.js";
import { countdown, matchBoard, playedWords, scoreboard, tellTurn } from "./parts.js";
import { Selection } from "./selection.js";
import { typeOnBoard } from "./typing.js";
import { showRefusal } from "./words.js";

/** @import { Seat } from "../../common/position.js" */
/** @import { LiveMatch } from "./live.js" */

const SHORTEST_WORD = 3;
const TIMEOUTS_TO_FORFEIT = 3;
const SPOKEN_WARNING_SECONDS = 15;

/**
 * @param {LiveMatch} live
 * @param {Seat} seat
 * @param {AbortSignal} signal
 */
export function playView(live, seat, signal) {
  const selection = new Selection(live);
  const board = matchBoard(live, (cell) => edit(() => selection.tap(cell)));
  const scores = scoreboard(live, countdown(live, signal));
  const words = playedWords(live);
  const status = h("p", { class: "status", role: "status" });
  const word = h("output", {
    class: "word",
    lang: "kk",
    "data-empty": t.pickLetters,
    "aria-label": t.yourWord,
  });
  const erase = iconButton("erase", t.erase, () => edit(() => selection.removeLast()));
  const clear = button(t.clear, () => edit(() => selection.clear()));
  const pass = button(t.pass, passTurn);
  const play = button(t.play, playWord, "primary");

  const myTurn = () => !live.over && live.turn % 2 === seat;
  const canAct = () => myTurn() && !live.pending;
  const passWouldEnd = () => live.position.turns.at(-1)?.type.startsWith("turn_") ?? false;

  /** @param {() => keyof typeof t.problems | void} change returns why it changed nothing, if so */
  function edit(change) {
    if (live.pending || live.over) return;
    const refused = change();
    telegram?.HapticFeedback.selectionChanged();
    draw(refused ? t.problems[refused] : "");
  }

  function playWord() {
    if (!canAct()) return;
    if (selection.cells.length < SHORTEST_WORD) return draw(t.problems.too_short);
    live.submit({ type: "play", turn: live.turn, cells: selection.cells });
    draw();
  }

  async function passTurn() {
    const { turn } = live;
    const consequence = passWouldEnd() ? t.passEndsMatch : t.passGivesTurn;
    if (!(await confirmed(t.passQuestion, consequence, t.pass)) || turn !== live.turn) return;
    live.submit({ type: "pass", turn });
    draw();
  }

  async function leave() {
    if (!(await confirmed(t.leaveQuestion, t.leaveIsLoss, t.leave))) return;
    live.submit({ type: "resign" });
    draw();
  }

  function warning() {
    const own = live.position.turns.filter((turn) => turn.seat === seat);
    const timeouts = own.length - 1 - own.findLastIndex((turn) => turn.type !== "turn_timed_out");
    if (timeouts === TIMEOUTS_TO_FORFEIT - 1) return t.timeoutForfeits;
    if (!myTurn() || !passWouldEnd()) return "";
    return live.match.turn_seconds ? t.passOrTimeoutWouldEnd : t.passWouldEnd;
  }

  function draw(remark = "") {
    const { owners, turns } = live.position;
    const { cells } = selection;
    const last = turns.at(-1);
    board.show({ owners, selection: cells, word: last?.type === "word_played" ? last.cells : [] });
    scores.show(owners, live.over ? null : live.turn % 2, capture(owners, cells, seat));
    words.show();
    if (word.textContent !== selection.word) set(fill(word, selection.word), { "--letters": cells.length });

    const headline = live.over ? t.matchOver : live.pending ? t.sending : myTurn() ? t.yourTurn : t.theirTurn;
    const alarm = remark || (live.over ? "" : warning());
    const detail = alarm || (last ? tellTurn(live, last) : "");
    if (status.textContent !== `${headline} ${detail}`)
      fill(status, h("b", {}, headline), " ", h("span", {}, detail));
    document.title = `${headline} · ${t.name}`;
    status.classList.toggle("warning", alarm !== "");

    erase.ariaDisabled = clear.ariaDisabled = String(!cells.length || live.pending !== null);
    pass.ariaDisabled = String(!canAct());
    play.ariaDisabled = String(!canAct() || !cells.length);
  }

  live.onRefusal = (code, command) => {
    telegram?.HapticFeedback.notificationOccurred("error");
    draw();
    showRefusal(code, command.type === "play" ? selection.word : "");
  };
  typeOnBoard(board.element, selection, { edit, playWord }, signal);
  draw();

  const tools = [iconButton("rules", t.rules, showRules), iconButton("leave", t.leaveMatch, leave)];
  const element = h(
    "div",
    { class: "table playing" },
    topBar(t.modes[live.match.mode], tools),
    scores.element,
    status,
    h("div", { class: "tray" }, word, erase),
    h("div", { class: "board-space" }, board.element),
    h("div", { class: "actions" }, pass, clear, play),
    words.element,
    spokenWarning(live, myTurn, signal),
  );

  /** @param {string} kind the event that came */
  function update(kind) {
    selection.reconcile();
    draw(kind === "clock_extended" ? t.clockExtended : "");
    if (myTurn()) telegram?.HapticFeedback.notificationOccurred("success");
  }

  return { element, update };
}

/**
 * A screen reader does not read a ticking clock, so it is told once when time is short.
 * @param {LiveMatch} live
 * @param {() => boolean} myTurn
 * @param {AbortSignal} signal
 */
function spokenWarning(live, myTurn, signal) {
  const element = h("p", { class: "unseen", "aria-live": "assertive" });
  every(1000, signal, () => {
    const { deadline } = live.position;
    const text =
      myTurn() && deadline && secondsUntil(deadline) <= SPOKEN_WARNING_SECONDS ? t.timeIsShort : "";
    if (element.textContent !== text) fill(element, text);
  });
  return element;
}
