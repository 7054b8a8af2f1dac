import { pause } from "../clock.js";
import { LiveMatch } from "../match/live.js";
import { playView } from "../match/play.js";
import { replayView } from "../match/replay.js";
import { present } from "../router.js";
import { ensureSignedIn } from "../session.js";

/** Long enough to see the last word's cells turn over. */
const LAST_LOOK_MILLISECONDS = 1200;

/** @type {import("../router.js").Screen} */
export async function matchScreen(signal, id) {
  const live = await LiveMatch.open(id, signal);
  // An onlooker needs a socket too, and a socket needs an account.
  if (!live.over) await ensureSignedIn();
  const playing = new AbortController();
  signal.addEventListener("abort", () => playing.abort());
  let view =
    live.seat === null || live.over
      ? replayView(live, playing.signal)
      : playView(live, live.seat, playing.signal);

  live.onEvent = async ({ type }) => {
    view.update(type);
    if (type !== "match_finished" && type !== "match_voided") return;
    if (live.position.result?.reason === "board_full") await pause(LAST_LOOK_MILLISECONDS);
    if (signal.aborted) return;
    playing.abort();
    for (const dialog of document.querySelectorAll("dialog"))
      if (!dialog.querySelector("form")) dialog.close();
    view = replayView(live, signal);
    present(view.element);
  };
  return view.element;
}
