"""Whether somebody at the table is speaking, judged against the room's own noise."""

import math

import numpy as np
from numpy.typing import NDArray

from assistant.speech.sound import FRAME_BYTES, FRAME_S, to_wave

# Each band has its own floor, so that the hiss of "six" shows above a murmur that is louder than it is.
_BAND_STARTS = np.array([round(hertz * FRAME_S) for hertz in (100, 500, 1000, 2000, 4000)])
_TAPER = np.hanning(FRAME_BYTES // 2)
_MEMORY = round(8 / FRAME_S)
_FLOOR_PERCENTILE = 15
_FLOOR_EVERY = 10  # frames
_QUIETEST_POWER = 1e-5  # stands in for the noise of a source that has none
_ABOVE_FLOOR_DB = 6.8
_BELOW_PEAK_DB = 26.0  # further down than this is the room ringing, or a breath
_PEAK_DECAY_DB = 10 * FRAME_S


class Gate:
    def __init__(self) -> None:
        self._recent = np.zeros((_MEMORY, len(_BAND_STARTS)))
        self._floor = np.zeros(len(_BAND_STARTS))
        self._frames = 0
        self._peak = 0.0
        self.excess = 0.0  # decibels by which the latest frame stood out

    def is_speech(self, frame: bytes) -> bool:
        power = np.abs(np.fft.rfft(to_wave(frame) * _TAPER)) ** 2
        bands = 10 * np.log10(np.add.reduceat(power, _BAND_STARTS) + _QUIETEST_POWER)
        self._recent[self._frames % _MEMORY] = bands
        if self._frames % _FLOOR_EVERY == 0:
            self._floor = _percentile(self._recent[: self._frames + 1], _FLOOR_PERCENTILE)
        self._frames += 1
        above = np.maximum(bands - self._floor, 0)
        self.excess = excess = math.sqrt(above @ above / len(above))
        self._peak = max(excess, self._peak - _PEAK_DECAY_DB)
        return excess > max(_ABOVE_FLOOR_DB, self._peak - _BELOW_PEAK_DB)


def _percentile(rows: NDArray[np.float64], percent: int) -> NDArray[np.float64]:
    """Of each column, as numpy's own gives it at several times the cost."""
    rank, part = divmod((len(rows) - 1) * percent, 100)
    around = np.sort(rows, axis=0)[rank : rank + 2]
    return np.asarray(around[0] + (around[-1] - around[0]) * part / 100)
