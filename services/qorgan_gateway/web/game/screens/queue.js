import { fill, h } from "../../common/dom.js";
import { Problem, api } from "../api.js";
import { every, minutesAndSeconds } from "../clock.js";
import { t } from "../language.js";
import { back, go, present } from "../router.js";
import { me } from "../session.js";
import { signInOffer } from "../sign-in.js";
import { listen } from "../socket.js";
import { button, explain, notice } from "../ui.js";

const RENEW_MILLISECONDS = 2000;
const LONG_WAIT_SECONDS = 20;

/** @type {import("../router.js").Screen} */
export async function queueScreen(signal) {
  if (!me?.registered) return notice(t.modes.rated, await signInOffer(), button(t.back, back));
  const began = performance.now();
  const waited = h("p", { class: "score", role: "timer" });
  const status = h("p", { class: "soft", role: "status" }, t.keepPageOpen);
  const refused = new AbortController();
  const waiting = AbortSignal.any([signal, refused.signal]);
  let renewal = Promise.resolve();

  /** A renewal also confirms a pairing, which a hidden page must not do: no clock starts on an absent player. */
  async function renew() {
    if (document.hidden || waiting.aborted) return;
    try {
      /** @type {import("../types.js").QueueState} */
      const { match, state, waited_seconds } = await api.put("/queue");
      if (match) return go(`/match/${match}`, { replace: !signal.aborted });
      const hint = waited_seconds > LONG_WAIT_SECONDS ? t.fewPlayers : t.keepPageOpen;
      const text = state === "paired" ? t.opponentFound : hint;
      if (status.textContent !== text) fill(status, text);
    } catch (error) {
      if (signal.aborted || (error instanceof Problem && error.passing)) return;
      refused.abort();
      present(notice(explain(error), button(t.back, back)));
    }
  }

  /** One at a time, so that leaving cannot be overtaken by a renewal. */
  const renewInTurn = () => (renewal = renewal.then(renew));
  every(RENEW_MILLISECONDS, waiting, renewInTurn);
  every(1000, waiting, () => fill(waited, minutesAndSeconds(Math.round((performance.now() - began) / 1000))));
  listen(({ type }) => (type === "paired" || type === "match_ready") && renewInTurn(), waiting);
  signal.addEventListener("abort", async () => {
    if (location.pathname.startsWith("/match/")) return;
    await renewal;
    // If this fails the ticket expires by itself. If it lost a race with a pairing, the match has begun.
    const left = await api.delete("/queue").catch(() => null);
    if (left?.match) go(`/match/${left.match}`);
  });

  const screen = notice(t.searching, waited, status, button(t.cancel, back));
  screen.querySelector(".rosette")?.classList.add("turning");
  return screen;
}
