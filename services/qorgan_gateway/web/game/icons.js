import { svg } from "../common/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  erase: "M20 12H5m6-6-6 6 6 6",
  close: "M6 6l12 12M18 6 6 18",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H10",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5m10-5h4c0 4-2 5-4 5m-5 4v5m-4 0h8",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 4v5l3 2",
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c1-7 15-7 16 0",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M14 4v6m-4 4v6",
  friend: "M3 20v-7c3-2 6-7 9-7s6 5 9 7v7zm7 0v-6h4v6M12 6V3",
  fortress: "M4 20V5h3.5v3H10V5h4v3h2.5V5H20v15zm6 0v-4a2 2 0 0 1 4 0v4",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
}
