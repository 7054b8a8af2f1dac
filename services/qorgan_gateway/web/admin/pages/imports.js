import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { moment, number } from "../format.js";
import { ask, reasonField } from "../forms.js";
import { pagedTable, table } from "../table.js";
import { badge, button, later, page, panel, soft } from "../ui.js";

/**
 * @typedef {{id: number, source: string, file: string, words: number, meanings: number, version: number, at: string,
 *   author: string, reverted_in: number | null}} Import
 */

const PAGE = 50;

/** @type {import("../desk.js").Page} */
export function imports() {
  const how = soft("A dictionary is imported with ", h("code", {}, "qorgan lexicon import"), ".");
  const about = "Every change to the lexicon makes a version, and every move records the one that judged it.";
  return page(
    "Imports and versions",
    { about },
    panel("Imports", {}, how, later(importList)),
    panel("Versions", {}, later(versionList)),
  );
}

/** @param {Import} imported */
function revert({ id, source }) {
  const act = (/** @type {string} */ reason) =>
    api.post(`/admin/lexicon/imports/${id}/revert`, { reason }).then(() => `${source} is reverted.`);
  const fields = [
    h("p", {}, "A new version takes away the words and meanings that only this import brought."),
    reasonField(),
  ];
  ask({ title: `Revert ${source}?`, fields, verb: "Revert", danger: true, act });
}

async function importList() {
  /** @type {{imports: Import[]}} */
  const { imports: rows } = await api.get("/admin/lexicon/imports");
  return table(
    rows,
    {
      Source: ({ source, file }) => [source, soft(file)],
      "#Words": ({ words }) => number(words),
      "#Meanings": ({ meanings }) => number(meanings),
      "#Version": ({ version }) => version,
      "When (UTC)": ({ at }) => moment(at),
      By: ({ author }) => author,
      _Revert: (one) =>
        one.reverted_in
          ? badge("plain", `Undone in ${one.reverted_in}`)
          : button("Revert…", () => revert(one), "small"),
    },
    "Nothing has been imported.",
  );
}

function versionList() {
  /** @returns {Promise<{rows: import("../types.js").Version[], next: unknown}>} */
  async function load(/** @type {number} */ before) {
    const { versions } = await api.get("/admin/lexicon/versions", { before, limit: PAGE + 1 });
    return { rows: versions.slice(0, PAGE), next: versions.length > PAGE ? versions[PAGE - 1].version : null };
  }
  return pagedTable(
    load,
    {
      "#Version": ({ version }) => version,
      "When (UTC)": ({ at }) => moment(at),
      By: ({ author }) => author,
      Change: ({ summary }) => summary,
      Reason: ({ reason }) => reason,
    },
    "There is no version yet.",
  );
}
