from assistant.speech.recogniser import Recogniser
from assistant.speech.sound import FRAME_BYTES, to_pcm, to_wave
from assistant.speech.soundcheck import SoundCheck, room_fault
from tests.speech.sounds import scene


def frames(pcm):
    return [pcm[at : at + FRAME_BYTES] for at in range(0, len(pcm) - FRAME_BYTES, FRAME_BYTES)]


def test_a_muted_microphone_is_found_out():
    assert "Unmute" in room_fault(frames(bytes(40_000)))
    assert room_fault(frames(scene())) is None


def test_a_phrase_and_names_are_tried_in_turn(table, model):
    overloaded = to_pcm(40 * to_wave(scene("scratch that")))
    sound = scene("scratch that", 1.0, "Nora", 1.0, "Nora") + overloaded
    check = SoundCheck(frames(sound), Recogniser(model, table.language, table.view().cast))
    assert check.phrase_fault(check.next_utterance(), "scratch that") is None
    assert check.name_fault(check.next_utterance(), "Nora") is None
    assert check.name_fault(check.next_utterance(), "Big Stanley") == "That was taken for Nora."
    assert "Turn the input down" in check.phrase_fault(check.next_utterance(), "scratch that")
