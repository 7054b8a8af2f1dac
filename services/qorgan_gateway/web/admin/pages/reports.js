import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { humane, moment } from "../format.js";
import { ask, reasonField } from "../forms.js";
import { pagedTable } from "../table.js";
import { badge, button, card, link, page, playerLink, tabs } from "../ui.js";

/** @import { Report } from "../types.js" */

const STATUSES = { open: "Open", upheld: "Upheld", dismissed: "Dismissed" };

/** @param {Report} report */
export const reportReason = ({ reason }) =>
  ({ word_refused: "My word was refused", moved_in_time: "I moved in time" })[reason] ?? humane(reason);

/**
 * How a report was decided, or the buttons that decide it.
 * @param {Report} report
 */
export function decision({ id, status, resolved_by, resolution }) {
  if (status !== "open")
    return h(
      "span",
      {},
      badge(status === "upheld" ? "good" : "plain", humane(status)),
      ` by ${resolved_by}: ${resolution}`,
    );
  /** @type {(verb: string, to: string, effect: string) => HTMLElement} */
  function choice(verb, to, effect) {
    const act = (/** @type {string} */ reason) =>
      api.post(`/admin/reports/${id}/resolve`, { status: to, reason }).then(() => `Report ${id} is ${to}.`);
    return button(
      `${verb}…`,
      () => ask({ title: `${verb} report ${id}?`, fields: [h("p", {}, effect), reasonField()], verb, act }),
      "small",
    );
  }
  const uphold = choice("Uphold", "upheld", "It leaves the queue. The match stands unless you also void it.");
  return h(
    "span",
    { class: "row tight unbroken" },
    uphold,
    choice("Dismiss", "dismissed", "It leaves the queue, and the match stands."),
  );
}

/** @type {import("../desk.js").Page} */
export async function reports({ status = "open" }) {
  /** @returns {Promise<{rows: Report[], next: unknown}>} */
  async function load(/** @type {number} */ after) {
    const { reports: rows, next } = await api.get("/admin/reports", { status, after });
    return { rows, next };
  }
  const queue = await pagedTable(
    load,
    {
      "#No.": ({ id }) => id,
      Complaint: (report) => link(`/matches/${report.match}`, reportReason(report)),
      From: ({ player }) => playerLink(player),
      "Their note": ({ note }) => note,
      "Filed (UTC)": ({ at }) => moment(at),
      Decision: decision,
    },
    status === "open" ? "No report is waiting." : `No report has been ${status}.`,
  );
  const tools = tabs("Status", STATUSES, status, (choice) => `/reports?status=${choice}`);
  return page(
    "Reports",
    { about: "What players ask you to look at, oldest first. A complaint opens its match.", tools },
    card(queue),
  );
}
