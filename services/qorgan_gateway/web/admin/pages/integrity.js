import { fill, h } from "../../common/dom.js";
import { api } from "../api.js";
import { MODES, counted, humane, number, utc } from "../format.js";
import { field, form, select, timeInput, valuesOf } from "../forms.js";
import { table } from "../table.js";
import { button, matchLink, notice, page, panel, soft } from "../ui.js";
import { offerVoid } from "../voiding.js";

const MOST_FINDINGS = 200;

/** @type {import("../desk.js").Page} */
export function integrity() {
  const outcome = h("div", { class: "later", role: "status" });
  const audit = panel(
    "Audit the whole log",
    {},
    soft(
      "Checks every match's chain, signature, moves, deadlines and rating. For a large log, ",
      h("code", {}, "qorgan match audit --all"),
      " is quicker.",
    ),
    h(
      "div",
      { class: "row" },
      button("Audit every match", () => auditLog(outcome), "primary"),
    ),
    outcome,
  );
  const fields = [
    field("From (UTC)", timeInput("since", { required: true })),
    field("Before (UTC)", timeInput("until", { required: true })),
    field("Mode", select("mode", { "": "Any", ...MODES })),
  ];
  function preview(/** @type {FormData} */ data) {
    const { since, until, mode } = valuesOf(data);
    return offerVoid("/admin/matches/void", { since: utc(since), until: utc(until), mode: mode || null });
  }
  const window = panel(
    "Void a time window",
    { aside: ["It is ", new Date().toISOString().slice(0, 16).replace("T", " "), " UTC"].join("") },
    soft(
      "After a network failure, void every match that had an event or a running clock in it. Nothing changes until you confirm the preview.",
    ),
    form(fields, "Preview…", preview, { kind: "inline" }),
  );
  return page(
    "Audit and void",
    { about: "For many matches at once. A single match has both on its own page." },
    audit,
    window,
  );
}

/**
 * Stops when the operator leaves the page.
 * @param {HTMLElement} outcome
 */
async function auditLog(outcome) {
  /** @type {import("../types.js").Finding[]} */
  const findings = [];
  const progress = h("progress", { max: 1, value: 0, "aria-label": "Audited so far" });
  let [start, matches, open, events] = [null, 0, 0, 0];
  fill(outcome, progress);
  do {
    const part = await api.get("/admin/audit", { start });
    [start, matches, open, events] = [part.next, matches + part.matches, open + part.open, events + part.events];
    findings.push(...part.findings);
    // Pages go in the order of ids, which are spread evenly.
    progress.value = start ? parseInt(String(start).slice(0, 4), 16) / 0x10000 : 1;
  } while (start && outcome.isConnected && findings.length < MOST_FINDINGS);
  const read = `${counted(matches, "match", "matches")} and ${counted(events, "event")}`;
  if (!findings.length)
    return fill(outcome, notice("good", `No finding in ${read}. Open, and so unsigned: ${number(open)}.`));
  const listed = table(findings, {
    Match: ({ match }) => match && matchLink(match),
    "#Event": ({ seq }) => seq,
    Finding: ({ code }) => humane(code),
    Reason: ({ reason }) => reason,
  });
  return fill(
    outcome,
    notice("bad", `${counted(findings.length, "finding")} in ${read}.`, start && " The audit stopped there."),
    listed,
  );
}
