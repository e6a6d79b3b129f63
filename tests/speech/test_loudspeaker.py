import math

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


def test_a_voice_that_cannot_be_had_is_a_plain_error(tmp_path):
    with pytest.raises(UserError, match=r"(?i)piper"):
        piper_voice(tmp_path / "absent.onnx")
