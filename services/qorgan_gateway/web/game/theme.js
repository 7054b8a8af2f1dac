import { device } from "../common/storage.js";
import { telegram } from "./telegram.js";

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", applyTheme);

/** @returns {string} "auto", "light" or "dark" */
export function chosenTheme() {
  return device.get("theme") ?? "auto";
}

/** @param {string} theme */
export function chooseTheme(theme) {
  device.set("theme", theme);
  applyTheme();
}

export function applyTheme() {
  const around = telegram?.colorScheme ?? (systemDark.matches ? "dark" : "light");
  const root = document.documentElement;
  root.dataset.theme = chosenTheme() === "auto" ? around : chosenTheme();
  const ground = getComputedStyle(root).getPropertyValue("--ground");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", ground);
  if (!telegram?.isVersionAtLeast("6.9")) return;
  telegram.setHeaderColor(ground);
  telegram.setBackgroundColor(ground);
}
