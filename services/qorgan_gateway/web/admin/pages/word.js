import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { moment } from "../format.js";
import { checkbox, form, reasonField } from "../forms.js";
import { OTHER_CLASSES, PLAYABLE_CLASSES, classBoxes, meaningChanges, meaningFields, standing } from "../meanings.js";
import { badge, empty, link, page, panel, refresh, soft, toast } from "../ui.js";

/** @import { Version, Word } from "../types.js" */

const FLAGS = {
  common: "Common: most players know it",
  barred: "Barred: people may play it, but bots and boards leave it out",
  retired: "Retired: nobody can play it",
};
const flags = /** @type {(keyof typeof FLAGS)[]} */ (Object.keys(FLAGS));

/** @type {import("../desk.js").Page} */
export async function word(_, asked) {
  const path = `/admin/lexicon/words/${encodeURIComponent(asked)}`;
  /** @type {{word: string, entry: Word | null, history: (Version & {playable: boolean})[]}} */
  const { word: spelling, entry, history } = await api.get(path);
  const { classes = [], meanings = [], sources = [] } = entry ?? {};

  /** Sends only what was changed, so that another operator's edit of the rest stands. */
  async function save(/** @type {FormData} */ data) {
    const ticked = data.getAll("classes").map(String);
    if (!ticked.length) throw new Error("Tick at least one class. To stop a word from playing, retire it.");
    const reclassed = ticked.toSorted().join() !== classes.toSorted().join();
    const switched = flags
      .filter((flag) => data.has(flag) !== Boolean(entry?.[flag]))
      .map((flag) => [flag, data.has(flag)]);
    const edit = {
      classes: reclassed ? ticked : undefined,
      ...Object.fromEntries(switched),
      ...meaningChanges(meanings, data),
    };
    const saved = await api.patch(path, { ...edit, reason: data.get("reason") });
    toast(
      saved.history[0]?.version === history[0]?.version ? "Nothing was changed." : `Saved as lexicon ${saved.version}.`,
    );
    refresh();
  }

  const fields = [
    classBoxes("Classes that play", PLAYABLE_CLASSES, classes),
    classBoxes("Classes that do not", OTHER_CLASSES, classes),
    h(
      "fieldset",
      {},
      h("legend", {}, "Marks"),
      flags.map((flag) => checkbox(FLAGS[flag], { name: flag, checked: entry?.[flag] })),
    ),
    ...meaningFields(meanings),
    reasonField(),
  ];
  const changes = history.map(({ version, at, author, reason, summary, playable }) =>
    h(
      "li",
      {},
      h(
        "p",
        { class: "row" },
        h("strong", {}, `Lexicon ${version}`),
        playable ? badge("good", "Plays") : badge("bad", "Does not play"),
      ),
      h("p", {}, summary),
      soft(moment(at), ` UTC, by ${author}: ${reason}`),
    ),
  );
  const listedBy = sources.map(({ name, model_labelled }) =>
    h("span", {}, `Listed by ${name} `, model_labelled && badge("warn", "Model-labelled")),
  );
  return page(
    h("span", { lang: "kk" }, entry?.word ?? spelling),
    {
      about: h("span", { class: "row" }, standing(entry), listedBy),
      tools: link("/matches", "Matches with this word", { word: spelling }),
    },
    h(
      "div",
      { class: "columns uneven" },
      panel(entry ? "Edit" : "Add this word", { aside: "running matches follow at once" }, form(fields, "Save", save)),
      panel(
        "History",
        {},
        changes.length ? h("ol", { class: "history" }, changes) : empty("No version has listed it."),
      ),
    ),
  );
}
