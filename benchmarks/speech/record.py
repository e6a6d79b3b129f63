"""Make labelled recordings: python -m benchmarks.speech.record tuning|tuning-b|held-out FOLDER

Each is a FLAC file with a .jsonl beside it, one utterance a line. The labels are the script that the voices read.
"""

import json
import random
import re
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import typer

from assistant.speech.sound import RATE, Wave
from benchmarks.speech.voices import say

HERE = Path(__file__).parent
SPEECH_LEVEL = 0.05


@dataclass(frozen=True)
class Room:
    name: str
    moves: int
    talk: int
    gaps: tuple[float, float]
    noise_db: float  # below the speech
    echo: float


ROOMS = [
    Room("quiet", moves=120, talk=0, gaps=(1.2, 2.0), noise_db=40, echo=0.0),
    Room("table", moves=90, talk=90, gaps=(0.4, 1.5), noise_db=20, echo=0.25),
    Room("noisy", moves=120, talk=0, gaps=(1.2, 2.0), noise_db=10, echo=0.35),
    Room("chatter", moves=0, talk=260, gaps=(0.4, 1.5), noise_db=25, echo=0.2),
    Room("tight", moves=70, talk=90, gaps=(0.15, 0.4), noise_db=25, echo=0.2),
]


class Script:
    def __init__(self, part: str) -> None:
        script = tomllib.loads((HERE / part / "script.toml").read_text())
        self.voices: list[str] = script["voices"]
        self.words: dict[str, list[str]] = script["words"] | tomllib.loads((HERE / "moves.toml").read_text())
        self.random = random.Random(part)

    def fill(self, template: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda slot: self.fill(self.random.choice(self.words[slot[1]])), template)

    def line(self, is_move: bool) -> str:
        if not is_move:
            return self.fill("{talk}")
        return self.fill("{filler} {moves}" if self.random.random() < 0.25 else "{moves}")


def _babble(script: Script, samples: int) -> Wave:
    """Eight people talking at the other tables, at unit power."""
    talk = np.concatenate([say(script.random.choice(script.voices), script.fill("{talk}")) for _ in range(30)])
    crowd = np.sum([np.resize(np.roll(talk, script.random.randrange(len(talk))), samples) for _ in range(8)], axis=0)
    return np.asarray(crowd / crowd.std(), np.float32)


def _reverberate(wave: Wave, echo: float, noise: np.random.Generator) -> Wave:
    tail = noise.normal(size=RATE // 3) * np.logspace(0, -3, RATE // 3)
    response = np.concatenate([[1.0], tail * echo / np.linalg.norm(tail)])
    size = len(wave) + len(response)
    return np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(response, size), size).astype(np.float32)


def _record(script: Script, room: Room, folder: Path) -> None:
    noise = np.random.default_rng(script.random.randrange(2**32))
    turns = [True] * room.moves + [False] * room.talk
    script.random.shuffle(turns)
    sound, labels, start, voice = np.zeros(RATE * 8 * len(turns), np.float32), [], 1.0, ""
    for is_move in turns:
        voice = script.random.choice([other for other in script.voices if other != voice])
        said = script.line(is_move)
        wave = say(voice, said) * script.random.uniform(0.7, 1.3)
        end = start + len(wave) / RATE
        labels.append(
            {"start": round(start, 3), "end": round(end, 3), "said": said, "command": is_move, "voice": voice}
        )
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
    shutil.copy(HERE / part / "cast.toml", folder)
    script = Script(part)
    for room in ROOMS:
        _record(script, room, folder)


if __name__ == "__main__":
    typer.run(main)
