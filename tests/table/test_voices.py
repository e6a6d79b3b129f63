"""What speech adds to a line: the rest of a sentence after a pause, and a second microphone."""

import pytest

from assistant.table.replies import Narration, Seat
from assistant.table.seats import Turn, Voice

NELL, OTIS = "Nell", "Otis"


@pytest.fixture
def table(open_table):
    return open_table(
        cast="""
        main = [{ name = "Nell", piss = 4, vinegar = 6 }, { name = "Otis", piss = 1, vinegar = 9 }]
        secondary = [{ name = "Doris", stereotype = "landlady", vinegar = 11 }]
        """
    )


def go_on(table, first, whole):
    return table.take(Turn(whole, table.seat, spoken=True, amends=table.say(first, spoken=True).step or 0))


def heard(table, microphone, text, since, character=None):
    seat = Seat(gm=not character, character=character)
    return table.take(Turn(text, seat, spoken=True, voice=Voice(microphone, since)))


def pile(table):
    return table.view().summary["pile"]


def test_the_whole_sentence_takes_the_place_of_its_first_part(table, open_table):
    before = table.view().summary
    reply = go_on(table, "Nell takes on Doris", "Nell takes on Doris with two piss")
    assert (reply.facts["amends"], reply.command["piss"], reply.facts["narrator"]) == (True, 2, "player")
    assert open_table().view().summary == table.view().summary
    table.say("undo")
    assert table.view().summary == before
    assert table.say("redo").facts["narrator"] == "player"


def test_the_narration_is_for_the_whole(table):
    reply = go_on(table, "Nell fails by four", "Nell fails by four picking the lock")
    told = [output for output in table.outputs if isinstance(output, Narration)]
    assert (told[-1].reply, pile(table)) == (reply.id, 4)
    assert table.view().last_move.narrations["story"].text == told[-1].text


def test_words_that_were_typed_meanwhile_are_kept(table):
    first = table.say("Nell fails by four")
    table.say("tell it: The hinge came too.")
    table.take(Turn("Nell fails by four in a fight", table.seat, amends=first.step))
    assert table.view().last_move.narrations["story"].text == "The hinge came too."


def test_an_end_that_the_rules_refuse_leaves_the_first_part_standing(table):
    reply = go_on(table, "Otis takes on Doris", "Otis takes on Doris with two piss")
    assert (reply.outcome, "amends" in reply.facts) == ("refused", False)
    assert reply.text.endswith('"Otis takes on Doris" stands.')
    assert table.view().last_move.said == "Otis takes on Doris"


def test_an_end_that_comes_after_another_move_changes_nothing(table):
    first = table.say("Nell fails by four")
    table.say("Otis fails by two")
    late = table.take(Turn("Nell fails by four in a fight", table.seat, amends=first.step))
    assert (late.facts["why"], pile(table)) == ("stale", 6)


def test_an_end_that_needs_a_question_amends_once_it_is_answered(table):
    assert go_on(table, "Nell fails by four", "Nell fails by four starting a brawl").outcome == "unclear"
    assert (table.say("yes").facts["amends"], pile(table)) == (True, 4)


@pytest.mark.parametrize("order", [("room", "phone"), ("phone", "room"), ("phone", "phone")])
@pytest.mark.parametrize(
    ("said", "pile_after"), [("Nell fails by seven", 10), ("undo", 1), ("make that five", 6), ("flashback", 5)]
)
def test_a_sentence_that_two_microphones_hear_is_ruled_once(table, open_table, order, said, pile_after):
    table.say("Otis fails by 1")
    table.say("Otis fails by 2")
    since, other_program = table.view().row, open_table()
    heard(table, order[0], said, since)
    assert heard(other_program, order[1], said, since).facts == {"heard_twice": True}
    assert pile(other_program) == pile_after


def test_a_phone_puts_right_what_the_room_made_of_the_same_sentence(table):
    since = table.view().row
    heard(table, "room", "I fail by eleven", since)
    reply = heard(table, "phone", "I fail by seven", since, NELL)
    assert (reply.facts["who"], reply.facts["amends"], pile(table)) == (NELL, True, 7)


def test_two_people_who_speak_at_once_are_both_ruled(table):
    since = table.view().row
    heard(table, "phone", "I fail by seven", since, NELL)
    heard(table, "phone", "I fail by seven", since, OTIS)
    heard(table, "room", "flashback", since)
    assert pile(table) == 16


def test_a_tap_or_an_earlier_sentence_is_no_twin(table):
    heard(table, "phone", "I fail by seven", table.view().row, NELL)
    since = table.view().row
    table.say("fail by seven")
    heard(table, "room", "fail by seven", since)
    assert pile(table) == 21
