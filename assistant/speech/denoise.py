"""Taking the room out of an utterance, by spectral subtraction."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from assistant.speech.sound import to_pcm, to_wave

_WINDOW, _OVERLAP = 512, 4
_HOP = _WINDOW // _OVERLAP
_TAPER = np.hanning(_WINDOW + 1)[:-1]
_QUIETEST_SHARE = 4  # the quietest quarter of an utterance, with the pauses around it, is the room alone
_ROOM_FACTOR = 1.3  # since the quietest moments understate it
_LEAST_GAIN = 0.3  # cutting deeper makes chirps, which the model hears as words


def denoised(pcm: bytes) -> bytes:
    wave = to_wave(pcm)
    spectra = np.fft.rfft(sliding_window_view(np.pad(wave, _WINDOW, "reflect"), _WINDOW)[::_HOP] * _TAPER)
    power = np.abs(spectra) ** 2
    room = power[np.argsort(power.sum(axis=1))[: len(power) // _QUIETEST_SHARE]].mean(axis=0)
    smoothed = (np.roll(power, 1, axis=0) + power + np.roll(power, -1, axis=0)) / 3
    gain = np.sqrt(np.maximum(1 - _ROOM_FACTOR * room / (smoothed + 1e-12), _LEAST_GAIN**2))
    cleaned = np.zeros(len(wave) + 2 * _WINDOW, np.float32)
    for at, window in enumerate(np.fft.irfft(spectra * gain) * _TAPER * _HOP / np.sum(_TAPER**2)):
        cleaned[at * _HOP :][:_WINDOW] += window
    return to_pcm(cleaned[_WINDOW:-_WINDOW])
