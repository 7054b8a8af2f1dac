/** Voiding one match or a window of them: first the preview, then the reason. */

import { h } from "../common/dom.js";
import { api } from "./api.js";
import { counted, number, signed } from "./format.js";
import { ask, reasonField } from "./forms.js";
import { table } from "./table.js";
import { notice, soft } from "./ui.js";

/** @import { Player, RatingMove } from "./types.js" */
/**
 * @typedef {{later_matches: number, players: number, moves: (RatingMove & {player: Player,
 *   played: boolean})[]}} Effect
 */
/** @typedef {{matches: string[], ratings: Effect | null, failed: {detail: string}[]}} Voiding */

/** @param {RatingMove} move */
export const ratingChange = ({ change }) =>
  h("strong", { class: change !== 0 && (change < 0 ? "down" : "up") }, signed(change));

/** @param {Effect | null} effect */
function preview(effect) {
  if (!effect)
    return [
      notice("warn", "The rating service did not answer, so there is no preview. It applies the void when it is back."),
    ];
  if (!effect.players) return [h("p", {}, "No rating will move.")];
  const later = counted(effect.later_matches, "later match", "later matches");
  return [
    h("p", {}, `${counted(effect.players, "rating")} will move, and ${later} will be rated again.`),
    table(effect.moves, {
      Player: ({ player }) => h("bdi", {}, player.name),
      Why: ({ played }) => (played ? "Played in it" : "Later opponent"),
      "#Now": ({ before }) => number(before.value),
      "#After": ({ after }) => number(after.value),
      "#Change": ratingChange,
    }),
    effect.players > effect.moves.length && soft(`Only ${effect.moves.length} are listed.`),
  ];
}

/**
 * A window that has not ended yet gains matches while its preview is being read.
 * @type {(path: string, window: object, previewed: string[]) => Promise<void>}
 */
async function checkNoneJoined(path, window, previewed) {
  /** @type {Voiding} */
  const { matches } = await api.post(path, { ...window, dry_run: true });
  const seen = new Set(previewed);
  if (matches.some((match) => !seen.has(match)))
    throw new Error("More matches have joined this window since the preview. Cancel, and preview it again.");
}

/**
 * @param {string} path
 * @param {object} [window] which matches, if the path names none
 */
export async function offerVoid(path, window) {
  /** @type {Voiding} */
  const { matches, ratings } = await api.post(path, { ...window, dry_run: true });
  if (!matches.length) throw new Error("There is no match to void in that window.");
  const these = window ? counted(matches.length, "match", "matches") : "this match";
  ask({
    title: `Void ${these}?`,
    fields: [
      ...preview(ratings),
      notice("warn", "A void cannot be undone. The players will see your name and the reason."),
      reasonField(),
    ],
    verb: `Void ${these}`,
    danger: true,
    async act(reason) {
      if (window) await checkNoneJoined(path, window, matches);
      /** @type {Voiding} */
      const { matches: voided, failed } = await api.post(path, { ...window, reason });
      const done = `Voided ${counted(voided.length, "match", "matches")}.`;
      if (failed.length)
        throw new Error(`${done} ${number(failed.length)} failed: ${failed[0].detail} Send it again for those.`);
      return done;
    },
  });
}
