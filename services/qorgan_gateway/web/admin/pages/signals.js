import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { moment } from "../format.js";
import { table } from "../table.js";
import { card, matchLink, page, playerLink } from "../ui.js";

/**
 * @typedef {{players: import("../types.js").Player[], matches: number, quick_wins: number[], last_at: string,
 *   examples: string[]}} Pair
 */

/** @type {import("../desk.js").Page} */
export async function signals() {
  /** @type {{pairs: Pair[]}} */
  const { pairs } = await api.get("/admin/farming");
  const listed = table(
    pairs,
    {
      Player: ({ players }) => playerLink(players[0]),
      Opponent: ({ players }) => playerLink(players[1]),
      "#Rated matches": ({ matches }) => matches,
      "#Quick wins each": ({ quick_wins }) => quick_wins.join(" : "),
      "Latest (UTC)": ({ last_at }) => moment(last_at),
      Examples: ({ examples }) => h("span", { class: "row" }, examples.map(matchLink)),
    },
    "No pair stands out.",
  );
  const about =
    "Pairs whose rated matches in the last 30 days keep ending almost at once. A signal proves nothing: look at the matches.";
  return page("Farming signals", { about }, card(listed));
}
