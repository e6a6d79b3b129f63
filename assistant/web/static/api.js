// Requests to the table. The token, if there is one, travels in the page's own address.
const token = new URLSearchParams(location.search).get("token");
const RETRIES = 3;

// crypto.randomUUID is withheld on plain HTTP.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function url(path, query = {}) {
  const given = Object.entries({ ...query, token }).filter(([, value]) => value != null);
  return `/api/${path}?${new URLSearchParams(given)}`;
}

async function request(address, options) {
  const response = await fetch(address, options);
  if (response.ok) return response.status === 204 ? null : response.json();
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Error(problem.detail);
}

export const get = (path, query) => request(url(path, query));
export const post = (path, query, body) => request(url(path, query), { method: "POST", body });

/** A sentence that is lost on the way is sent again under the same id, so it is ruled once. */
export async function say(saying) {
  const body = JSON.stringify({ ...saying, request_id: newId() });
  for (let attempt = 1; ; attempt++) {
    try {
      return await request(url("say"), { method: "POST", headers: { "Content-Type": "application/json" }, body });
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      if (attempt === RETRIES) throw new Error("The table cannot be reached. Check the history before you try again.");
      await new Promise((resolve) => setTimeout(resolve, 500 * attempt));
    }
  }
}
