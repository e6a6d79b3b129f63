// An open microphone, which the table's own listener hears, and the browser's voice.
/** @import { Microphone, Switch, Table } from "./types.js" */
/** @import { Chunk } from "./microphone.js" */
import * as api from "./api.js";
import { causeOf, openMicrophone, peakOf } from "./microphone.js";
import { html, useEffect, useRef, useState } from "./ui.js";

const MOST_QUEUED = 10; // tenths of a second; older sound is dropped sooner than ruled late
const REST_OF_A_SENTENCE_MS = 1000; // the table is deaf while it reads, so it first lets a speaker go on

/**
 * Sends sound in order until the returned function is called.
 * @param {{send: (pcm: Blob, rate: number) => Promise<void>, level: (peak: number) => void, failed: (error: Error) => void}} to
 */
function listen({ send, level, failed }) {
  /** @type {Chunk[]} */
  let queued = [];
  let isSending = false;

  /** @type {(chunk: Chunk, rate: number) => Promise<void>} */
  async function take(chunk, rate) {
    level(peakOf(chunk));
    queued = [...queued.slice(1 - MOST_QUEUED), chunk];
    if (isSending) return;
    isSending = true;
    await send(new Blob(queued.splice(0)), rate).catch(failed);
    isSending = false;
  }
  // Sent nothing, the table loads its speech model, and so misses no first sentence.
  return openMicrophone({ prepare: (rate) => send(new Blob(), rate), take, failed });
}

/**
 * A phone that sleeps neither listens nor speaks. The browser drops the lock whenever the page is hidden.
 * @param {boolean} isWanted
 */
function useWakeLock(isWanted) {
  useEffect(() => {
    if (!isWanted) return;
    const take = () => navigator.wakeLock?.request("screen").catch(() => null);
    let lock = take();
    const retake = () => {
      if (!document.hidden) lock = take();
    };
    document.addEventListener("visibilitychange", retake);
    return () => {
      document.removeEventListener("visibilitychange", retake);
      lock?.then((held) => held?.release());
    };
  }, [isWanted]);
}

/** @type {(table: Table) => Microphone} */
export function useMicrophone(table) {
  const [on, setOn] = useState(false);
  const [problem, setProblem] = useState("");
  const [ready, setReady] = useState(false);
  const meter = useRef(/** @type {HTMLMeterElement | null} */ (null));
  const latest = useRef(table);
  latest.current = table;
  useWakeLock(on);

  /** @param {Error} error */
  function failed(error) {
    setProblem(causeOf(error));
    setOn(false);
  }

  /** @type {(pcm: Blob, rate: number) => Promise<void>} */
  async function send(pcm, rate) {
    try {
      const { replies } = await api.post("sound", { ...latest.current.speaker, rate }, pcm);
      replies.forEach(latest.current.heard);
    } catch (error) {
      if (!api.isLost(error)) throw error; // the network may be back for the next chunk
    }
  }

  useEffect(() => {
    if (!on) return;
    setProblem("");
    setReady(false);
    const level = (/** @type {number} */ peak) => meter.current?.setAttribute("value", String(peak));
    const started = listen({ send, failed, level }).catch(failed);
    started.then(() => setReady(true));
    return () => started.then((stop) => stop?.());
  }, [on]);

  return { on, ready, meter, problem, toggle: () => setOn(!on), dismiss: () => setProblem("") };
}

/** @param {{microphone: Microphone}} props */
export const ListenButton = ({ microphone: { on, ready, meter, toggle } }) => html`
  <button class="switch listen" aria-label="Listen" aria-pressed=${on} onClick=${toggle}>
    ${on && !ready ? "Wait…" : "Listen"} ${on && ready && html`<meter ref=${meter} aria-hidden="true" />`}
  </button>
`;

// A voice that is not local would send the story to its maker.
function localVoice() {
  const english = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  return english.find((voice) => /GB/.test(voice.lang)) ?? english[0];
}

/** @param {string} text */
const speak = (text) =>
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: localVoice() }));
const coverMicrophones = () => api.post("sound/aloud").catch(() => {});

/** @type {(table: Table) => Switch} */
export function useReadingAloud(table) {
  const [on, setOn] = useState(false);
  const [problem, setProblem] = useState("");
  useWakeLock(on);

  /** @param {string | undefined} text */
  function read(text) {
    if (!on || !text) return;
    const waiting = setTimeout(() => {
      coverMicrophones();
      speak(text);
    }, REST_OF_A_SENTENCE_MS);
    return () => clearTimeout(waiting);
  }
  useEffect(() => read(table.view.latest?.text), [table.view.latest?.row]);
  useEffect(() => read(table.narration?.text), [table.narration]);
  useEffect(() => {
    window.speechSynthesis?.getVoices(); // some browsers load them only once asked
    if (!on) return;
    const heartbeat = setInterval(() => speechSynthesis.speaking && coverMicrophones(), 1000);
    return () => {
      clearInterval(heartbeat);
      speechSynthesis.cancel();
    };
  }, [on]);

  function toggle() {
    if (!(window.speechSynthesis && localVoice())) return setProblem("This browser has no English voice of its own.");
    if (!on) speak(""); // WebKit stays silent until it has been asked to speak from a tap
    setOn(!on);
  }
  return { on, problem, toggle, dismiss: () => setProblem("") };
}
