import json
import math
import queue
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from assistant.errors import UserError
from assistant.speech.loudspeaker import ECHO_S, Loudspeaker, piper_voice


def test_the_ear_is_covered_while_each_sentence_plays_and_for_its_echo():
    happened = []
    loudspeaker = Loudspeaker(str.split, cover=happened.append, report=pytest.fail, play=happened.append)
    loudspeaker.say("Trouble. Undo.")
    loudspeaker.finish()
    assert happened == [math.inf, "Trouble.", ECHO_S, math.inf, "Undo.", ECHO_S]


def test_a_broken_loudspeaker_is_reported_once_and_leaves_the_ear_open():
    def play(clip):
        raise UserError("Cannot play sound.")

    covered, reported = [], []
    loudspeaker = Loudspeaker(str.split, covered.append, reported.append, play)
    loudspeaker.chime()
    loudspeaker.say("Trouble.")
    loudspeaker.finish()
    assert (reported, covered[-1]) == (["Cannot play sound."], ECHO_S)


def test_a_voice_that_breaks_is_reported_and_the_next_text_is_still_read():
    def voice(text):
        return [text.encode("ascii")]

    played, reported = queue.SimpleQueue(), []
    loudspeaker = Loudspeaker(voice, lambda seconds: None, reported.append, played.put)
    loudspeaker.say("Zoë.")
    loudspeaker.say("Nell.")
    assert played.get(timeout=20) == b"Nell."
    assert len(reported) == 1 and "UnicodeEncodeError" in reported[0]


def test_a_damaged_voice_is_a_plain_error(tmp_path, monkeypatch):
    def load(file):
        return json.loads(Path(f"{file}.json").read_bytes())

    monkeypatch.setitem(sys.modules, "piper", SimpleNamespace(PiperVoice=SimpleNamespace(load=load)))
    for name in ("voice.onnx", "voice.onnx.json"):
        (tmp_path / name).write_text("<html>")
    with pytest.raises(UserError, match="damaged"):
        piper_voice(tmp_path / "voice.onnx")


def test_a_voice_that_cannot_be_had_is_a_plain_error(tmp_path):
    with pytest.raises(UserError, match=r"(?i)piper"):
        piper_voice(tmp_path / "absent.onnx")
