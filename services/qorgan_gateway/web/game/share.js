import { h } from "../common/dom.js";
import { t } from "./language.js";
import { telegram } from "./telegram.js";
import { button, field, toast } from "./ui.js";

/**
 * A link, with every way that this device has of passing it on.
 * @param {string} url
 * @param {string} text
 */
export function shareBox(url, text) {
  const input = h("input", { readonly: true, value: url, onfocus: () => input.select() });

  async function copy() {
    input.select();
    // The clipboard API is denied to plain HTTP and to Telegram Web's frame.
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(url);
    toast(t.copied);
  }

  function send() {
    const query = `url=${encodeURIComponent(url)}&text=${encodeURIComponent(text)}`;
    if (telegram) telegram.openTelegramLink(`https://t.me/share/url?${query}`);
    // Closing the system's sheet rejects, and is no failure.
    else navigator.share({ url, text }).catch(() => {});
  }

  const canSend = Boolean(telegram) || "share" in navigator;
  const buttons = [
    button(t.copy, copy, canSend ? "" : "primary"),
    canSend && button(t.send, send, "primary"),
  ];
  return h("div", { class: "stack" }, field(t.link, input), h("div", { class: "pair" }, buttons));
}
