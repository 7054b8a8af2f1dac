import { fill, h } from "../../common/dom.js";
import { api } from "../api.js";
import { END_REASONS, MODES, moment, utc } from "../format.js";
import { field, input, search, select, timeInput } from "../forms.js";
import { pagedTable, table } from "../table.js";
import { badge, card, later, link, matchLink, notice, page, playerLink } from "../ui.js";

/** @import { FoundMatch } from "../types.js" */

/** @type {(match: FoundMatch, seat: number) => HTMLElement} */
const seated = ({ players, result }, seat) =>
  h("span", { class: "row tight" }, playerLink(players[seat]), result?.winner === seat && badge("good", "Won"));

/** @param {FoundMatch} match */
function ending({ voided, result }) {
  if (voided) return badge("bad", "Voided");
  return result ? `${END_REASONS[result.reason]}${result.winner === null ? ", a draw" : ""}` : badge("warn", "In play");
}

/** @param {import("../api.js").Query} conditions */
export async function matchList(conditions) {
  const warned = h("div", { class: "problem" });
  /** @returns {Promise<{rows: FoundMatch[], next: unknown}>} */
  async function load(/** @type {string} */ cursor) {
    const { matches: rows, next, warning } = await api.get("/admin/matches", { ...conditions, cursor });
    fill(warned, warning && notice("warn", warning));
    return { rows, next };
  }
  const found = await pagedTable(
    load,
    {
      Match: ({ id }) => matchLink(id),
      "When (UTC)": ({ started_at, ended_at }) => moment(ended_at ?? started_at),
      Mode: ({ mode }) => MODES[mode],
      "Moved first": (match) => seated(match, 0),
      "Moved second": (match) => seated(match, 1),
      "#Score": ({ score }) => score?.join(":"),
      Ending: ending,
    },
    "No match was found.",
  );
  return [warned, found];
}

/**
 * The same search, for each of the players whom a name could mean.
 * @param {Record<string, string>} query
 */
async function whichPlayer(query) {
  /** @type {{players: import("../types.js").Account[]}} */
  const { players } = await api.get("/admin/players", { q: query.player });
  const choices = table(players, {
    Name: ({ id, name }) => link("/matches", h("bdi", {}, name), { ...query, player: id }),
    "Joined (UTC)": ({ created_at }) => moment(created_at),
    Id: ({ id }) => h("code", {}, id),
  });
  return [notice("plain", "Several players fit. Choose one, or type more of the name."), choices];
}

/** @type {import("../desk.js").Page} */
export function matches(query) {
  const { match, player, word, mode, since, until } = query;
  const filters = search("/matches", [
    field("Id or link", input("match", { value: match, maxlength: 500 }), "wide"),
    field("Player", input("player", { value: player, maxlength: 200, placeholder: "Name, id or link" }), "wide"),
    field("Word played", input("word", { value: word, maxlength: 64, lang: "kk" }), "wide"),
    field("Mode", select("mode", { "": "Any", ...MODES }, mode)),
    field("From (UTC)", timeInput("since", { value: since })),
    field("Before (UTC)", timeInput("until", { value: until })),
  ]);
  const found = later(() =>
    matchList({ match, player, word, mode, since: utc(since), until: utc(until) }).catch((error) => {
      if (error.cause === "ambiguous_player") return whichPlayer(query);
      throw error;
    }),
  );
  return page(
    "Matches",
    { about: "Those in play, then the latest to end. Open one to replay, audit, export or void it." },
    card(filters),
    card(found),
  );
}
