import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { humane, moment } from "../format.js";
import { field, input, search } from "../forms.js";
import { pagedTable } from "../table.js";
import { card, later, link, page } from "../ui.js";

/** @typedef {{at: string, operator: string, action: string, target: string, reason: string}} Action */

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** @param {Action} done */
function targetOf({ action, target }) {
  if (!ID.test(target)) return target;
  return link(`/${/void|report/.test(action) ? "matches" : "players"}/${target}`, h("code", {}, target));
}

/** @type {import("../desk.js").Page} */
export function actions({ operator, target }) {
  /** @returns {Promise<{rows: Action[], next: unknown}>} */
  async function load(/** @type {number} */ before) {
    const { actions: rows, next } = await api.get("/admin/actions", { operator, target, before });
    return { rows, next };
  }
  const filters = search("/actions", [
    field("Operator", input("operator", { value: operator, maxlength: 200 })),
    field(
      "Target",
      input("target", { value: target, maxlength: 200, placeholder: "A match's or a player's id" }),
      "wide",
    ),
  ]);
  const record = later(() =>
    pagedTable(
      load,
      {
        "When (UTC)": ({ at }) => moment(at),
        Operator: (done) => done.operator,
        Action: ({ action }) => humane(action),
        Target: targetOf,
        Reason: ({ reason }) => reason,
      },
      "No action was found.",
    ),
  );
  return page(
    "Operators' actions",
    { about: "Who did what and why, here or on the command line. Newest first." },
    card(filters),
    card(record),
  );
}
