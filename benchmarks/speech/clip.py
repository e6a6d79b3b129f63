"""Make a clip for the tests: python -m benchmarks.speech.clip "fail by seven" ..."""

from pathlib import Path

import soundfile
import typer

from assistant.speech.sound import RATE
from benchmarks.speech.voices import say

CLIPS = Path(__file__).parents[2] / "tests/speech/clips"


def main(sentences: list[str], speaker: str = "piper:en_US-ljspeech-medium:1.0") -> None:
    for sentence in sentences:
        soundfile.write(CLIPS / f"{sentence.lower().replace(' ', '-')}.ogg", 0.05 * say(speaker, sentence), RATE)


if __name__ == "__main__":
    typer.run(main)
