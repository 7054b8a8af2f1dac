import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { t } from "../language.js";
import { choice, field, form, sheet, toast } from "../ui.js";

/** @param {string} match */
export function showReportForm(match) {
  /** @param {Record<string, string>} report */
  async function send(report) {
    await api.post(`/matches/${match}/reports`, report);
    dialog.close();
    toast(t.reportSent);
  }

  const note = field(t.whatHappened, h("textarea", { name: "note", rows: 3, maxlength: 1000 }));
  const dialog = sheet(
    t.reportMatch,
    form(t.send, send, choice(t.reason, "reason", t.reportReasons, "other"), note),
  );
}
