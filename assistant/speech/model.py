"""The Vosk model: finding it, loading it, and decoding with it."""

import json
import os
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant import extras, settings
from assistant.errors import UserError
from assistant.speech.download import Download
from assistant.speech.sound import BYTES_A_SECOND, RATE

with extras.for_listening():
    import vosk

SMALL_ENGLISH = Download(
    "https://alphacephei.com/vosk/models/vosk-model-small-en-us-0.15.zip",
    "30f26242c4eb449f948e42cb302dd7a686cb29a3423a8367f99ff41780942498",
)
UNKNOWN = "[unk]"

_REMEDY = (
    "unzip a small English model from https://alphacephei.com/vosk/models and set COLLISION_VOSK_MODEL to its folder."
)
_PARTS = ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")  # big models lack the last two
_TUNING = """
--lattice-beam=6.0  # the stock 2.0 prunes away the runners-up, by which a close call is known
--beam=8.0  # the stock 10.0 nearly doubles the cost of dictation, and hears no more moves
--min-active=30  # the stock 200 doubles it again
--frames-per-chunk=51  # larger batches take a quarter less CPU
"""
ALTERNATIVES = 14


@dataclass(frozen=True)
class Guess:
    """One reading of an utterance. The score is a log likelihood: only differences mean anything."""

    words: tuple[str, ...]
    starts: tuple[float, ...]  # seconds into the utterance
    score: float

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def after(self, count: int) -> "Guess":
        return Guess(self.words[count:], self.starts[count:], self.score)


class Decoder:
    """Takes one utterance after another, each as it is spoken."""

    def __init__(self, recognizer: vosk.KaldiRecognizer) -> None:
        self._recognizer = recognizer
        self._fed = self._fed_before = 0  # Vosk times its words from the first utterance
        recognizer.SetMaxAlternatives(ALTERNATIVES)
        recognizer.SetWords(True)

    def feed(self, pcm: bytes) -> None:
        self._fed += len(pcm)
        self._recognizer.AcceptWaveform(pcm)

    def finish(self) -> list[Guess]:
        """The readings of all that was fed, best first."""
        began, self._fed_before = self._fed_before / BYTES_A_SECOND, self._fed
        guesses = []
        for found in json.loads(self._recognizer.FinalResult()).get("alternatives", ()):
            words = found.get("result", ())
            starts = tuple(word["start"] - began for word in words)
            guesses.append(Guess(tuple(word["word"] for word in words), starts, found["confidence"]))
        return guesses

    def decode(self, pcm: bytes) -> list[Guess]:
        self.feed(pcm)
        return self.finish()


class SpeechModel:
    def __init__(self, folder: Path) -> None:
        if missing := _missing_parts(folder):
            raise UserError(f"{folder} is not a small Vosk model: it has no {missing[0]}. To mend it, {_REMEDY}")
        vosk.SetLogLevel(-2)
        # Vosk takes its settings only from the model's folder, which may not be ours to write in.
        with tempfile.TemporaryDirectory(dir=_plainly_named_folder()) as scratch:
            tuned = shutil.copytree(folder, Path(scratch, "model"), copy_function=shutil.copyfile)
            with (tuned / "conf/model.conf").open("a") as configuration:
                configuration.write(_TUNING)
            try:
                self._model = vosk.Model(str(tuned))
                vosk.KaldiRecognizer(self._model, RATE, json.dumps([UNKNOWN]))  # some missing parts show only here
            except Exception as error:  # Vosk raises nothing narrower
                raise UserError(f"The Vosk model in {folder} is damaged. Delete it, or {_REMEDY}") from error

    def knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)

    def decoder(self, phrases: Sequence[str]) -> Decoder:
        """Hears only these phrases' words, and favours the pairs of words that they hold."""
        return Decoder(vosk.KaldiRecognizer(self._model, RATE, json.dumps([*phrases, UNKNOWN], ensure_ascii=False)))

    def dictation(self) -> Decoder:
        """Hears any English, less well and at several times the cost."""
        return Decoder(vosk.KaldiRecognizer(self._model, RATE))


def model_folder(download: Download = SMALL_ENGLISH) -> Path:
    """The user's own model, or else ours, which is downloaded at first use."""
    if own := settings.vosk_model():
        return own
    folder = download.path.with_suffix("")
    if _missing_parts(folder):
        download.fetch(_REMEDY)
    return folder


def _plainly_named_folder() -> str | None:
    """On Windows, Vosk cannot open a path with letters outside ASCII, and the temp folder holds the account's name."""
    return None if tempfile.gettempdir().isascii() else os.environ.get("PROGRAMDATA")


def _missing_parts(folder: Path) -> list[str]:
    return [part for part in _PARTS if not (folder / part).is_file()]
