"""Three ways from sound to moves: ours, and Vosk as it comes, with and without a grammar."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from typing import Any

import vosk

from assistant.language.sentences import as_said
from assistant.language.words import FILLERS
from assistant.speech.grammar import move_phrases
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import UNKNOWN, SpeechModel, model_folder
from assistant.speech.sound import BYTES_A_SECOND, RATE
from assistant.table.ear import Ear
from assistant.table.replies import Output, Reply
from assistant.table.service import Table
from benchmarks.speech.score import Decision
from rules.core import Command

Contender = Callable[[Table[Any], Iterable[bytes]], Iterator[Decision]]


def ours(table: Table[Any], sound: Iterable[bytes]) -> Iterator[Decision]:
    outputs: list[Output] = []
    table.listeners.append(outputs.append)
    ear = Ear(table, SpeechModel(model_folder()))
    for pcm in sound:
        began = time.perf_counter()
        ear.hear(pcm)
        for output in outputs:
            if isinstance(output, Reply) and output.outcome != "talk":
                command = None if output.outcome == "unclear" else output.command
                thinking_s, amends = time.perf_counter() - began, "amends" in output.facts
                yield Decision(output.at or 0, output.said, command, thinking_s, amends, "answered" in output.facts)
        outputs.clear()


def dictation(table: Table[Any], sound: Iterable[bytes]) -> Iterator[Decision]:
    return _plain_vosk(table, sound, vosk.KaldiRecognizer(stock_model(), RATE))


def grammar(table: Table[Any], sound: Iterable[bytes]) -> Iterator[Decision]:
    model = stock_model()
    lexicon = Lexicon(lambda word: model.vosk_model_find_word(word) >= 0, reserved=())
    moves = move_phrases(table.language, table.view().cast, lexicon)
    phrases = [*moves, *(f"{filler.lower()} {move}" for filler, move in zip(cycle(FILLERS), moves[::4])), UNKNOWN]
    return _plain_vosk(table, sound, vosk.KaldiRecognizer(model, RATE, json.dumps(phrases)))


def stock_model() -> vosk.Model:
    vosk.SetLogLevel(-2)
    return vosk.Model(str(model_folder()))


def _plain_vosk(table: Table[Any], sound: Iterable[bytes], recognizer: vosk.KaldiRecognizer) -> Iterator[Decision]:
    """Vosk ends each utterance by its own rules, and its best guess goes to the same parser as ours."""
    seconds = 0.0
    for pcm in sound:
        began = time.perf_counter()
        seconds += len(pcm) / BYTES_A_SECOND
        if recognizer.AcceptWaveform(pcm):
            text = json.loads(recognizer.Result())["text"]
            if isinstance(meaning := table.understand(text, spoken=True), Command):
                yield Decision(seconds, text, as_said(meaning), time.perf_counter() - began)


CONTENDERS: dict[str, Contender] = {"ours": ours, "grammar": grammar, "dictation": dictation}
