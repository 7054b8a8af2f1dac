/** The board and the timeline, which always show the same step. */

import { createBoard } from "../../common/board.js";
import { fill, h, set } from "../../common/dom.js";
import { timeOfDay } from "../format.js";
import { button, panel, playerLink } from "../ui.js";

/** @import { Replay, Step } from "../types.js" */

/** @type {(replay: Replay, seat: number | null) => HTMLElement | null} */
export const seatName = ({ players }, seat) =>
  seat === null ? null : h("bdi", { class: `seat seat-${seat}` }, players[seat].name);

/** @type {(replay: Replay, step: Step) => string} */
const sentence = ({ players }, { text }) => text.replace(/^Seat ([01])/, (_, seat) => players[seat].name);

/** @param {Step} step */
function timeLeft({ seconds_left: left }) {
  if (left === null) return "";
  return left < 0 ? h("strong", { class: "down" }, `−${(-left).toFixed(3)} s`) : `${left.toFixed(1)} s`;
}

/**
 * @param {Replay} replay
 * @param {(index: number) => void} onStep
 */
export function createStepper(replay, onStep) {
  const { steps, players } = replay;
  const last = steps.length - 1;
  let current = 0;

  const board = createBoard({
    letters: replay.letters,
    label: "The board after this step",
    describe: ({ letter, owner, protected: safe, place }) =>
      [letter, owner === null ? "free" : players[owner].name, safe && "protected", place && `letter ${place}`]
        .filter(Boolean)
        .join(", "),
  });
  const scores = players.map(() => h("strong"));
  const slider = h("input", {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Step",
    oninput: () => show(slider.valueAsNumber),
  });
  const caption = h("span");
  const rows = steps.map((step, index) =>
    h(
      "tr",
      { "data-kind": step.kind, onclick: () => show(index) },
      h("td", { class: "numeric" }, index + 1),
      h("td", {}, h("time", { datetime: step.at }, timeOfDay(step.at))),
      h("td", {}, seatName(replay, step.seat)),
      h("td", {}, sentence(replay, step)),
      h("td", { class: "numeric" }, timeLeft(step)),
      h("td", { class: "numeric" }, step.lexicon),
    ),
  );
  const headings = ["Step", "Server time", "Player", "What happened", "Time left", "Lexicon"].map((text, column) =>
    h("th", { scope: "col", class: [0, 4, 5].includes(column) && "numeric" }, text),
  );
  const scroller = h(
    "div",
    { class: "table", tabindex: 0 },
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
  );

  /** Scrolls the timeline alone, never the page. */
  function reveal() {
    scroller.scrollTop = rows[current].offsetTop - (scroller.clientHeight - rows[current].offsetHeight) / 2;
  }
  new ResizeObserver(reveal).observe(scroller);

  /** @param {number} index */
  function show(index) {
    set(rows[current], { "aria-current": null });
    current = Math.max(0, Math.min(index, last));
    const step = steps[current];
    set(rows[current], { "aria-current": "step" });
    board.show({ owners: step.owners, [step.kind === "refused" ? "selection" : "word"]: step.cells });
    scores.forEach((score, seat) => fill(score, step.score[seat]));
    slider.value = String(current);
    set(slider, { "aria-valuetext": `Step ${current + 1}: ${sentence(replay, step)}` });
    fill(caption, `Step ${current + 1} of ${steps.length}. Use the arrow keys.`);
    const [row, view] = [rows[current].getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (row.top < view.top + row.height || row.bottom > view.bottom) reveal();
    onStep(current);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.target === slider || event.altKey || event.ctrlKey || event.metaKey) return;
    const upright =
      event.target === scroller ? { ArrowUp: "ArrowLeft", ArrowDown: "ArrowRight" }[event.key] : undefined;
    const index = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[upright ?? event.key];
    if (index === undefined) return;
    event.preventDefault();
    show(index);
  }

  /** @type {(label: string, sign: string, by: number) => HTMLElement} */
  const stepButton = (label, sign, by) =>
    set(
      button(sign, () => show(current + by), "step"),
      { "aria-label": label },
    );
  const sides = players.map((player, seat) =>
    h("li", { class: `seat seat-${seat}` }, playerLink(player), scores[seat]),
  );
  const controls = h(
    "div",
    { class: "stepper" },
    stepButton("Previous step", "‹", -1),
    slider,
    stepButton("Next step", "›", 1),
  );
  return {
    board: h(
      "section",
      { class: "panel", "aria-label": "Board" },
      h("ul", { class: "sides" }, sides),
      set(board.element, { lang: "kk" }),
      controls,
    ),
    timeline: panel("Timeline", { kind: "timeline", aside: caption }, scroller),
    show,
    onKey,
  };
}
