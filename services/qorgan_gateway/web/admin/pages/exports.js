import { h } from "../../common/dom.js";
import { download } from "../api.js";
import { utc } from "../format.js";
import { field, form, select, timeInput, valuesOf } from "../forms.js";
import { page, panel, soft } from "../ui.js";

/** @type {import("../desk.js").Page} */
export function exports() {
  const fields = [
    field("Data", select("dataset", { matches: "Matches", rating_changes: "Rating changes" })),
    field("Format", select("format", { csv: "CSV", ndjson: "NDJSON" })),
    field("From (UTC)", timeInput("since")),
    field("Before (UTC)", timeInput("until")),
  ];
  function save(/** @type {FormData} */ data) {
    const { dataset, format, since, until } = valuesOf(data);
    return download(`${dataset}.${format}`, `/admin/exports/${dataset}`, {
      format,
      since: utc(since),
      until: utc(until),
    });
  }
  return page(
    "Exports",
    { about: "For spreadsheets and dashboards. One match's sealed file is on that match's page." },
    panel(
      "Download",
      {},
      soft("Oldest first. Leave the times empty for everything."),
      form(fields, "Download", save, { kind: "inline" }),
    ),
    h(
      "div",
      { class: "columns" },
      panel(
        "Grafana or Metabase",
        {},
        soft("Make a read-only role for the SQL views:"),
        h("pre", {}, "qorgan analytics reader add NAME"),
      ),
      panel(
        "Live feed",
        {},
        soft("Results and rating changes, resumed from a cursor with no gaps:"),
        h("pre", {}, "GET /api/v1/admin/feed?cursor=now&wait=10"),
      ),
    ),
  );
}
