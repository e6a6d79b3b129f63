"""The margins, on guesses that are written out."""

import pytest

from assistant.speech.candidates import Reader
from assistant.speech.judge import judge
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Guess
from assistant.speech.utterance import Utterance


def guesses(scores):
    return [Guess(tuple(text.split()), (0.0,) * len(text.split()), score) for text, score in scores.items()]


@pytest.fixture
def decide(table):
    def decide_on(scores, dictated="", is_faint=False, question=None):
        reader = Reader(table.language, table.view().cast, Lexicon(lambda word: True, ()))
        return judge(Utterance(b"", guesses(scores), is_faint), reader, lambda pcm: guesses({dictated: 0}), question)

    return decide_on


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        ({"fail by nine": 0, "fail by five": -2}, "fail by nine"),
        ({"fail by fifteen": 0, "fail by fifty": -1}, "fail by fifteen"),
        ({"nora succeeds": 0, "ok nora succeeds": -0.1}, "nora succeeds"),
        ({"fail by want": 0, "fail by one": -2}, "fail by one"),
        ({"on fail by six": 0}, "fail by six"),
    ],
)
def test_a_clear_reading_stands_without_a_question(decide, scores, sentence):
    heard = decide(scores)
    assert (heard.text, heard.question) == (sentence, None)


@pytest.mark.parametrize(
    "scores",
    [
        {},
        {"": 0},
        {"a montage": 0},
        {"don't fail by six": 0, "fail by six": -0.5},
        {"failed by six": 0, "fail by six": -2},
        {"take over boris": 0, "take over doris": -3},
        {"take over james": 0, "take over doris": -1.5},
    ],
)
def test_talk_is_not_bent_into_a_move(decide, scores):
    assert decide(scores) is None


@pytest.mark.parametrize(
    ("scores", "asked", "answer", "degree", "who"),
    [
        ({"fail by fifty": 0, "fail by fifteen": -1}, "Fifty or fifteen?", "fifteen", 15, None),
        ({"nora fails by two": 0, "stanley fails by two": -1}, "Nora or stanley?", "Stanley", 2, "Big Stanley"),
        ({"fail by two": 0, "nora fails by two": -1}, 'Did you say "fail by two"?', "yes", 2, None),
    ],
)
def test_a_close_call_is_asked_about_and_one_word_settles_it(table, decide, scores, asked, answer, degree, who):
    heard = decide(scores)
    assert table.ask(heard.text, heard.question, table.seat).text.lower() == asked.lower()
    assert table.view().summary["pile"] == 0
    reply = table.say(answer, spoken=True)
    assert (reply.command["degree"], reply.command.get("who")) == (degree, who)


def test_an_answer_that_is_as_close_a_call_is_asked_for_again(decide):
    question = decide({"fail by fifty": 0, "fail by fifteen": -1}).question
    assert decide({"fifty": 0, "fifteen": -0.5}, question=question).question is question


def test_a_faint_number_that_was_only_the_runner_up_is_asked_about(decide):
    assert decide({"fail by knife": 0, "fail by nine": -0.5}, is_faint=True).question.options == ("fail by nine",)


def test_a_word_of_the_sentence_read_back_is_not_a_yes(decide):
    question = decide({"fail by knife": 0, "fail by nine": -0.5}, is_faint=True).question
    assert [question.chosen(answer) for answer in ("nine", "one", "yeah")] == [None, None, "fail by nine"]


def test_dictation_decides_what_a_tail_is(decide):
    scores = {"fail by two [unk]": 0}
    assert decide(scores, dictated="while juggling eggs").text == "fail by two while juggling eggs"
    assert decide(scores, dictated="is all you can do") is None


@pytest.mark.parametrize(
    ("sentence", "waits"),
    [
        ("nora fails by two", False),
        ("i fail by two", False),
        ("flashback", False),
        ("fail by two", True),
        ("nora takes on doris", True),
        ("take over doris", True),
    ],
)
def test_the_commonest_moves_are_ruled_without_waiting_for_more(decide, sentence, waits):
    assert (decide({sentence: 0}).awaits is not None) == waits
