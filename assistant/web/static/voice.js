// The browser's microphone, which the table's own listener hears, and the browser's voice.
/** @import { Microphone, Switch, Table } from "./types.js" */
import * as api from "./api.js";
import { html, useEffect, useRef, useState } from "./ui.js";

const MOST_QUEUED = 10; // tenths of a second; older sound is dropped sooner than ruled late
const WITHHELD =
  "Browsers keep the microphone from plain HTTP pages. Start the table with --lan --https, " +
  "or listen on the computer that runs it. Typing and tapping work as they are.";
/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: "The browser was not allowed the microphone. Allow it in the site's settings, and try again.",
  NotFoundError: "This device has no microphone. Typing and tapping work as they are.",
};

/**
 * Sends sound in order until the returned function is called.
 * @param {{send: (pcm: Blob, rate: number) => Promise<void>, level: (peak: number) => void, failed: (error: Error) => void}} to
 */
async function listen({ send, level, failed }) {
  if (!navigator.mediaDevices) throw new Error(WITHHELD);
  const context = new AudioContext();
  await send(new Blob(), context.sampleRate); // the table loads its speech model now, and so misses no first sentence
  const audio = { noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  await context.audioWorklet.addModule("/static/capture.js");
  const capture = new AudioWorkletNode(context, "capture", {
    numberOfOutputs: 0,
    channelCountMode: "explicit",
    channelCount: 1,
  });
  context.createMediaStreamSource(stream).connect(capture);
  stream.getTracks()[0].onended = () => failed(new Error("The microphone was unplugged."));

  /** @type {Int16Array<ArrayBuffer>[]} */
  let queued = [];
  let isSending = false;
  capture.port.onmessage = async (/** @type {MessageEvent<Int16Array<ArrayBuffer>>} */ { data }) => {
    level(data.reduce((peak, sample) => Math.max(peak, sample), 0) / 32767);
    queued = [...queued.slice(1 - MOST_QUEUED), data];
    if (isSending) return;
    isSending = true;
    await send(new Blob(queued.splice(0)), context.sampleRate).catch(failed);
    isSending = false;
  };
  return () => {
    capture.port.onmessage = null;
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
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
    setProblem(CAUSES[error.name] ?? error.message);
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
    coverMicrophones();
    speak(text);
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
