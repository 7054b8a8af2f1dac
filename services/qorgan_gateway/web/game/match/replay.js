/** Steps through a match, with the engine's best word at each turn once it is over. */

import { fill, h } from "../../common/dom.js";
import { OPENING, capture, evolve } from "../../common/position.js";
import { Problem, api } from "../api.js";
import { pause } from "../clock.js";
import { t } from "../language.js";
import { shareBox } from "../share.js";
import { button, explain, iconButton, sheet, topBar } from "../ui.js";
import { countdown, matchBoard, playedWords, scoreboard, tellTurn } from "./parts.js";
import { showReportForm } from "./report.js";
import { resultCard } from "./result.js";
import { showMeaning } from "./words.js";

/** @import { TurnReview } from "../types.js" */
/** @import { LiveMatch } from "./live.js" */

/**
 * @param {LiveMatch} live
 * @param {AbortSignal} signal
 */
export function replayView(live, signal) {
  const board = matchBoard(live);
  const scores = scoreboard(live, live.over ? h("div", { class: "rosette" }) : countdown(live, signal));
  const words = playedWords(live);
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t.step,
    oninput: () => stepTo(slider.valueAsNumber),
  });
  const caption = h("p", { class: "caption", role: "status" });
  const advice = h("div", { class: "advice" });
  const askForReview = button(t.review, loadReview);
  const linked = Number.parseInt(new URLSearchParams(location.search).get("turn") ?? "");
  /** How many turns the board shows. */
  let step = 0;
  /** @type {TurnReview[] | undefined} */
  let review;

  /** @param {number} wanted */
  function stepTo(wanted, showBest = false) {
    step = Math.max(0, Math.min(live.turn, wanted));
    const turn = live.position.turns[step - 1];
    const reviewed = review?.find((each) => each.turn === step - 1);
    let { owners } = live.position.turns.slice(0, step).reduce(evolve, OPENING);
    if (showBest && reviewed) {
      owners = capture(reviewed.owners, reviewed.best.cells, reviewed.seat);
      board.show({ owners, selection: reviewed.best.cells });
    } else board.show({ owners, word: turn?.type === "word_played" ? turn.cells : [] });
    scores.show(owners, live.over ? null : step % 2);
    slider.max = String(live.turn);
    slider.value = String(step);
    fill(caption, h("small", {}, `${step} / ${live.turn}`), " ", turn ? tellTurn(live, turn) : t.opening);
    if (review)
      fill(advice, reviewed ? verdict(reviewed, showBest) : h("p", { class: "soft" }, t.stepForAdvice));
  }

  /**
   * @param {TurnReview} reviewed
   * @param {boolean} showingBest
   */
  function verdict({ verdict, best }, showingBest) {
    const badge = h("b", { class: `verdict ${verdict}` }, t.verdicts[verdict]);
    const { word } = best;
    if (verdict === "best") return [badge];
    if (word === null) return [badge, h("span", {}, t.betterToPass)];
    const chip = h(
      "button",
      { type: "button", class: "chip", lang: "kk", onclick: () => showMeaning(word) },
      word,
    );
    const toggle = button(
      showingBest ? t.hideOnBoard : t.showOnBoard,
      () => {
        stepTo(step, !showingBest);
        /** @type {HTMLElement} */ (advice.lastElementChild).focus();
      },
      "plain",
    );
    return [badge, h("span", {}, t.bestWord, " ", chip), toggle];
  }

  async function loadReview() {
    fill(advice, h("p", { class: "soft", role: "status" }, t.reviewing));
    while (!review && !signal.aborted) {
      try {
        review = (await api.get(`/matches/${live.match.id}/review`)).turns;
      } catch (error) {
        if (error instanceof Problem && error.code === "review_pending") await pause(1000);
        else return void fill(advice, h("p", { role: "alert" }, explain(error)), askForReview);
      }
    }
    // From the end, go to the start of the story: the player's own first turn.
    stepTo(step === live.turn ? 1 + (live.seat ?? 0) : step);
    slider.focus({ preventScroll: true });
    advice.scrollIntoView({ block: "nearest" });
  }

  function share() {
    const url = `${location.origin}/match/${live.match.id}${step < live.turn ? `?turn=${step}` : ""}`;
    sheet(t.shareMatch, shareBox(url, t.shareMatchText));
  }

  function update() {
    words.show();
    stepTo(step >= live.turn - 1 ? live.turn : step);
  }

  words.show();
  stepTo(Number.isNaN(linked) ? live.turn : linked);
  if (live.position.result && live.turn) advice.append(askForReview);

  const report = live.seat !== null && iconButton("flag", t.reportMatch, () => showReportForm(live.match.id));
  const element = h(
    "div",
    { class: "table replaying" },
    topBar(t.modes[live.match.mode], iconButton("share", t.shareMatch, share), report),
    live.over && resultCard(live, signal),
    scores.element,
    h("div", { class: "board-space" }, board.element),
    h(
      "div",
      { class: "stepper" },
      caption,
      iconButton("first", t.toStart, () => stepTo(0)),
      iconButton("back", t.previousTurn, () => stepTo(step - 1)),
      slider,
      iconButton("next", t.nextTurn, () => stepTo(step + 1)),
      iconButton("last", t.toEnd, () => stepTo(live.turn)),
    ),
    advice,
    words.element,
  );
  return { element, update };
}
