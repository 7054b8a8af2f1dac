import { createBoard } from "../../common/board.js";
import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { t } from "../language.js";
import { page, sheet } from "../ui.js";

/** @typedef {{letters: string, owners: string, columns: number, selection?: number[]}} Example */

const BOARD = { letters: "көлмібтасүөзенұдырағшиңқа", columns: 5 };

/** @type {Partial<Record<keyof typeof t.rulebook, Example[]>>} */
const EXAMPLES = {
  words: [{ letters: "қөтлеаніса", owners: "..........", columns: 5, selection: [0, 5, 3, 9] }],
  cells: [
    { letters: "балкөт", owners: "0.11..", columns: 3, selection: [0, 1, 2] },
    { letters: "балкөт", owners: "0001..", columns: 3 },
  ],
  protection: [
    { ...BOARD, owners: "......000..000..000......" },
    { ...BOARD, owners: "11...11.........000..000." },
  ],
  breach: [
    { ...BOARD, owners: "......111..111..111......" },
    { ...BOARD, owners: "......000..111..111......" },
  ],
};

let turnSeconds = 90;

/** The rules can be read offline too, with the default length. */
export async function loadTurnLength() {
  turnSeconds = (await api.get("/config").catch(() => null))?.turn_seconds ?? turnSeconds;
}

export function rulesScreen() {
  return page(t.rules, rulebook("h2"));
}

/** Over a match, which must not be left to read them. */
export function showRules() {
  sheet(t.rules, rulebook("h3"));
}

/** @param {"h2" | "h3"} heading */
function rulebook(heading) {
  return Object.entries(t.rulebook).map(([name, { title, text, captions }]) => {
    const examples = EXAMPLES[/** @type {keyof typeof t.rulebook} */ (name)];
    return h(
      "section",
      { class: "stack rule" },
      h(heading, { class: "rubric" }, title),
      text.map((paragraph) => h("p", {}, paragraph.replace("{turn}", t.seconds(turnSeconds)))),
      examples &&
        h(
          "div",
          { class: "examples" },
          examples.map((example, place) => figure(example, captions?.[place] ?? title)),
        ),
    );
  });
}

/**
 * @param {Example} example
 * @param {string} caption
 */
function figure(example, caption) {
  const board = createBoard({ ...example, label: caption, describe: ({ letter }) => letter });
  board.show(example);
  board.element.ariaHidden = "true";
  return h(
    "figure",
    { "--columns": example.columns },
    board.element,
    h("figcaption", { class: "soft" }, caption),
  );
}
