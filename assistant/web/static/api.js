// Requests to the table. The token, if there is one, travels in the page's own address.
/** @import { Reply } from "./types.js" */
/** @typedef {Record<string, unknown>} Query */

export const token = new URLSearchParams(location.search).get("token");
const TRIES = 3;
const PAUSE_MS = 400;
const UNREACHABLE = "The table cannot be reached. Try again: it will not count twice.";

// crypto.randomUUID is withheld on plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Whether a request got no answer at all, as fetch reports it.
 * @param {unknown} error
 */
export const isLost = (error) => error instanceof TypeError;

/** @param {unknown} error */
export const explain = (error) => (isLost(error) ? UNREACHABLE : /** @type {Error} */ (error).message);

/** @type {(path: string, query?: Query) => string} */
export function url(path, query = {}) {
  const given = Object.entries({ ...query, token }).filter(([, value]) => value != null);
  return `/api/${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @type {(address: string, options?: RequestInit) => Promise<any>} */
async function request(address, options) {
  const response = await fetch(address, options);
  if (response.ok) return response.status === 204 ? null : response.json();
  if (response.status === 401) location.reload(); // the table has restarted, and its door says what to do
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(problem.detail);
}

/** @type {(path: string, query?: Query) => Promise<any>} */
export const get = (path, query) => request(url(path, query));

/** @type {(path: string, query?: Query, body?: BodyInit) => Promise<any>} */
export const post = (path, query, body) => request(url(path, query), { method: "POST", body });

/**
 * For a request with an id, by which the table knows a repeat. One that is lost on the way is sent again.
 * @type {(path: string, query: Query, body: BodyInit, headers?: HeadersInit) => Promise<any>}
 */
export async function insist(path, query, body, headers) {
  for (let tries = 1; ; tries++) {
    try {
      return await request(url(path, query), { method: "POST", headers, body });
    } catch (error) {
      if (!isLost(error) || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * tries));
    }
  }
}

/** The last sentence, if it got no answer. It may have been ruled all the same, so it keeps its id. */
let unanswered = { text: "", id: "" };

/**
 * @param {{text: string} & Query} saying
 * @returns {Promise<Reply>}
 */
export async function say(saying) {
  const id = unanswered.text === saying.text ? unanswered.id : newId();
  const body = JSON.stringify({ ...saying, request_id: id });
  unanswered = { text: "", id: "" };
  try {
    return await insist("say", {}, body, { "Content-Type": "application/json" });
  } catch (error) {
    if (isLost(error)) unanswered = { text: saying.text, id };
    throw error;
  }
}
