"""The Python that docs/voice.md shows, at the import paths that were released."""

from assistant.library import open_table
from assistant.speech.model import SpeechModel, model_folder
from assistant.table.ear import Ear
from assistant.table.replies import Seat
from tests.speech.sounds import scene


def test_another_front_end(table, game_file, installed_model):
    outputs = []
    with open_table(game_file) as table:
        ear = Ear(table, SpeechModel(model_folder()), Seat(gm=False, character="Nora"))
        table.listeners.append(outputs.append)
        ear.hear(scene("fail by seven"))
        assert table.say("status", Seat(True, None), spoken=False, at=None).state["pile"] == 7
    assert [output.row()["type"] for output in outputs] == ["reply", "narration", "reply"]
    assert outputs[0].facts["who"] == "Nora"


def test_a_listener_may_speak(table):
    table.listeners.append(lambda output: getattr(output, "said", "") == "fail by 1" and table.say("fail by 2"))
    table.say("fail by 1")
    assert table.say("status").state["pile"] == 3
