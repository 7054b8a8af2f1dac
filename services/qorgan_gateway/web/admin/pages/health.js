import { h } from "../../common/dom.js";
import { api } from "../api.js";
import { counted, duration, moment, number } from "../format.js";
import { ask, reasonField } from "../forms.js";
import { table } from "../table.js";
import { badge, button, later, page, panel, refresh, soft } from "../ui.js";

/**
 * @typedef {{replicas: {service: string, replica: string, ready: boolean, uptime_seconds: number}[], down: string[],
 *   consumers: {consumer: string, feed: string, position: number, lag: number, set_aside: number}[]}} Health
 * @typedef {{consumer: string, position: number, at: string, error: string, retrying: boolean, payload: string}} Item
 */

const EVERY_SECONDS = 5;

/** @type {import("../desk.js").Page} */
export function health() {
  const switches = h("div", { class: "columns" }, later(clocks), later(drain));
  const about = `Services and consumers are checked every ${EVERY_SECONDS} s.`;
  return page(
    "Health",
    { about, tools: button("Refresh", refresh) },
    later(services, EVERY_SECONDS),
    switches,
    later(setAside),
  );
}

async function services() {
  /** @type {Health} */
  const { replicas, down, consumers } = await api.get("/admin/health");
  const names = [...new Set([...replicas.map(({ service }) => service), ...down])].sort();
  const tiles = names.map((name) => {
    const own = replicas.filter(({ service }) => service === name);
    const lines = own.map(({ replica, ready, uptime_seconds }) =>
      h("small", { title: replica }, ready ? `Up ${duration(uptime_seconds)}` : "Not ready"),
    );
    return h(
      "li",
      {},
      h("strong", {}, name),
      down.includes(name) ? badge("bad", "Down") : badge("good", "Ready"),
      lines,
    );
  });
  const lags = table(consumers, {
    Consumer: ({ consumer }) => consumer,
    Feed: ({ feed }) => h("code", {}, feed),
    "#Position": ({ position }) => number(position),
    "#Lag": ({ lag }) => (lag ? badge("warn", number(lag)) : 0),
    "#Set aside": ({ set_aside }) => (set_aside ? badge("bad", number(set_aside)) : 0),
  });
  const verdict = down.length ? badge("bad", `${down.length} down`) : counted(replicas.length, "replica");
  const tileList = h("ul", { class: "services" }, tiles);
  return h(
    "div",
    { class: "columns" },
    panel("Services", { aside: verdict }, tileList),
    panel("Consumers", { aside: "lag is in feed items" }, lags),
  );
}

/** @type {(verb: string, effect: string, done: string, send: (reason: string) => Promise<unknown>) => HTMLElement} */
function switchButton(verb, effect, done, send) {
  const fields = () => [h("p", {}, effect), reasonField("Reason, for the record (optional)", false)];
  const act = (/** @type {string} */ reason) => send(reason).then(() => done);
  return h(
    "div",
    { class: "row" },
    button(`${verb}…`, () => ask({ title: `${verb}?`, fields: fields(), verb, act })),
  );
}

async function clocks() {
  /** @type {{paused: boolean, last_ok: string, running: number, outages: {began: string, ended: string}[]}} */
  const { paused, last_ok, running, outages } = await api.get("/admin/clocks");
  const send = (/** @type {string} */ reason) => api.post(`/admin/clocks/${paused ? "resume" : "pause"}`, { reason });
  const past = table(outages, {
    "Began (UTC)": ({ began }) => moment(began),
    "#Lasted": ({ began, ended }) => duration((Date.parse(ended) - Date.parse(began)) / 1000),
  });
  return panel(
    "Clocks",
    { aside: paused ? badge("warn", "Paused") : badge("good", "Running") },
    soft(
      `Open timed matches: ${number(running)}. `,
      paused ? ["No turn has run out since ", moment(last_ok), " UTC."] : "Pause when players cannot reach the server.",
    ),
    outages.length > 0 && h("details", {}, h("summary", {}, "Latest outages and pauses"), past),
    paused
      ? switchButton(
          "Resume the clocks",
          "Each running turn gets back the time that it had.",
          "The clocks run again.",
          send,
        )
      : switchButton(
          "Pause the clocks",
          "No turn will run out until you resume them. Play goes on.",
          "The clocks are paused.",
          send,
        ),
  );
}

async function drain() {
  const { draining, operator, reason, since, timed_matches, untimed_matches } = await api.get("/admin/drain");
  const send = (/** @type {string} */ why) => api.put("/admin/drain", { draining: !draining, reason: why });
  return panel(
    "New matches",
    { aside: draining ? badge("warn", "Draining") : badge("good", "Allowed") },
    soft(
      `Still open: ${number(timed_matches)} timed, ${number(untimed_matches)} untimed. Maintenance need only wait for the timed.`,
    ),
    draining && soft(`Stopped by ${operator} at `, moment(since), " UTC. ", reason),
    draining
      ? switchButton("End the drain", "Players can start matches again.", "New matches are allowed.", send)
      : switchButton(
          "Drain",
          "No new match will start. Running ones go on to their end.",
          "New matches are stopped.",
          send,
        ),
  );
}

/** @type {(label: string, consumer: string, position?: number) => HTMLElement} */
function retryButton(label, consumer, position) {
  async function act(/** @type {string} */ reason) {
    const { items } = await api.post("/admin/set-aside/retry", { consumer, position, reason });
    return `${counted(items, "item")} will be tried again.`;
  }
  const fields = () => [
    h("p", {}, "An item that fails again is set aside again."),
    reasonField("Reason, for the record (optional)", false),
  ];
  return button(`${label}…`, () => ask({ title: `${label}?`, fields: fields(), verb: "Retry", act }), "small");
}

async function setAside() {
  /** @type {{items: Item[], total: number}} */
  const { items, total } = await api.get("/admin/set-aside");
  const retries = [...new Set(items.map(({ consumer }) => consumer))].map((consumer) =>
    retryButton(`Retry all of ${consumer}`, consumer),
  );
  const listed = table(
    items,
    {
      Item: ({ consumer, position }) => h("code", {}, `${consumer}/${position}`),
      "When (UTC)": ({ at }) => moment(at),
      Error: ({ error, payload }) => h("details", {}, h("summary", {}, error), h("pre", {}, payload)),
      _Retry: ({ retrying, consumer, position }) =>
        retrying ? badge("warn", "Retrying") : retryButton("Retry", consumer, position),
    },
    "Nothing is set aside. An item that a consumer cannot apply would wait here, while the rest go on.",
  );
  return panel(
    "Set-aside items",
    { aside: retries },
    listed,
    total > items.length && soft(`The first ${items.length} of ${number(total)}.`),
  );
}
