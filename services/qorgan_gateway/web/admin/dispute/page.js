/** Everything about one match, on one screen. */

import { h, set } from "../../common/dom.js";
import { address, api, download } from "../api.js";
import { END_REASONS, MODES, counted, humane, moment, number } from "../format.js";
import { decision, reportReason } from "../pages/reports.js";
import { badge, button, explain, facts, link, notice, page, panel, soft } from "../ui.js";
import { offerVoid, ratingChange } from "../voiding.js";
import { lateMoves, refusedWords } from "./answers.js";
import { createStepper, seatName } from "./stepper.js";

/** @import { Audit, Replay, Report } from "../types.js" */

/** @type {import("../desk.js").Page} */
export async function dispute(query, id) {
  const path = `/admin/matches/${encodeURIComponent(id)}`;
  // The replay reads published tables, and so works while the service that keeps reports is down.
  const filing = api
    .get("/admin/reports", { match: id })
    .catch((error) => ({ reports: [], lack: `Reports are missing. ${explain(error)}` }));
  /** @type {[Replay, {reports: Report[], lack?: string}]} */
  const [replay, { reports, lack }] = await Promise.all([api.get(`${path}/replay`), filing]);
  const stepper = createStepper(replay, keepInAddress);
  const [words, clock] = [refusedWords(replay), lateMoves(replay)];

  /** @param {number} index */
  function keepInAddress(index) {
    if (location.hash.startsWith(`#/matches/${id}`))
      history.replaceState(null, "", `#${address(`/matches/${id}`, { step: index + 1 })}`);
  }

  /** @type {(complaint: string, answer: import("./answers.js").Answer) => HTMLElement} */
  function answerPanel(complaint, { verdict, points }) {
    const lines = points.map(({ index, text }) => {
      const { seat, word, code } = replay.steps[index];
      const editable = word && ["unknown_word", "wrong_word_class"].includes(code ?? "");
      const look = editable && link(`/words/${encodeURIComponent(word)}`, "Open the word");
      return h(
        "li",
        {},
        button(`Step ${index + 1}`, () => stepper.show(index), "small"),
        h("p", {}, seatName(replay, seat), text, " ", look),
      );
    });
    return panel(
      complaint,
      { kind: "answer", aside: h("strong", {}, verdict) },
      lines.length > 0 && h("ul", {}, lines),
    );
  }

  const asked = parseInt(query.step);
  stepper.show(
    asked
      ? asked - 1
      : (disputedStep(replay, reports, { word_refused: words, moved_in_time: clock }) ?? replay.steps.length),
  );

  const [first, second] = replay.players.map(({ name }) => h("bdi", {}, name));
  const tools = [
    h("a", { class: "button", href: `/match/${replay.id}` }, "Players' view"),
    button("Export", () => download(`match-${replay.id}.json`, `${path}/export`)),
    !replay.voided && button("Void…", () => offerVoid(`${path}/void`), "risky"),
  ];
  const evidence = h(
    "div",
    {},
    replay.audit.finding && finding(replay.audit.finding),
    [...replay.warnings, lack].map((warning) => warning && notice("warn", warning)),
    reports.map(reportLine),
    h(
      "div",
      { class: "answers" },
      answerPanel("“My word was refused”", words),
      answerPanel("“I moved in time”", clock),
    ),
    stepper.timeline,
  );
  const body = h(
    "div",
    { class: "dispute" },
    h("div", {}, stepper.board, ratingPanel(replay), auditPanel(replay.audit)),
    evidence,
  );
  return set(page([first, h("span", { class: "soft" }, " v "), second], { about: summary(replay), tools }, body), {
    tabindex: -1,
    onkeydown: stepper.onKey,
  });
}

/**
 * The first step that bears on the oldest open report: one of the reporter's own, if there is any.
 * @param {Replay} replay
 * @param {Report[]} reports
 * @param {Record<string, import("./answers.js").Answer | undefined>} answers by a report's reason
 */
function disputedStep({ players, steps }, reports, answers) {
  const report = reports.find(({ status }) => status === "open");
  const seat = players.findIndex(({ id }) => id === report?.player.id);
  const points = answers[report?.reason ?? ""]?.points ?? [];
  return (points.find(({ index }) => steps[index].seat === seat) ?? points[0])?.index;
}

/** @param {Replay} replay */
function summary({ id, mode, bot, turn_seconds, result, voided, players, steps }) {
  const outcome =
    result &&
    `${result.winner === null ? "Draw" : `${players[result.winner].name} won`} · ${END_REASONS[result.reason]}`;
  return h(
    "span",
    { class: "row" },
    voided && badge("bad", "Voided"),
    outcome ? badge("plain", outcome) : !voided && badge("warn", "No result yet"),
    h("span", {}, `${MODES[mode]}${bot ? ` (${bot})` : ""}, ${turn_seconds ? `${turn_seconds} s a turn` : "untimed"}`),
    h("span", {}, moment(steps[0].at), " UTC"),
    h("code", {}, id),
  );
}

/** @param {Report} report */
function reportLine(report) {
  const said = h(
    "p",
    {},
    h("strong", {}, h("bdi", {}, report.player.name), ` reports: ${reportReason(report)}.`),
    " ",
    report.note && h("q", {}, report.note),
  );
  return set(notice(report.status === "open" ? "warn" : "plain", said, decision(report)), { "data-report": report.id });
}

/** @param {import("../types.js").Finding} found */
function finding({ seq, code, reason }) {
  return notice(
    "bad",
    h(
      "p",
      {},
      h("strong", {}, `The audit fails${seq === null ? "" : ` at event ${seq}`}: ${humane(code).toLowerCase()}. `),
      reason,
    ),
  );
}

/** @param {Replay} replay */
function ratingPanel(replay) {
  const { rating } = replay;
  if (!rating?.players) return panel("Rating effect", {}, soft(rating?.detail ?? "Not known, as the log is damaged."));
  const moves = rating.players.map((move, seat) =>
    h(
      "li",
      {},
      seatName(replay, seat),
      h("span", { class: "soft" }, `${number(move.before.value)} to ${number(move.after.value)}`),
      ratingChange(move),
    ),
  );
  return panel(
    "Rating effect",
    { aside: rating.recomputed && badge("plain", "Recomputed") },
    h("ul", { class: "moves" }, moves),
  );
}

/** @param {Audit} audit */
function auditPanel({ events, finding: found, hash, key, unchecked }) {
  if (found) return panel("Audit", { aside: badge("bad", "Fails") }, soft(found.reason));
  const seal = facts({ "Last hash": h("code", {}, hash), "Signed by": key && h("code", {}, key) });
  return panel(
    "Audit",
    { kind: "audit", aside: key ? badge("good", "Passes") : badge("warn", "Passes, unsigned") },
    h("details", {}, h("summary", {}, `${counted(events, "event")} checked`), seal),
    unchecked.map((sentence) => soft(sentence)),
  );
}
