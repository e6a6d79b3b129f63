// Hold a button and speak. The whole of it goes to the table when the button is let go, and nothing before.
/** @import { Table } from "./types.js" */
/** @import { Chunk } from "./microphone.js" */
/** @typedef {"idle" | "opening" | "speaking" | "sending"} Phase */
/** @typedef {{sound: Blob, query: Record<string, unknown>}} Speech */
import * as api from "./api.js";
import { causeOf, openMicrophone, peakOf } from "./microphone.js";
import { html, useEffect, useRef, useState } from "./ui.js";

// In tenths of a second. People start to speak as they press, and let go on their last syllable.
const BEFORE = 2;
const AFTER = 3;
const SHORTEST = 3;
const LONGEST = 290;
const STAYS_OPEN_MS = 120_000; // opening a microphone takes long enough to lose a word
const HOW = "Hold the button down while you speak, and then let go.";
const KEYS = [" ", "Enter"];
/** @type {Record<Phase, string>} */
const LABELS = { idle: "Hold to speak", opening: "Wait…", speaking: "Speak", sending: "…" };

/**
 * @param {{
 *   began: () => void, level: (peak: number) => void, failed: (error: Error) => void,
 *   ended: (sound: Blob | null, rate: number) => void,
 * }} to `ended` gets no sound if the button was only tapped.
 */
function recorder({ began, level, failed, ended }) {
  /** @type {Promise<(() => void) | void> | null} */
  let opened = null;
  /** @type {Chunk[]} */
  let chunks = [];
  let isDown = false;
  let held = 0; // chunks since the button went down
  let since = 0; // and since it came up
  let closing = 0;

  /** @type {(chunk: Chunk, rate: number) => void} */
  function take(chunk, rate) {
    if (!isDown && !held) {
      chunks = [...chunks.slice(1 - BEFORE), chunk];
      return;
    }
    chunks.push(chunk);
    level(peakOf(chunk));
    if (!held) began();
    [held, since] = isDown ? [held + 1, 0] : [held, since + 1];
    if (since < AFTER && chunks.length < LONGEST) return;
    ended(held < SHORTEST ? null : new Blob(chunks), rate);
    [chunks, held, isDown] = [[], 0, false];
  }

  function close() {
    clearTimeout(closing);
    opened?.then((stop) => stop?.());
    [opened, chunks, held, isDown] = [null, [], 0, false];
  }

  /** @param {Error} error */
  function giveUp(error) {
    close();
    failed(error);
  }

  function press() {
    isDown = true;
    opened ??= openMicrophone({ take, failed: giveUp }).catch(giveUp);
    clearTimeout(closing);
    closing = setTimeout(close, STAYS_OPEN_MS);
  }

  function release() {
    if (isDown && !held) ended(null, 0);
    isDown = false;
  }

  return { press, release, close };
}

/** @param {Table} table */
function useHold(table) {
  const [phase, setPhase] = useState(/** @type {Phase} */ ("idle"));
  const [problem, setProblem] = useState(/** @type {{text: string, unsent?: Speech} | null} */ (null));
  const meter = useRef(/** @type {HTMLMeterElement | null} */ (null));
  const latest = useRef(table);
  latest.current = table;

  /** @param {Speech} speech */
  async function send(speech) {
    setPhase("sending");
    setProblem(null);
    try {
      latest.current.heard(await api.insist("sound/held", speech.query, speech.sound));
    } catch (error) {
      setProblem({ text: api.explain(error), unsent: api.isLost(error) ? speech : undefined });
    }
    setPhase((now) => (now === "sending" ? "idle" : now));
  }

  /** @param {string} text */
  function stopWith(text) {
    setPhase("idle");
    setProblem({ text });
  }

  const [microphone] = useState(() => {
    let start = latest.current;
    return recorder({
      began() {
        start = latest.current;
        setPhase("speaking");
      },
      level: (peak) => meter.current?.setAttribute("value", String(peak)),
      failed: (error) => stopWith(causeOf(error)),
      ended(sound, rate) {
        const query = { ...start.speaker, rate, game: start.view.game, since: start.view.row, request_id: api.newId() };
        return sound ? send({ sound, query }) : stopWith(HOW);
      },
    });
  });
  useEffect(() => microphone.close, []);

  function press() {
    setPhase((now) => (now === "speaking" ? now : "opening"));
    setProblem((earlier) => (earlier?.unsent ? earlier : null));
    microphone.press();
  }
  return { phase, problem, meter, press, release: microphone.release, send, dismiss: () => setProblem(null) };
}

/** @param {{table: Table}} props */
export function HoldToSpeak({ table }) {
  const { phase, problem, meter, press, release, send, dismiss } = useHold(table);

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId); // a thumb wanders
    press();
  }
  const unsent = problem?.unsent;
  return html`
    <button
      class="hold ${phase}"
      aria-label=${LABELS.idle}
      aria-pressed=${phase === "speaking"}
      onPointerDown=${onPointerDown}
      onPointerUp=${release}
      onPointerCancel=${release}
      onBlur=${release}
      onKeyDown=${(/** @type {KeyboardEvent} */ { key, repeat }) => KEYS.includes(key) && !repeat && press()}
      onKeyUp=${(/** @type {KeyboardEvent} */ { key }) => KEYS.includes(key) && release()}
      onContextMenu=${(/** @type {Event} */ event) => event.preventDefault()}
    >
      ${LABELS[phase]} ${phase === "speaking" && html`<meter ref=${meter} aria-hidden="true" />`}
    </button>
    ${
      problem &&
      html`<p class="problem" role="alert">
        ${problem.text} ${unsent && html`<button onClick=${() => send(unsent)}>Send again</button>`}
        <button onClick=${dismiss}>${unsent ? "Drop it" : "OK"}</button>
      </p>`
    }
  `;
}
