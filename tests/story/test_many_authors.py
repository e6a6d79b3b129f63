"""A story that several seats tell at once."""

import pytest

from assistant.table.seats import Seat, Turn
from tests.story.test_memory import screenplay

NELL, OTIS = Seat(gm=False, character="Nell"), Seat(gm=False, character="Otis")
MOON, DOG = "The moon comes out over the gasworks.", "A dog barks."


def prose(table):
    return [[one.text for one in step.passages] for step in table.view().history()]


def test_undo_spares_other_people_s_prose_and_says_that_it_took_one_s_own(table, open_table):
    table.say("fail by 4", NELL)
    for line, seat in ((MOON, OTIS), ("The fence is wet.", NELL), (DOG, None)):
        table.say(line, seat)
    assert table.say("undo", NELL).text == 'Taken back: "fail by 4", with 1 line of story.'
    table.say("fail by 7", NELL)
    reopened = open_table()
    assert prose(reopened) == [[MOON, DOG], []]
    assert reopened.say("cuttings").facts["cuttings"] == ["The fence is wet."]


def test_redo_puts_spared_prose_back_after_its_own_move_unless_it_was_struck(table):
    for line, seat in (("fail by 1", NELL), (MOON, OTIS), ("fail by 2", NELL), (DOG, OTIS), ("Rain falls.", OTIS)):
        table.say(line, seat)
    table.say("undo", NELL)
    table.say("note: the pigeon is a ringer")
    table.say("undo", NELL)
    table.say("strike that", OTIS)
    table.say("redo", NELL)
    table.say("redo", NELL)
    assert [lines for lines in prose(table) if lines] == [[MOON], [DOG]]
    assert table.view(NELL).history()[-1].passages[0].text == DOG


def test_the_story_of_a_move_that_has_gone_is_kept_as_prose(table):
    step = table.say("Otis succeeds").step
    table.say("undo")
    assert table.take(Turn(f"tell it: {DOG}", OTIS, about=step)).facts == {"kept": True}
    assert prose(table) == [[DOG]]


def test_a_player_s_i_and_my_are_their_character_s(table):
    for line in ("I keep watch by the bins.", "Nell searches my locker.", 'Slab shouts "I see you" at the wall.'):
        table.say(line, OTIS)
    assert "@OTIS (V.O.)\nI keep watch by the bins." in screenplay(table)
    assert [one.speaker for one in table.view().history()[0].passages] == ["Otis", "Otis", ""]
    assert table.view().memory.scene.intent_of("Nell").doing == "searching Otis's locker"


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("Otis punches Derek in the face", "!Otis punches Derek in the face.\n"),
        ("I punch Derek in the face", "@OTIS (V.O.)\nI punch Derek in the face.\n"),
        ("Otis takes on Derek", None),
        ("Otis fails by seven, picking the lock", None),
        ("Otis botches it, give me a four", None),
        ("I want to lose to Derek", None),
    ],
)
def test_the_words_that_made_a_move_are_in_the_screenplay_unless_they_are_the_game_s(table, line, written):
    assert table.say(line, OTIS).step
    assert written in screenplay(table) if written else f"{line}." not in screenplay(table)


@pytest.mark.parametrize(("move", "place"), [("fail by 4", "the gasworks"), ("end scene", "")])
def test_undo_spares_the_gm_s_thread_and_place_unless_it_takes_the_scene_back(table, move, place):
    table.say(move, NELL)
    table.say("scene: the gasworks")
    table.say("thread: Derek has the keys")
    table.say("undo", NELL)
    memory = table.view().memory
    assert (memory.scene.place, [one.thread.what for one in memory.threads]) == (place, ["Derek has the keys"])
