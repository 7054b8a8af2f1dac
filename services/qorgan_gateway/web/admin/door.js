/** What everyone but an operator sees. */

import { h } from "../common/dom.js";
import { field, form, input } from "./forms.js";
import { telegramSession } from "./session.js";
import { brand, button, notice } from "./ui.js";

/**
 * @param {(token: string) => Promise<void>} enter
 * @param {string} [refusal] why the last attempt failed
 */
export function door(enter, refusal) {
  document.title = "Sign in · Qorgan console";
  const telegram = telegramSession();
  const token = input("token", { type: "password", required: true, autocomplete: "off" });
  return h(
    "main",
    { class: "door" },
    brand(),
    h("h1", {}, "For operators only"),
    refusal && notice("bad", refusal),
    h("p", {}, "Run this where Qorgan is installed, and open the link that it prints:"),
    h("pre", {}, "qorgan operator add NAME"),
    form([field("Or paste the token or the link", token)], "Sign in", () =>
      enter(token.value.trim().replace(/^.*#token=/, "")),
    ),
    h("h2", {}, "With Telegram"),
    h(
      "p",
      { class: "soft" },
      "An account is let in once it has been named with ",
      h("code", { class: "unbroken" }, "--telegram-id"),
      ".",
    ),
    telegram
      ? button(["Continue as ", h("bdi", {}, telegram.account.name)], () => enter(telegram.token))
      : h(
          "p",
          { class: "soft" },
          h("a", { href: "/settings" }, "Sign in to the game"),
          " in this browser, then come back here.",
        ),
  );
}
