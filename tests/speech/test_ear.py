"""Real sound through the real model to a real table."""

import pytest

from assistant.errors import UserError
from assistant.language.questions import Question
from assistant.speech.loudspeaker import ECHO_S
from assistant.table.ear import QUESTION_LAPSES_S, Ear
from assistant.table.replies import Narration, Notice, Reply
from assistant.table.seats import Turn

SEVEN = {"move": "fail", "degree": 7}


def test_a_failure_is_ruled_narrated_and_put_right_by_voice(table, ear, play):
    assert play(ear, "fail by seven") == [SEVEN]
    assert isinstance(table.outputs[-1], Narration)
    play(ear, "make that seventeen", 1.0, "that was Nora")
    assert (table.view().summary["pile"], table.view().last_move.facts["who"]) == (17, "Nora")
    assert play(ear, "another") == [{"move": "another"}]
    assert play(ear, "scratch that") == [{"move": "undo"}]


def test_a_description_is_taken_down_for_the_narrator(ear, play):
    (command,) = play(ear, "Nora fails by four picking the lock")
    assert command == {"move": "fail", "who": "Nora", "degree": 4, "doing": "picking the lock"}


def test_talk_gets_no_reply_and_its_words_are_not_shown(ear, play):
    talk = ["fail by seven is all you can do", "Nora takes on Kevin", "put the kettle on"]
    assert {said: play(ear, said) for said in talk} == dict.fromkeys(talk, [])  # noqa: RUF024
    assert (ear.has_heard_talk, ear.last_heard) == (True, "")


def test_a_number_off_the_chart_is_refused_as_it_stands(table, ear, play):
    assert play(ear, "fail by fifty") == [{"move": "fail", "degree": 50}]
    assert table.outputs[0].outcome == "refused"


def test_a_question_is_answered(table, ear, play):
    play(ear, "what if I fail by nine")
    (reply,) = table.outputs
    assert (reply.facts["answered"], reply.state["pile"]) == (True, 0)


def test_the_rest_of_a_sentence_amends_its_step(table, ear, play):
    before = table.view().summary
    first, whole = play(ear, "Nora takes on Doris", 0.7, "with two piss")
    assert ("piss" in first, whole["against"], whole["piss"]) == (False, "Knuckleduster Doris", 2)
    assert [one.facts.get("amends") for one in table.outputs if isinstance(one, Reply)] == [None, True]
    table.say("undo")
    assert table.view().summary == before


@pytest.mark.parametrize("pause", [0.5, 1.5, 2.5])
def test_an_attempt_may_follow_a_pause_after_ladder(ear, play, pause):
    assert play(ear, "ladder", pause, "Nora picking the lock") == [
        {"move": "ladder"},
        {"move": "ladder", "who": "Nora", "doing": "picking the lock"},
    ]


def test_talk_or_a_move_after_ladder_is_no_attempt(ear, play):
    assert play(ear, "ladder", 1.5, "put the kettle on", 4.0) == [{"move": "ladder"}]
    assert play(ear, "ladder", 1.5, "fail by seven") == [{"move": "ladder"}, SEVEN]


def test_a_lead_in_makes_talk_of_what_follows_a_pause(ear, play):
    assert play(ear, "you could", 0.5, "fail by seven") == []


def test_a_move_is_caught_between_speakers_who_leave_no_room(ear, play):
    assert play(ear, "put the kettle on", 0.18, "fail by seven", 0.18, "put the kettle on") == [SEVEN]


def test_a_new_name_that_the_model_lacks_is_announced_and_heard(table, model, ear, play):
    assert not model.knows("ratface")
    table.say("secondary Ratface, informer, vinegar 5")
    (command,) = play(ear, "Nora takes on Ratface")
    assert command["against"] == "Ratface"
    assert any(isinstance(output, Notice) and '"rat face"' in output.text for output in table.outputs)


def test_an_alias_is_heard_and_kept_with_the_game(table, open_table, ear, play):
    assert table.say("alias Oscar: Doris").outcome == "refused"
    assert table.say("alias Oscar: seven").outcome == "refused"
    table.say("alias Oscar: Greg")
    assert play(ear, "Nora takes on Greg")[0]["against"] == "Oscar the Ferret"
    assert open_table().view().cast.aliases == (("Oscar the Ferret", "Greg"),)


def test_one_word_answers_a_question_until_it_lapses(table, ear, play):
    def ask():
        question = Question("Fifteen or fifty?", ("fifteen", "fifty"), lambda number: f"fail by {number}")
        table.ask(Turn("fail by fifteen", table.seat), question)

    assert play(ear, "fifteen") == []
    ask()
    assert play(ear, "fifteen") == [{"move": "fail", "degree": 15}]
    ask()
    assert play(ear, QUESTION_LAPSES_S, "fifteen") == []


def test_mute(ear, play):
    ear.muted = True
    assert play(ear, "fail by seven") == []
    ear.muted = False
    assert play(ear, "fail by seven") == [SEVEN]


def test_push_to_talk_opens_for_one_sentence(table, model, play):
    ear = Ear(table, model, push_to_talk=True)
    assert play(ear, "fail by seven") == []
    ear.press()
    assert play(ear, "fail by seven", 1.0, "scratch that") == [SEVEN]


def test_a_wake_word_is_needed_once_it_is_chosen(table, model, play):
    assert play(Ear(table, model, wake_word="Computer"), "fail by seven", 1.5, "computer fail by seven") == [SEVEN]
    with pytest.raises(UserError, match="everyday word"):
        Ear(table, model, wake_word="xqzzt")


def test_its_own_voice_is_not_obeyed_when_it_comes_back_a_second_late(ear, play):
    ear.cover(ECHO_S)  # as the loudspeaker does when it has just finished
    assert play(ear, "scratch that", 1.5, "fail by seven") == [SEVEN]
