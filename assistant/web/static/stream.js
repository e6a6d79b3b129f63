// The table's events. A browser allows six connections to a host, so its tabs share one stream: the tab that was
// last looked at holds it, and passes each event on to the others.
import * as api from "./api.js";

const KINDS = ["table", "narration", "notice"];
const BEAT_MS = 1500;
const SILENCE_MS = 5000;

/** @param {(kind: string, data: any) => void} receive Gets each event, and "lost" when the connection is. */
export function follow(receive) {
  const tabs = new BroadcastChannel(`table ${api.token}`);
  /** @type {EventSource | null} */
  let source = null;
  let claim = 0; // of two tabs that hold a stream, the later claim stands
  let heardAt = 0;

  /** @type {(kind: string, data?: unknown) => void} */
  function share(kind, data) {
    receive(kind, data);
    tabs.postMessage({ claim, kind, data });
  }

  function hold() {
    source?.close();
    claim = Date.now() + Math.random();
    tabs.postMessage({ claim });
    source = new EventSource(api.url("events"));
    for (const kind of KINDS) source.addEventListener(kind, (event) => share(kind, JSON.parse(event.data)));
    source.onerror = () => {
      share("lost");
      api.get("role").catch(() => {}); // an EventSource never says that it was the token
    };
  }

  tabs.onmessage = ({ data: message }) => {
    if (message.isLeaving) return hold();
    if (source && message.claim < claim) return;
    source?.close();
    source = null;
    heardAt = Date.now();
    if (message.kind) receive(message.kind, message.data);
  };

  setInterval(() => {
    const isNeeded = source ? source.readyState === EventSource.CLOSED : Date.now() - heardAt > SILENCE_MS;
    if (isNeeded) hold();
    else if (source) tabs.postMessage({ claim });
  }, BEAT_MS);
  // A phone that slept may hold a dead connection, and a new one starts with a whole snapshot.
  document.addEventListener("visibilitychange", () => document.hidden || hold());
  addEventListener("online", hold);
  addEventListener("pagehide", () => source && tabs.postMessage({ isLeaving: true }));
  hold();
}
