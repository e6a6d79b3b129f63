"""What the second game asks of the ear: runs of dice, words of one syllable, owed choices and new names."""

import pytest

from assistant.table.ear import QUESTION_LAPSES_S

CAST = """
rules = "anarchy"
npc = [{ name = "Oscar", kind = "official", body = 3, intellect = 3, wits = 3 }]

[[member]]
name = "Nora"
body = 4
intellect = 3
wits = 3
order_traits = ["Chemistry"]
anarchy_relationships = { Mother = 1 }
"""
CONFLICT = "Nora with wits against Oscar"


@pytest.fixture
def table(open_table):
    return open_table(rules="anarchy", cast=CAST)


@pytest.fixture
def after_a_win(table):
    for said in (CONFLICT, "Nora rolls 6 5 2", "Oscar rolls order 1 1 1"):
        table.say(said)
    assert table.view().summary["owed"] == ["Nora"]


def test_a_conflict_is_built_by_voice_through_its_pauses(table, ear, play):
    play(ear, CONFLICT, 0.8, "against four order dice", 1.5, "Nora uses Chemistry")
    assert table.view().summary["sides"] == {"Nora": "3/1", "Oscar": "0/3", "opposition": "0/4"}
    assert play(ear, "stakes for Nora", 0.7, "to get away")[0]["text"] == "to get away"


def test_dice_are_read_out_one_at_a_time(table, ear, play):
    said = play(ear, "Nora rolls", 0.5, "six", 0.8, "two", 0.4, "order", 0.7, "six", 0.6)
    assert said == [table.say("Nora rolls 6 2 order 6").command]


def test_one_syllable_counts_only_when_it_stands_alone(ear, play):
    assert play(ear, "a sausage", 0.5, "roll", 1.0) == []
    assert play(ear, "roll", 0.4, "put the kettle on", 1.0) == []
    assert play(ear, "odds", 1.5, "roll") == [{"move": "odds"}, {"move": "roll"}]


@pytest.mark.usefixtures("after_a_win")
@pytest.mark.parametrize("said", [("Nora gains trait cool head",), ("new trait", 1.5, "cool head", 1.5, "yes")])
def test_a_new_name_is_dictated(table, ear, play, said):
    play(ear, *said)
    assert table.view().summary["cast"]["Nora"]["traits"]["Cool Head"] == "anarchy"


@pytest.mark.usefixtures("after_a_win")
def test_an_owed_choice_outlasts_its_question_but_must_then_be_said_in_full(table, ear, play):
    assert play(ear, QUESTION_LAPSES_S, "mother", 1.5, "two", 1.0) == []
    play(ear, "deepen mother")
    assert table.view().summary["cast"]["Nora"]["relationships"] == {"Mother": "2/0"}
