/** Showing and changing a word's classes and meanings, in the editor and in the suggestion queue. */

import { h } from "../common/dom.js";
import { checkbox, field, select } from "./forms.js";
import { badge } from "./ui.js";

/** @import { Meaning, Word } from "./types.js" */

export const PLAYABLE_CLASSES = ["noun", "adjective", "numeral", "adverb", "ideophone", "interjection"];
export const OTHER_CLASSES = ["verb", "pronoun", "function", "proper", "abbreviation", "inflected"];
const LONGEST_MEANING = 1000;

/** @param {Meaning} meaning */
export function meaningText({ text, language, source, word_class, model_written }) {
  const origin = h(
    "small",
    {},
    model_written && badge("warn", "Model-written"),
    [language, word_class, source].filter(Boolean).join(" · "),
  );
  return h("span", { class: "meaning" }, h("span", { lang: language }, text), origin);
}

/** @param {Word | null} word */
export function standing(word) {
  if (!word) return badge("plain", "Not listed");
  const marks = [word.retired && "Retired", word.barred && "Barred", word.common && "Common"].filter(Boolean);
  const plays = word.playable ? badge("good", "Plays") : badge("bad", "Does not play");
  return h(
    "span",
    { class: "row tight" },
    plays,
    marks.map((mark) => badge("plain", mark)),
  );
}

/** @type {(legend: string, classes: string[], ticked: string[]) => HTMLElement} */
export function classBoxes(legend, classes, ticked) {
  const boxes = classes.map((name) => checkbox(name, { name: "classes", value: name, checked: ticked.includes(name) }));
  return h("fieldset", { class: "row" }, h("legend", {}, legend), boxes);
}

/** @param {Meaning[]} meanings */
export function meaningFields(meanings) {
  const removals = meanings.map((meaning, index) => checkbox(meaningText(meaning), { name: "remove", value: index }));
  return [
    removals.length > 0 &&
      h("fieldset", { class: "removals" }, h("legend", {}, "Meanings: tick one to remove it"), removals),
    h(
      "div",
      { class: "row top" },
      field("New meaning", h("textarea", { name: "meaning", rows: 2, maxlength: LONGEST_MEANING }), "wide"),
      field("Its language", select("language", { kk: "Kazakh", ru: "Russian", en: "English" })),
    ),
  ];
}

/**
 * What was entered in `meaningFields(meanings)`.
 * @param {Meaning[]} meanings
 * @param {FormData} data
 */
export function meaningChanges(meanings, data) {
  const text = String(data.get("meaning")).trim();
  const removed = data.getAll("remove").map((index) => meanings[Number(index)]);
  return {
    add_meanings: text ? [{ text, language: data.get("language") }] : [],
    remove_meanings: removed.map(({ text, language }) => ({ text, language })),
  };
}
