"""Plays a script of `sentence | what must hold` lines at a table."""

import json

from assistant.table.replies import Narration

OUTCOMES = ("ruled", "refused", "unclear", "talk")


def play(table, script):
    """A bare word is the outcome, or else the code of a refusal. `Nell.piss=2` looks into the facts or the state."""
    for line in script.strip().splitlines():
        sentence, _, expectations = line.strip().partition("|")
        before = table.view().summary
        reply = table.say(sentence)
        expected = [word.strip() for word in expectations.split(";") if word.strip()]
        outcome = next((word for word in expected if "=" not in word), "ruled")
        assert (reply.outcome if outcome in OUTCOMES else reply.facts.get("why")) == outcome, (line, reply.text)
        assert reply.outcome == "ruled" or reply.state == before, line
        assert not reply.facts.keys() & reply.state.keys(), line
        for path, wanted in (word.split("=") for word in expected if "=" in word):
            assert _look_up(reply, path) == wanted, (line, reply.text)
    return reply


def narrations(table):
    return [output for output in table.outputs if isinstance(output, Narration)]


def _look_up(reply, path):
    value = {**reply.state["cast"], **reply.state, **reply.facts}
    for part in path.split("."):
        (key,) = [part] if part in value else [name for name in value if part in name.split()]
        value = value[key]
    if isinstance(value, list | dict):
        return ", ".join(value)
    return value if isinstance(value, str) else json.dumps(value)
