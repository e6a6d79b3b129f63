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
