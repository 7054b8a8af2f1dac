/** The HTTP API. */

const PATIENCE_MILLISECONDS = 15_000;

export class Problem extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {string} code
   */
  constructor(status, code) {
    super(code);
    this.status = status;
    this.code = code;
  }

  /** Whether the same request may succeed in a moment. */
  get passing() {
    return ["offline", "unavailable", "rate_limited"].includes(this.code);
  }
}

/**
 * @param {string} method
 * @returns {(path: string, body?: object, token?: string) => Promise<any>}
 */
function request(method) {
  return async (path, body, token = api.token) => {
    const response = await fetch(`/api/v1${path}`, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MILLISECONDS),
    }).catch(() => null);
    if (!response) throw new Problem(0, "offline");
    if (response.status === 204) return null;
    // A proxy's own error page is not JSON.
    const answer = await response.json().catch(() => undefined);
    if (!response.ok || answer === undefined)
      throw new Problem(response.status, answer?.code ?? "unavailable");
    return answer;
  };
}

export const api = {
  token: "",
  get: request("GET"),
  post: request("POST"),
  put: request("PUT"),
  patch: request("PATCH"),
  delete: request("DELETE"),
};
