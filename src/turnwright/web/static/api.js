// Talking to the server. A link's secret travels only in the Authorization header.

export const headers = {};

export class Refusal extends Error {
  constructor(status, { error, location = [] }) {
    super(error);
    Object.assign(this, { status, location });
  }
}

export async function request(method, path, body, signal) {
  const upload = body instanceof Blob;
  const response = await fetch(`api/${path}`, {
    method,
    signal,
    headers: { ...headers, "Content-Type": upload ? "application/toml" : "application/json" },
    body: upload ? body : JSON.stringify(body),
  }).catch(() => {
    throw new Refusal(0, { error: "The server cannot be reached just now." });
  });
  if (response.ok) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({ error: `The server failed (${response.status}).` })));
}

export const call = async (method, path, body) => (await request(method, path, body)).json();
export const text = async (path) => (await request("GET", path)).text();

/** What this browser remembers. */
export const memory = {
  get: (key) => JSON.parse(localStorage.getItem(`turnwright:${key}`)),
  set: (key, value) => localStorage.setItem(`turnwright:${key}`, JSON.stringify(value)),
};
