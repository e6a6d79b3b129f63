"""Stakes are turned to fit a sentence only when nothing is lost by it."""

import pytest

from assistant.games.anarchy.story import stakes


@pytest.fixture
def table(open_table):
    table = open_table(rules="anarchy")
    table.say("Ruth with wits against Gaunt")
    return table


def aim_of(table, text):
    assert table.say(f"Ruth wants: {text}").step
    state = table.view().state
    return stakes.aim(state.sides["Ruth"], state)


@pytest.mark.parametrize(
    ("text", "do"),
    [
        ("to ram the barrier", "ram the barrier"),
        ("Get past the guard", "get past the guard"),
        ("I want to burn the file", "burn the file"),
        ("reaching the boat", "reach the boat"),
        ("The papers", "get the papers"),
        ("Gaunt's keys", "get Gaunt's keys"),
        ("Omar to go free", "get Omar to go free"),
    ],
)
def test_a_phrase_is_turned(table, text, do):
    assert aim_of(table, text).do == do


@pytest.mark.parametrize(
    "text",
    [
        "I get out with the register, and Gaunt never learns my name",
        "I get out with the register",
        "We all escape",
        "She keeps her job",
        "Gaunt capitulates",
        "Gaunt never learns my name",
        "The guards look away",
        "Nobody gets hurt",
        "Nothing is found",
        "Don't get caught",
        "to get away, and to leave no trace",
        "to leave before I am seen",
    ],
)
def test_a_sentence_is_quoted_whole(table, text):
    assert aim_of(table, text) is None
    view = table.view()
    screenplay = view.game.display.screenplay(list(view.moments())[::-1], view.state)
    assert f'Ruth wants this: "{text}".' in [element.text for element in screenplay]
