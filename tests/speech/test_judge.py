"""The fitted score, on guesses that are written out."""

import pytest

from assistant.speech.candidates import Reader
from assistant.speech.cases import Hearing
from assistant.speech.judge import bar, judge
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Guess
from assistant.speech.utterance import Utterance
from assistant.table.advisor import TableAdvisor
from assistant.table.seats import Turn


def guesses(scores):
    return [Guess(tuple(text.split()), (0.0,) * len(text.split()), score) for text, score in scores.items()]


@pytest.fixture
def decide(table):
    def decide_on(scores, dictated=None):
        lexicon, advisor = Lexicon(lambda word: True, ()), TableAdvisor(table, table.seat)
        reader = Reader(table.language, table.view().cast, lexicon, advisor)
        hearing = Hearing(Utterance(b"", guesses(scores)), reader)
        return judge(hearing.cases(lambda pcm: guesses(dictated or {"": 0})), reader, bar("room"))

    return decide_on


@pytest.mark.parametrize(
    ("scores", "sentence"),
    [
        ({"fail by nine": 0, "fail by five": -2}, "fail by nine"),
        ({"fail by fifteen": 0, "fail by fifty": -1}, "fail by fifteen"),
        ({"nora succeeds": 0, "ok nora succeeds": -0.1}, "nora succeeds"),
        ({"nora fail by two": 0, "nora fails by two": -0.1}, "nora fails by two"),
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
        {"that was a great montage": 0},
        {"don't fail by six": 0, "fail by six": -2.5},
        {"take over boris": 0, "take over doris": -3},
        {"take over james": 0, "take over doris": -1.5},
    ],
)
def test_talk_is_not_bent_into_a_move(decide, scores):
    heard = decide(scores)
    assert heard is None or heard.question


def test_a_close_call_is_offered_and_a_yes_takes_it(table, decide):
    heard = decide({"nora fails by knife": 0, "nora fails by nine": -4})
    assert table.ask(Turn(heard.text, table.seat), heard.question).text == "Nora fails by nine?"
    assert [heard.question.chosen(answer) for answer in ("nine", "yeah")] == [None, "nora fails by nine"]
    assert table.view().summary["pile"] == 0
    assert table.say("yes", spoken=True).state["pile"] == 9


def test_two_readings_that_differ_in_a_word_are_told_apart_by_that_word(table, decide):
    heard = decide({"fail by knife": 0, "fail by nine": -0.3, "fail by five": -0.4})
    assert table.ask(Turn(heard.text, table.seat), heard.question).text == "Nine or five?"
    assert table.say("five", spoken=True).state["pile"] == 5


def test_the_game_chooses_between_close_names(decide):
    """Nobody is playing Doris."""
    assert decide({"doris fails by two": 0, "nora fails by two": -0.5}).text == "nora fails by two"


def test_people_s_own_words_count_when_dictation_agrees(decide):
    scores = {"nora messes it up by six": 0}
    heard = decide(scores, dictated={"nor a messes it up by six": 0})
    assert (heard.text, heard.question) == ("Nora fails by 6", None)


def test_dictation_decides_what_a_tail_is(decide):
    scores = {"fail by two [unk]": 0}
    assert decide(scores, dictated={"while juggling eggs": 0}).text == "fail by two while juggling eggs"
    assert decide(scores, dictated={"is all you can do": 0}) is None


def test_a_word_that_may_have_been_misheard_is_not_kept(decide):
    dictated = {"climbing the fence behind the bakery": 0, "climbing the fence behind the battery": -0.5}
    assert decide({"nora fails by two climbing [unk]": 0}, dictated).text == "nora fails by two climbing the fence"
