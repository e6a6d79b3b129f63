"""The listener on human voices: python -m benchmarks.speech.human FOLDER [--json]

The folder holds orders.ogg, orders.jsonl with each order's span and slots, and the noise in kitchen.ogg. The orders
are played one after another to an open microphone. Each counts as the last thing that was ruled of it by
the end of its clip.
"""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer
import vosk

from assistant.language.line import Line
from assistant.language.parser import understand
from assistant.speech.grammar import move_phrases
from assistant.speech.lexicon import Lexicon
from assistant.speech.listener import Listener
from assistant.speech.model import UNKNOWN, SpeechModel, model_folder
from assistant.speech.recording import Recording
from assistant.speech.sound import RATE, Wave, to_pcm, to_wave
from benchmarks.speech.coffee import LANGUAGE, NOBODY, Order
from benchmarks.speech.contenders import stock_model

LEVELS_DB = (24, 12, 6)
LOUDEST = 2048  # samples, by which speech and noise are compared
BEFORE_S, AFTER_S = 0.5, 1.5  # of noise alone around each order

Slots = dict[str, str]
Contender = Callable[[list[bytes]], Iterator[Slots | None]]


class Clip(NamedTuple):
    wave: Wave
    slots: Slots


def orders(folder: Path) -> list[Clip]:
    wave = to_wave(b"".join(Recording(folder / "orders.ogg")))
    labels = map(json.loads, (folder / "orders.jsonl").read_text(encoding="utf-8").splitlines())
    return [Clip(wave[round(x["from"] * RATE) : round(x["to"] * RATE)], x["slots"]) for x in labels]


def in_noise(clips: list[Clip], noise: Wave, level_db: int) -> list[bytes]:
    mixed, start = [], 0
    for clip in clips:
        speech = np.pad(clip.wave, (round(BEFORE_S * RATE), round(AFTER_S * RATE)))
        room = noise.take(range(start, start + len(speech)), mode="wrap")
        gain = np.sqrt(_loudest(speech) / _loudest(room) / 10 ** (level_db / 10))
        mixed.append(to_pcm(speech + gain * room))
        start += len(speech)
    return mixed


def ours(sounds: list[bytes]) -> Iterator[Slots | None]:
    listener = Listener(SpeechModel(model_folder()), LANGUAGE, NOBODY)
    for pcm in sounds:
        ruled = [heard.text for heard in (*listener.hear(pcm), *listener.finish()) if not heard.question]
        yield _slots(ruled[-1]) if ruled else None


def plain_grammar(sounds: list[bytes]) -> Iterator[Slots | None]:
    """Vosk as it comes, which is also told where each order begins and ends."""
    phrases = move_phrases(LANGUAGE, NOBODY, Lexicon(lambda word: True, reserved=()))
    recognizer = vosk.KaldiRecognizer(stock_model(), RATE, json.dumps([*phrases, UNKNOWN]))
    for pcm in sounds:
        recognizer.AcceptWaveform(pcm)
        yield _slots(json.loads(recognizer.FinalResult())["text"])


def shares(contender: Contender, clips: list[Clip], sounds: list[bytes]) -> tuple[float, float]:
    """Right, and wrong. The rest were missed, or only offered."""
    ruled = [(heard, clip.slots) for heard, clip in zip(contender(sounds), clips, strict=True) if heard]
    right = sum(heard == said for heard, said in ruled)
    return round(right / len(clips), 4), round((len(ruled) - right) / len(clips), 4)


def _loudest(wave: Wave) -> float:
    return float((wave[: len(wave) // LOUDEST * LOUDEST].reshape(-1, LOUDEST) ** 2).sum(axis=1).max())


def _slots(text: str) -> Slots | None:
    order = understand(LANGUAGE, Line(text, NOBODY, spoken=True))
    return dict(order.slots) if isinstance(order, Order) else None


def main(folder: Path, as_json: Annotated[bool, typer.Option("--json", help="A line for each level.")] = False) -> None:
    clips, noise = orders(folder), to_wave(b"".join(Recording(folder / "kitchen.ogg")))
    for level_db in LEVELS_DB:
        sounds = in_noise(clips, noise, level_db)
        (right, wrong), (plain_right, plain_wrong) = (shares(one, clips, sounds) for one in (ours, plain_grammar))
        row = {"snr": level_db, "right": right, "wrong": wrong, "plain_right": plain_right, "plain_wrong": plain_wrong}
        told = (
            f"{level_db} dB: {right:.1%} right, {wrong:.1%} wrong; a plain grammar {plain_right:.1%}, {plain_wrong:.1%}"
        )
        print(json.dumps(row | {"orders": len(clips)}) if as_json else told, flush=True)


if __name__ == "__main__":
    typer.run(main)
