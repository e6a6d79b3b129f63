"""Scenes put together from the clips, which are named by what is said in them."""

from functools import cache
from pathlib import Path

import numpy as np

from assistant.speech.recording import Recording
from assistant.speech.sound import RATE, to_pcm, to_wave

CAST = """
main = [{ name = "Nora", piss = 4, vinegar = 6 }, { name = "Big Stanley", piss = 7, vinegar = 3 }]
secondary = [
    { name = "Knuckleduster Doris", stereotype = "landlady", vinegar = 11 },
    { name = "Oscar the Ferret", stereotype = "informer", vinegar = 4 },
]
"""


@cache
def clip(said: str) -> bytes:
    return b"".join(Recording(Path(__file__).parent / "clips" / f"{said.lower().replace(' ', '-')}.ogg"))


def scene(*parts: str | float) -> bytes:
    """Clips and seconds of pause, over a faint hiss, with some quiet before and after."""
    pieces = (clip(part) if isinstance(part, str) else bytes(2 * round(part * RATE)) for part in (0.5, *parts, 0.8))
    wave = to_wave(b"".join(pieces))
    return to_pcm(wave + np.random.default_rng(0).normal(0, 3e-4, len(wave)).astype(np.float32))
