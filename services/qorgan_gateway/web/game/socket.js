/** The one socket, which keeps itself connected. Listeners also hear "connected" and "disconnected". */

import { setClock } from "./clock.js";

/** @import { Frame } from "./types.js" */

const PING_EVERY = 15_000;
const PONG_WITHIN = 5_000;
const LONGEST_RETRY = 5_000;
const TOO_MANY_RETRY = 30_000;
const CLOSE_UNAUTHORIZED = 4401;
const CLOSE_BANNED = 4403;
const CLOSE_TOO_MANY = 4429;

/** @type {Set<(frame: Frame) => void>} */
const listeners = new Set();
/** @type {WebSocket | null} */
let socket = null;
let token = "";
let greeted = false;
let failures = 0;
let pingedAt = 0;
/** Whichever comes next: a ping, giving up on its pong, or a new attempt. */
let timer = 0;

/**
 * @param {(frame: Frame) => void} listener
 * @param {AbortSignal} [signal]
 */
export function listen(listener, signal) {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

export function isConnected() {
  return greeted;
}

/** @param {string} newToken empty to stay disconnected */
export function connectAs(newToken) {
  token = newToken;
  open();
}

/**
 * While the socket is down the frame is dropped: senders repeat what matters on "connected".
 * @param {object} frame
 */
export function send(frame) {
  if (greeted) socket?.send(JSON.stringify(frame));
}

/** A dead link can look open for minutes. Only an answer shows that it works. */
export function probe() {
  if (greeted && !pingedAt) ping();
}

function open() {
  close();
  if (!token) return;
  const opening = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/v1/ws`));
  after(2 * PONG_WITHIN, lose);
  opening.onopen = () => {
    opening.send(JSON.stringify({ type: "hello", token }));
    opening.send(JSON.stringify(visibility()));
    ping();
  };
  opening.onmessage = ({ data }) => receive(JSON.parse(data));
  opening.onclose = ({ code }) => {
    if (code !== CLOSE_UNAUTHORIZED && code !== CLOSE_BANNED) return lose(code);
    connectAs("");
    tell({ type: "turned_away", code: code === CLOSE_BANNED ? "banned" : "unauthorized" });
  };
}

function close() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = null;
  greeted = false;
}

function lose(code = 0) {
  close();
  // Jitter keeps everyone whom a restart cut off from coming back at the same instant.
  const wait = code === CLOSE_TOO_MANY ? TOO_MANY_RETRY : Math.min(LONGEST_RETRY, 400 * 2 ** failures++);
  after(wait * (0.5 + Math.random() / 2), open);
  tell({ type: "disconnected" });
}

function ping() {
  pingedAt = performance.now();
  socket?.send(JSON.stringify({ type: "ping" }));
  after(PONG_WITHIN, lose);
}

/** @param {Frame} frame */
function receive(frame) {
  if (frame.type !== "pong") return tell(frame);
  // The first pong waits for the token to be looked up, so its round trip says nothing about the link.
  setClock(frame.now, greeted ? performance.now() - pingedAt : 0);
  pingedAt = failures = 0;
  after(PING_EVERY, ping);
  if (greeted) return;
  greeted = true;
  tell({ type: "connected" });
}

/** @param {Frame} frame */
function tell(frame) {
  for (const listener of [...listeners]) listener(frame);
}

/**
 * @param {number} milliseconds
 * @param {() => void} action
 */
function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function visibility() {
  return { type: "visibility", visible: !document.hidden };
}

addEventListener("offline", () => socket && lose());
addEventListener("online", () => greeted || open());
document.addEventListener("visibilitychange", () => {
  send(visibility());
  if (document.hidden) return;
  if (socket) probe();
  else open();
});
