"""The one form that sound takes on its way in: 16 kHz mono 16-bit PCM."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from assistant import extras

with extras.for_listening():
    import soxr

RATE = 16_000
BYTES_A_SECOND = 2 * RATE
FRAME_S = 0.02
FRAME_BYTES = round(FRAME_S * BYTES_A_SECOND)
_FULL_SCALE = 32_768

Wave = NDArray[np.float32]


def to_wave(pcm: bytes) -> Wave:
    return np.frombuffer(pcm, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def to_pcm(wave: Wave) -> bytes:
    return (wave * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1).astype("<i2").tobytes()


def convert(blocks: Iterable[Wave], rate: float) -> Iterator[bytes]:
    """PCM from blocks of any rate, shaped (samples, channels)."""
    resampler = soxr.ResampleStream(rate, RATE, num_channels=1)
    for block in blocks:
        yield to_pcm(resampler.resample_chunk(block.mean(axis=1)))
    yield to_pcm(resampler.resample_chunk(np.zeros(0, np.float32), last=True))


def decibels(pcm: bytes) -> float:
    """Loudness against full scale: about -25 for speech, and -100 for digital silence."""
    return float(10 * np.log10(np.mean(to_wave(pcm) ** 2) + 1e-10))
