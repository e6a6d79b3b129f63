// An audio worklet: gathers the microphone's samples into tenths of a second of 16-bit PCM.
registerProcessor(
  "capture",
  class extends AudioWorkletProcessor {
    samples = [];

    process([[channel = []]]) {
      for (const sample of channel) this.samples.push(Math.max(-1, Math.min(1, sample)) * 32767);
      if (this.samples.length >= sampleRate / 10) this.port.postMessage(Int16Array.from(this.samples.splice(0)));
      return true;
    }
  },
);
