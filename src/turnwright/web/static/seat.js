// This page's seat: its view, kept up to date, and giving commands.

import { call, headers, memory, request } from "./api.js";

const secret = location.hash.slice(1);
const QUIET_MILLISECONDS = 50_000; // the server sends something more often than this
headers.Authorization = `Bearer ${secret.replace(/[^\w-]/g, "")}`;

export const seat = {
  view: null,
  since: null, // the log is wanted from this command on
  recall: (key) => memory.get(`${secret.slice(0, 8)}:${key}`),
  keep: (key, value) => memory.set(`${secret.slice(0, 8)}:${key}`, value),
};
export const quoted = (name) => `"${name}"`;

export async function give(line, revision = seat.view.revision) {
  try {
    await call("POST", "seat/command", { line, revision });
  } catch (refusal) {
    if (refusal.status === 409) reconnect();
    throw refusal;
  }
}

let connection = new AbortController();
export const reconnect = () => connection.abort();
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);

const pause = (milliseconds) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    connection.signal.addEventListener("abort", resolve);
  });

async function* views(path) {
  const reader = (await request("GET", path, undefined, connection.signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const watchdog = setTimeout(reconnect, QUIET_MILLISECONDS);
    const { done, value } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return;
    const events = (pending + value).split("\n\n");
    pending = events.pop();
    for (const event of events) if (event.startsWith("data: ")) yield JSON.parse(event.slice(6));
  }
}

/** Show each view until the server turns the seat away, and return that refusal. */
export async function watch(show, setOffline) {
  if (seat.recall("adult")) headers["Turnwright-Adult"] = "yes";
  const take = (view) => {
    seat.view = view;
    setOffline(false);
    show(view);
  };
  for (;;) {
    connection = new AbortController();
    const query = seat.since === null ? "" : `?since=${seat.since}`;
    try {
      // A browser allows a site six connections, so a tab in the background asks now and then, and holds none.
      if (document.hidden) take(await call("GET", `seat/view${query}`));
      else for await (const view of views(`seat/events${query}`)) take(view);
      await pause(document.hidden ? 3000 : 200);
    } catch (error) {
      if (error.status >= 400 && error.status < 500 && error.status !== 429) return error;
      if (connection.signal.aborted) continue;
      setOffline(true);
      await pause(1000);
    }
  }
}
