import pytest

from tests.scripts import play


@pytest.fixture
def conflict(open_table):
    table = open_table(rules="anarchy")
    play(table, "Ruth with body against Gaunt |")
    return table


@pytest.mark.parametrize(
    ("stakes", "shown"),
    [("I want to get past", "to get past"), ("she needs the key", "the key"), ("wanted posters", "wanted posters")],
)
def test_stakes_do_not_want_twice(conflict, stakes, shown):
    assert conflict.say(f"Ruth wants: {stakes}").text == f"Ruth wants: {shown}"
    assert conflict.view().state.sides["Ruth"].stakes == stakes


def test_the_assistant_does_not_roll_ahead_of_dice_that_are_being_read_out(conflict):
    play(conflict, "Gaunt rolls Gaunt rolls order 6 5 4 |")
    assert conflict.view().state.sides["Inspector Gaunt"].faces.order == (6, 5, 4)


def test_faces_of_the_wrong_colours_are_given_back_as_they_should_be_said(open_table):
    table = open_table(rules="anarchy")
    for sentence in ("Ruth with body against Gaunt", "Ruth uses Father"):
        table.say(sentence)
    assert '"Ruth rolls 6 2 order 5 1"' in table.say("Ruth rolls 6 2 5 1").text


def test_a_pool_that_has_shrunk_says_why(open_table):
    table = open_table(rules="anarchy")
    for line in (
        "Ruth with wits against Gaunt",
        "Ruth crosses the line",
        "Ruth rolls 1 1 1 1",
        "Gaunt rolls order 6 6 6 6",
    ):
        assert table.say(line).outcome == "ruled"
    table.say("Ruth shifts attribute")
    ruling = table.say("Ruth with wits against Gaunt").text
    assert "Ruth's pool is a die down from a setback, and halved for crossing the line." in ruling


def test_bowing_out_says_why_no_die_comes_back(open_table):
    table = open_table(rules="anarchy")
    table.say("Ruth with wits against Gaunt")
    assert "No die comes back" in table.say("Ruth bows out").text


def test_the_opposition_s_stakes_are_told_when_it_wins(open_table):
    table = open_table(rules="anarchy")
    for line in ("Ruth with wits against Gaunt", "Gaunt wants: to drag Ruth off the bus", "Ruth rolls 1 1 1 1"):
        table.say(line)
    table.say("Gaunt rolls order 6 6 6 6")
    assert "Ruth off the bus" in table.view().last_move.narrations["story"].text
