"""Make labelled recordings: python -m benchmarks.speech.record PART FOLDER

A part is a folder beside this file, with a cast and a script. With lines.jsonl it is people's own words, each line
with what it means, and the cast is the ready-made one.
Each recording is a FLAC file with a .jsonl beside it, one utterance a line. The labels are the script as read.
"""

import json
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
import typer

from assistant import library
from assistant.speech.sound import RATE, Wave
from benchmarks.speech.voices import say

HERE = Path(__file__).parent
SPEECH_LEVEL = 0.05
PAUSE, PAUSE_S = " | ", (0.25, 0.8)


@dataclass(frozen=True)
class Room:
    name: str
    moves: int
    talk: int
    gaps: tuple[float, float]
    noise_db: float  # below the speech
    echo: float


COLLISION_ROOMS = [
    Room("quiet", moves=120, talk=0, gaps=(1.2, 2.0), noise_db=40, echo=0.0),
    Room("table", moves=90, talk=90, gaps=(0.4, 1.5), noise_db=20, echo=0.25),
    Room("noisy", moves=120, talk=0, gaps=(1.2, 2.0), noise_db=10, echo=0.35),
    Room("chatter", moves=0, talk=260, gaps=(0.4, 1.5), noise_db=25, echo=0.2),
    Room("tight", moves=70, talk=90, gaps=(0.15, 0.4), noise_db=25, echo=0.2),
]
ANARCHY_ROOMS = [
    Room("quiet", moves=30, talk=16, gaps=(0.6, 1.5), noise_db=35, echo=0.1),
    Room("noisy", moves=30, talk=16, gaps=(0.6, 1.5), noise_db=15, echo=0.3),
]
ROOMS = {"collision": COLLISION_ROOMS, "anarchy": ANARCHY_ROOMS}
OWN_WORDS_ROOM = Room("own-words", moves=0, talk=0, gaps=(0.6, 1.5), noise_db=20, echo=0.25)
Line = dict[str, Any]  # what to `say`, and the sentences that it `means`, or whether it has `answers`


class Script:
    def __init__(self, part: str) -> None:
        script, cast, own_words = (HERE / part / name for name in ("script.toml", "cast.toml", "lines.jsonl"))
        given = tomllib.loads(script.read_text())
        self.voices: list[str] = given["voices"]
        self.cast = cast.read_bytes() if cast.exists() else library.ready_made("collision")
        self.own_words = list(map(json.loads, own_words.read_text().splitlines())) if own_words.exists() else []
        game = tomllib.loads(self.cast.decode())["rules"]
        self.rooms = [OWN_WORDS_ROOM] if self.own_words else ROOMS[game]
        moves = tomllib.loads((HERE / "moves" / f"{game}.toml").read_text())
        self.words: dict[str, list[str]] = given.get("words", {}) | moves
        self.random = random.Random(part)
        self._in_turn = cycle(moves.get("in_turn", ["{moves}"]))

    def fill(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: self.fill(self.random.choice(self.words[slot[1]])), template)

    def talk(self) -> str:
        return str(self.random.choice(self.own_words)["say"]) if self.own_words else self.fill("{talk}")

    def lines(self, room: Room) -> Iterator[Line]:
        yield from ({**line, "say": line["say"].replace(" ... ", PAUSE)} for line in self.own_words)
        yield from ({"say": self.talk()} for _ in range(room.talk))
        for _ in range(room.moves):
            move = self.fill("{filler} " * (self.random.random() < 0.25) + next(self._in_turn))
            yield {"say": move, "means": [move.replace(PAUSE, " ")]}

    def read(self, voice: str, line: str) -> Wave:
        first, *rest = (say(voice, phrase) for phrase in line.split(PAUSE))
        paused = (np.pad(wave, (round(self.random.uniform(*PAUSE_S) * RATE), 0)) for wave in rest)
        return np.concatenate([first, *paused])


def _babble(script: Script, samples: int) -> Wave:
    """Eight people talking at the other tables, at unit power."""
    talk = np.concatenate([script.read(script.random.choice(script.voices), script.talk()) for _ in range(30)])
    crowd = np.sum([np.resize(np.roll(talk, script.random.randrange(len(talk))), samples) for _ in range(8)], axis=0)
    return np.asarray(crowd / crowd.std(), np.float32)


def _reverberate(wave: Wave, echo: float, noise: np.random.Generator) -> Wave:
    tail = noise.normal(size=RATE // 3) * np.logspace(0, -3, RATE // 3)
    response = np.concatenate([[1.0], tail * echo / np.linalg.norm(tail)])
    size = len(wave) + len(response)
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(response, size), size).astype(np.float32)


def _record(script: Script, room: Room, folder: Path) -> None:
    noise = np.random.default_rng(script.random.randrange(2**32))
    lines = list(script.lines(room))
    script.random.shuffle(lines)
    sound, labels, start, voice = np.zeros(RATE * 10 * len(lines), np.float32), [], 1.0, ""
    for line in lines:
        voice = script.random.choice([other for other in script.voices if other != voice])
        wave = script.read(voice, line["say"]) * script.random.uniform(0.7, 1.3)
        end = start + len(wave) / RATE
        label = {"start": round(start, 3), "end": round(end, 3), "said": line["say"].replace(PAUSE, " ")}
        labels.append(label | {"means": line.get("means", []), "asks": "answers" in line, "voice": voice})
        wave = _reverberate(wave, room.echo, noise)
        sound[int(start * RATE) :][: len(wave)] += wave
        start = end + script.random.uniform(*room.gaps)
    sound = sound[: int((start + 2) * RATE)]
    background = 0.9 * _babble(script, len(sound)) + 0.44 * noise.normal(size=len(sound))
    mix = SPEECH_LEVEL * (sound + background * 10 ** (-room.noise_db / 20))
    soundfile.write(folder / f"{room.name}.flac", mix.clip(-1, 1), RATE)
    (folder / f"{room.name}.jsonl").write_text("".join(f"{json.dumps(label)}\n" for label in labels))


def main(part: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    script = Script(part)
    (folder / "cast.toml").write_bytes(script.cast)
    for room in script.rooms:
        _record(script, room, folder)


if __name__ == "__main__":
    typer.run(main)
