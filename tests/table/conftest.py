import pytest


@pytest.fixture
def prep(open_table):
    """Types lines into a new game's prep. Gives the table, and the last reply."""

    def after(*lines, rules="collision"):
        table = open_table(rules=rules, cast="")
        table.open_with("prep")
        return table, [table.say(line) for line in lines][-1].text

    return after


@pytest.fixture
def prepped(prep):
    """The same, and lets prep do the rest. Gives the state, that reply, and the sheet."""

    def after(*lines, rules="collision"):
        table, reply = prep(*lines, rules=rules)
        table.say("do it all for me")
        return table.view().own_state, reply, table.say("prep sheet").text

    return after
