import { fill, h } from "../../common/dom.js";
import { api } from "../api.js";
import { lineChart, outcomeBars } from "../charts.js";
import { MODES, counted, humane, moment, number, percent } from "../format.js";
import { ask, reasonField } from "../forms.js";
import { table } from "../table.js";
import { button, empty, facts, later, link, matchLink, page, panel, soft } from "../ui.js";
import { matchList } from "./matches.js";
import { marks } from "./players.js";

/**
 * @typedef {import("../types.js").Account & {aliases: string[], telegram_id: number | null, sessions: number,
 *   blocked_by: number,
 *   bans: {at: string, operator: string, banned: boolean, reason: string}[]}} Detail
 * @typedef {{words: number, best: number, rare: number, agreement: number | null}} Accuracy
 */

/** @type {import("../desk.js").Page} */
export async function player(_, asked) {
  /** @type {Detail} */
  const account = await api.get(`/admin/players/${encodeURIComponent(asked)}`);
  const { id, bans } = account;
  const details = facts({
    Kind: humane(account.kind),
    Joined: [moment(account.created_at), " UTC"],
    "Telegram id": account.telegram_id,
    Sessions: account.sessions,
    "Blocked by": counted(account.blocked_by, "player"),
    "Was the guest": account.aliases.length > 0 && account.aliases.map((alias) => h("p", {}, h("code", {}, alias))),
  });
  const banHistory = table(bans, {
    "When (UTC)": ({ at }) => moment(at),
    Action: ({ banned }) => (banned ? "Banned" : "Unbanned"),
    By: ({ operator }) => operator,
    Reason: ({ reason }) => reason,
  });
  return page(
    h("bdi", {}, account.name),
    {
      about: h("span", { class: "row" }, marks(account), h("code", {}, id)),
      tools: account.kind !== "bot" && banButton(account),
    },
    h(
      "div",
      { class: "grid" },
      panel("Account", {}, details),
      panel(
        "Rating",
        {},
        later(() => rating(id)),
      ),
      panel(
        "Record",
        {},
        later(() => record(id)),
      ),
    ),
    bans.length > 0 && panel("Bans", {}, banHistory),
    agreementPanel(id),
    panel(
      "Matches",
      { aside: link("/matches", "Filter them", { player: id }) },
      later(() => matchList({ player: id })),
    ),
  );
}

/** @param {Detail} account */
function banButton({ id, name, banned }) {
  const verb = banned ? "Unban" : "Ban";
  const effect = banned
    ? "They can play again at once."
    : "Their requests and sign-ins are refused at once. Their results stand unless you void them.";
  const act = (/** @type {string} */ reason) =>
    api
      .post(`/admin/players/${id}/${verb.toLowerCase()}`, { reason })
      .then(() => `${name} is ${banned ? "no longer " : ""}banned.`);
  return button(
    `${verb}…`,
    () => ask({ title: `${verb} ${name}?`, fields: [h("p", {}, effect), reasonField()], verb, danger: !banned, act }),
    banned ? "" : "risky",
  );
}

/** @param {string} id */
async function rating(id) {
  const [{ rating: now }, history] = await Promise.all([api.get(`/players/${id}`), api.get(`/players/${id}/ratings`)]);
  if (!now || !history.entries.length) return empty("No rated match has counted.");
  /** @type {{before: number, after: number}[]} */
  const changes = history.entries.toReversed();
  const about = ` ±${number(now.deviation)}, ${counted(now.games, "match", "matches")}${now.provisional ? ", provisional" : ""}`;
  return [
    soft(h("strong", { class: "figure" }, number(now.value)), about),
    lineChart(`The rating through its last ${counted(changes.length, "change")}`, [
      changes[0].before,
      ...changes.map(({ after }) => after),
    ]),
  ];
}

/** @param {string} id */
async function record(id) {
  const { total, modes, bots } = await api.get(`/players/${id}/record`);
  /** @type {[string, import("../types.js").Outcomes][]} */
  const rows = [
    ["All", total],
    [MODES.rated, modes.rated],
    [MODES.friendly, modes.friendly],
  ];
  for (const level of ["easy", "medium", "hard"]) rows.push([`${humane(level)} bot`, bots[level]]);
  return outcomeBars(rows);
}

/** @param {string} id */
function agreementPanel(id) {
  const outcome = h("div", { class: "later", role: "status" });
  async function measure() {
    /** @type {{total: Accuracy, matches: {match: string, accuracy: Accuracy}[], pending: string[]}} */
    const { total, matches, pending } = await api.get(`/admin/players/${id}/agreement`);
    const share = (/** @type {Accuracy} */ { agreement }) => (agreement === null ? "–" : percent(agreement));
    fill(
      outcome,
      total.words > 0 &&
        soft(
          h("strong", { class: "figure" }, share(total)),
          ` of ${counted(total.words, "word")} were as good as the engine's.`,
        ),
      pending.length > 0 && soft(`Still being reviewed: ${pending.length}. Measure again to count those.`),
      table(
        matches,
        {
          Match: ({ match }) => matchLink(match),
          "#Words": ({ accuracy }) => accuracy.words,
          "#As good as the engine's": ({ accuracy }) => accuracy.best,
          "#Rare words": ({ accuracy }) => accuracy.rare,
          "#Agreement": ({ accuracy }) => share(accuracy),
        },
        "No finished match has been reviewed.",
      ),
    );
  }
  const about = soft(
    "How often their words in the latest matches were the engine's choice. A signal for you to judge: it proves nothing by itself.",
  );
  return panel("Agreement with the engine", { aside: button("Measure", measure, "small") }, about, outcome);
}
