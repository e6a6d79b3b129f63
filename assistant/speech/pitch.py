"""Telling one speaker from the next by the pitch of the voice."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.speech.sound import RATE, Wave, to_wave

_WINDOW, _HOP = 640, 160
_SHORTEST_PERIOD, _LONGEST_PERIOD = RATE // 400, RATE // 65
_APERIODICITY = 0.25
_FEWEST_VOICED = 6
_ANOTHER_VOICE = 5.5  # semitones; one person's phrases seldom sit further apart


def semitones(pcm: bytes) -> Wave:
    """The pitch of each voiced moment, by the YIN method: the first lag at which the wave nearly repeats."""
    wave = to_wave(pcm)
    if len(wave) < _WINDOW:
        return np.zeros(0, np.float32)
    windows = sliding_window_view(wave, _WINDOW)[::_HOP]
    span, lags = _WINDOW - _LONGEST_PERIOD, np.arange(1, _LONGEST_PERIOD)
    likeness = np.fft.irfft(np.fft.rfft(windows) * np.fft.rfft(windows[:, :span], _WINDOW).conj())[:, lags]
    energy = np.cumsum(windows**2, axis=1)
    difference = energy[:, [span - 1]] + energy[:, lags + span - 1] - energy[:, lags - 1] - 2 * likeness
    relative = difference * lags / (np.cumsum(difference, axis=1) + 1e-12)
    dips = (relative[:, :-1] < _APERIODICITY) & (relative[:, :-1] < relative[:, 1:]) & (lags[:-1] >= _SHORTEST_PERIOD)
    periods = lags[dips.argmax(axis=1)[dips.any(axis=1)]]
    return np.asarray(12 * np.log2(RATE / periods), np.float32)


def is_another_voice(before: bytes, after: bytes) -> bool:
    """True only on clear evidence, so two people of like pitch pass for one."""
    first, second = semitones(before), semitones(after)
    if min(len(first), len(second)) < _FEWEST_VOICED:
        return False
    return bool(abs(np.median(first) - np.median(second)) > _ANOTHER_VOICE)
