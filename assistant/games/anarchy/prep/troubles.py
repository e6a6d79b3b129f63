"""Complications that come of the idea itself: its relatives, its secret, its other people and its snags."""

import re
from collections.abc import Iterator

import prompts
from assistant.games.anarchy.prep import kin, setting
from rules.anarchy.state import State

_MOST_BYSTANDERS = 2


def of(state: State, target: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each is a line of `troubles.toml`, with the blanks that are its own."""
    data, relatives = prompts.data("anarchy/troubles"), kin.of(state)
    discovery, kind = setting.of(state).get("discovery", ""), setting.job(state).kind
    named = [name for name in state.members if name in discovery] or [one.member for one in relatives]
    at_risk = {"who": named[0]} if named else {}
    for one in relatives:
        line = data["relative at stake" if target in (one.name, one.part) else "relative"]
        yield line, {"who": one.member, "relative": one.label, "tie": one.tie}
    if discovery:
        yield data["discovery"], {"discovery": discovery}
    for snag in data["snags"]:
        if kind != snag.get("unless") and (found := re.search(snag["told"], state.idea, re.IGNORECASE)):
            yield snag["line"], at_risk | {name: words for name, words in found.groupdict().items() if words}
    spoken_for = {target, *(one.name for one in relatives)}
    parts = setting.labels(state)
    bystanders = (one.name for one in state.npcs.values() if one.kind == "other" and one.name not in spoken_for)
    others = [name for name in bystanders if name in parts or name in state.idea]
    for name, line in zip(others[:_MOST_BYSTANDERS], data["bystanders"], strict=False):
        yield line, {"other": parts.get(name, name)}
