// The browser's microphone, as tenths of a second of 16-bit PCM.
/** @typedef {Int16Array<ArrayBuffer>} Chunk */

const WITHHELD =
  "Browsers keep the microphone from plain HTTP pages. Start the table with --lan --https, " +
  "or listen on the computer that runs it. Typing and tapping work as they are.";
/** @type {Record<string, string>} */
const CAUSES = {
  NotAllowedError: "The browser was not allowed the microphone. Allow it in the site's settings, and try again.",
  NotFoundError: "This device has no microphone. Typing and tapping work as they are.",
};

/** @param {Error} error */
export const causeOf = (error) => CAUSES[error.name] ?? error.message;

/** @param {Chunk} chunk */
export const peakOf = (chunk) => chunk.reduce((peak, sample) => Math.max(peak, sample), 0) / 32767;

/**
 * Gives sound to `take` until the returned function is called. `prepare` is awaited first.
 * @param {{prepare?: (rate: number) => unknown, take: (chunk: Chunk, rate: number) => void, failed: (error: Error) => void}} to
 */
export async function openMicrophone({ prepare, take, failed }) {
  if (!navigator.mediaDevices) throw new Error(WITHHELD);
  const context = new AudioContext();
  await prepare?.(context.sampleRate);
  const audio = { noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  context.resume(); // a finger going down does not count as a gesture, but an open microphone lets sound start
  await context.audioWorklet.addModule("/static/capture.js");
  const capture = new AudioWorkletNode(context, "capture", {
    numberOfOutputs: 0,
    channelCountMode: "explicit",
    channelCount: 1,
  });
  context.createMediaStreamSource(stream).connect(capture);
  stream.getTracks()[0].onended = () => failed(new Error("The microphone was unplugged."));
  capture.port.onmessage = ({ data }) => take(data, context.sampleRate);
  return () => {
    capture.port.onmessage = null;
    for (const track of stream.getTracks()) track.stop();
    context.close();
  };
}
