/** The dialogs about a word: what it means, and why it was refused. */

import { fill, h } from "../../common/dom.js";
import { Problem, api } from "../api.js";
import { language, t } from "../language.js";
import { ensureSignedIn } from "../session.js";
import { button, explain, field, form, sheet, toast } from "../ui.js";

/** @import { Meaning, Suggestion, Word } from "../types.js" */

const LONGEST_NOTE = 500;

/**
 * @param {string} word
 * @returns {Promise<Word>}
 */
function lookUp(word) {
  return api.get(`/words/${encodeURIComponent(word)}`);
}

/** @param {Word} entry */
function classesOf(entry) {
  const names = /** @type {Record<string, string>} */ (t.classes);
  return entry.classes.map((name) => names[name] ?? name).join(", ");
}

/** @param {string} label */
function noteField(label) {
  return field(label, h("textarea", { name: "note", rows: 2, maxlength: LONGEST_NOTE }));
}

/** @param {string} word */
export async function showMeaning(word) {
  const body = h("div", { class: "stack", "aria-live": "polite" }, h("p", { class: "soft" }, t.loading));
  const dialog = sheet(word.toUpperCase(), body);

  /** @param {Record<string, string>} report */
  async function send(report) {
    await ensureSignedIn();
    await api.post(`/words/${encodeURIComponent(word)}/reports`, report);
    dialog.close();
    toast(t.reportSent);
  }

  try {
    const entry = await lookUp(word);
    const sources = entry.sources.map(({ name, model_labelled }) =>
      model_labelled ? `${name} (${t.modelLabelled})` : name,
    );
    const report = button(
      entry.meanings.length ? t.reportMeaning : t.offerMeaning,
      () => {
        report.replaceWith(form(t.send, send, noteField(t.rightMeaning)));
        body.querySelector("textarea")?.focus();
      },
      "plain",
    );
    fill(
      body,
      h("p", {}, h("b", { lang: "kk" }, entry.word), ` — ${classesOf(entry)}`),
      entry.meanings.length ? meanings(entry.meanings) : h("p", {}, t.noMeaning),
      sources.length > 0 && h("p", { class: "soft" }, `${t.listedBy} — ${sources.join(", ")}`),
      report,
    );
  } catch (error) {
    fill(body, h("p", {}, explain(error)));
  }
}

/**
 * Grouped by language and source, with the reader's language first.
 * @param {Meaning[]} all
 */
function meanings(all) {
  /** @type {Map<string, Meaning[]>} */
  const groups = new Map();
  for (const meaning of [...all].sort(
    (a, b) => Number(b.language === language) - Number(a.language === language),
  )) {
    const key = `${meaning.language} ${meaning.source}`;
    groups.set(key, [...(groups.get(key) ?? []), meaning]);
  }
  const items = [...groups.values()].map((group) => {
    const [{ language: lang, source, translation }] = group;
    const senses = group.map(({ text }, place) =>
      h("p", { lang }, group.length > 1 && `${place + 1}. `, text),
    );
    return h("li", {}, senses, h("small", {}, `${translation ? t.translation : t.source} — ${source}`));
  });
  return h("ul", { class: "stack meanings" }, items);
}

/**
 * @param {string} code
 * @param {string} word empty if the command was not a word
 */
export async function showRefusal(code, word) {
  const why = explain(new Problem(422, code));
  if (!word || !["unknown_word", "wrong_word_class", "word_used"].includes(code)) return toast(why);

  /** @param {Record<string, string>} values */
  async function suggest({ note }) {
    /** @type {Suggestion} */
    const { status, reason } = await api.post("/suggestions", { word, note });
    dialog.close();
    toast([t.suggested[status], reason].filter(Boolean).join(" "));
  }

  const listed = h("p", { class: "soft", hidden: true });
  const answers = h(
    "div",
    { class: "pair" },
    code !== "word_used" &&
      button(t.suggest, () => {
        answers.replaceWith(
          form(t.send, suggest, h("p", { class: "soft" }, t.suggestNote), noteField(t.itsMeaning)),
        );
        dialog.querySelector("textarea")?.focus();
      }),
    button(t.understood, () => dialog.close(), "primary"),
  );
  const dialog = sheet(word.toUpperCase(), h("p", {}, why), listed, answers);
  if (code !== "wrong_word_class") return;
  const entry = await lookUp(word).catch(() => null);
  if (entry?.classes.length) fill(listed, t.listedAs(classesOf(entry))).hidden = false;
}
