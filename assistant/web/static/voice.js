// The browser's microphone, which the table's own listener hears, and the browser's voice.
import * as api from "./api.js";
import { html, useEffect, useRef, useState } from "./ui.js";

const MOST_QUEUED = 10; // tenths of a second; older sound is dropped sooner than ruled late
const WITHHELD =
  "Browsers keep the microphone from plain HTTP pages. Start the table with --lan --https, " +
  "or listen on the computer that runs it. Typing and tapping work as they are.";
const CAUSES = {
  NotAllowedError: "The browser was not allowed the microphone. Allow it in the site's settings, and try again.",
  NotFoundError: "This device has no microphone. Typing and tapping work as they are.",
};

/** Sends sound in order until the returned function is called. */
async function listen({ send, level, failed }) {
  if (!navigator.mediaDevices) throw new Error(WITHHELD);
  const context = new AudioContext();
  await send(new Blob(), context.sampleRate); // the table loads its speech model now, and so misses no first sentence
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { noiseSuppression: false, autoGainControl: false } });
  await context.audioWorklet.addModule("/static/capture.js");
  const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, channelCountMode: "explicit", channelCount: 1 });
  context.createMediaStreamSource(stream).connect(capture);
  stream.getTracks()[0].onended = () => failed(new Error("The microphone was unplugged."));

  let queued = [];
  let sending = false;
  capture.port.onmessage = async ({ data }) => {
    level(data.reduce((peak, sample) => Math.max(peak, sample), 0) / 32767);
    queued = [...queued.slice(1 - MOST_QUEUED), data];
    if (sending) return;
    sending = true;
    await send(new Blob(queued.splice(0)), context.sampleRate).catch(failed);
    sending = false;
  };
  return () => {
    capture.port.onmessage = null;
    stream.getTracks().forEach((track) => track.stop());
    context.close();
  };
}

export function Microphone({ table }) {
  const [on, setOn] = useState(false);
  const [problem, setProblem] = useState("");
  const [ready, setReady] = useState(false);
  const meter = useRef();
  const latest = useRef();
  latest.current = table;

  useEffect(() => {
    if (!on) return;
    const failed = (error) => {
      setProblem(CAUSES[error.name] ?? error.message);
      setOn(false);
    };
    const send = async (pcm, rate) => {
      const { replies } = await api.post("sound", { ...latest.current.speaker, rate }, pcm);
      replies.forEach(latest.current.aside);
    };
    setProblem("");
    const started = listen({ send, failed, level: (peak) => meter.current && (meter.current.value = peak) }).catch(failed);
    setReady(false);
    started.then(() => setReady(true));
    return () => started.then((stop) => stop?.());
  }, [on]);

  return html`
    ${on && (ready ? html`<meter ref=${meter} aria-label="Microphone level" />` : html`<small role="status">Warming up…</small>`)}
    <button class="switch" aria-pressed=${on} onClick=${() => setOn(!on)}>Listen</button>
    ${problem && html`<p class="problem" role="alert">${problem} <button onClick=${() => setProblem("")}>OK</button></p>`}
  `;
}

// A voice that is not local would send the story to its maker.
function localVoice() {
  const english = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  return english.find((voice) => /GB/.test(voice.lang)) ?? english[0];
}

export function ReadAloud({ table }) {
  const [on, setOn] = useState(false);
  const [problem, setProblem] = useState("");

  const read = (text) => {
    if (!on || !text) return;
    api.post("sound/aloud").catch(() => {});
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: localVoice() }));
  };
  useEffect(() => read(table.view.latest?.text), [table.view.latest?.row]);
  useEffect(() => read(table.narration?.text), [table.narration]);
  useEffect(() => {
    window.speechSynthesis?.getVoices(); // some browsers load them only once asked
    if (!on) return;
    const heartbeat = setInterval(() => speechSynthesis.speaking && api.post("sound/aloud").catch(() => {}), 1000);
    return () => (clearInterval(heartbeat), speechSynthesis.cancel());
  }, [on]);

  const toggle = () =>
    window.speechSynthesis && localVoice() ? setOn(!on) : setProblem("This browser has no English voice of its own.");
  return html`
    <button class="switch" aria-pressed=${on} onClick=${toggle}>Read aloud</button>
    ${problem && html`<p class="problem" role="alert">${problem} <button onClick=${() => setProblem("")}>OK</button></p>`}
  `;
}
