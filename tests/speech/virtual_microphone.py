"""A microphone that the real PortAudio records from in real time: an ALSA device that reads a FIFO."""

import os
import threading
import time
from pathlib import Path
from queue import SimpleQueue

import numpy as np
import soxr

_TICK_S = 0.04
_DEVICE = """pcm.!default {{ type plug slave {{ format S16_LE rate {rate} channels {channels} pcm {{
    type file slave.pcm {{ type null }} file "/dev/null" infile "{fifo}" format "raw" }} }} }}
"""


class VirtualMicrophone:
    """Point ALSA_CONFIG_PATH at `configuration`."""

    def __init__(self, folder: Path, rate=16_000, channels=1):
        self.configuration = folder / "asound.conf"
        self.stalled = False
        self.hiss = 8  # 0 makes it a muted microphone
        self._rate, self._channels, self._fifo = rate, channels, folder / "microphone"
        self._ticks = SimpleQueue()
        self._closed = threading.Event()
        os.mkfifo(self._fifo)
        self._descriptor = os.open(self._fifo, os.O_RDWR | os.O_NONBLOCK)
        self.plug_in()
        self._thread = threading.Thread(target=self._keep_time, daemon=True)
        self._thread.start()

    def plug_in(self):
        self.configuration.write_text(_DEVICE.format(rate=self._rate, channels=self._channels, fifo=self._fifo))
        self.stalled = False

    def unplug(self):
        self.configuration.write_text("pcm.!default { type hw card 31 }")
        self.stalled = True

    def play(self, pcm: bytes):
        samples = soxr.resample(np.frombuffer(pcm, "<i2"), 16_000, self._rate)
        size = round(_TICK_S * self._rate)
        for at in range(0, len(samples) - size + 1, size):
            self._ticks.put(samples[at : at + size])

    def close(self):
        self._closed.set()
        self._thread.join()
        os.close(self._descriptor)

    def _keep_time(self):
        noise, due = np.random.default_rng(0), time.monotonic()
        while not self._closed.wait(max(0, (due := due + _TICK_S) - time.monotonic())):
            if self.stalled:
                continue
            samples = noise.integers(-self.hiss, self.hiss + 1, round(_TICK_S * self._rate))
            if not self._ticks.empty():
                samples += self._ticks.get()
            try:
                os.write(self._descriptor, samples.astype("<i2").repeat(self._channels).tobytes())
            except BlockingIOError:
                continue  # nobody is recording
