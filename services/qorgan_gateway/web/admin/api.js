/** The HTTP API, as an operator. A failure is an Error whose message is the server's own explanation. */

// The preview of a large void may take a minute, and reverting an import two.
const PATIENCE_MILLISECONDS = 180_000;

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * A path with its query, less the empty values.
 * @param {string} path
 * @param {Query} query
 */
export function address(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, token?: string, signal?: AbortSignal | null}} options
 * @returns {Promise<Response>}
 */
async function send(method, path, { body, token = api.token, signal = AbortSignal.timeout(PATIENCE_MILLISECONDS) }) {
  const headers = { Authorization: `Bearer ${token}`, ...(body && { "Content-Type": "application/json" }) };
  const response = await fetch(`/api/v1${path}`, { method, headers, signal, body: body && JSON.stringify(body) }).catch(
    () => null,
  );
  if (!response) throw new Error("The server did not answer. Check your connection and try again.");
  if (response.ok) return response;
  // A proxy's own error page is not JSON.
  const problem = await response.json().catch(() => ({}));
  const shutOut = response.status === 401 || ["forbidden", "banned"].includes(problem.code);
  if (shutOut && token === api.token) api.onShutOut();
  if (problem.code === "unavailable" && method === "GET") throw new Error("The service behind this did not answer.");
  throw new Error(problem.detail ?? `The server answered ${response.status}.`, {
    cause: shutOut ? "shut_out" : problem.code,
  });
}

/**
 * @param {string} method
 * @returns {(path: string, body: object) => Promise<any>}
 */
function writer(method) {
  return async (path, body) => (await send(method, path, { body })).json();
}

export const api = {
  token: "",
  onShutOut() {},
  /** @type {(path: string, query?: Query, token?: string) => Promise<any>} */
  get: async (path, query, token) => (await send("GET", address(path, query), { token })).json(),
  post: writer("POST"),
  put: writer("PUT"),
  patch: writer("PATCH"),
};

/**
 * A plain link cannot carry the token, so the file is fetched and then handed to the browser.
 * @param {string} name
 * @param {string} path
 * @param {Query} [query]
 */
export async function download(name, path, query) {
  const file = await (await send("GET", address(path, query), { signal: null })).blob();
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MILLISECONDS);
}
