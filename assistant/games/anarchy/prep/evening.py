"""A way to run the evening, out of the members' own sheets. The same cell always gives the same."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random

import prompts
from rules.anarchy.state import Kind, State


@dataclass(frozen=True)
class _Stock:
    openings: tuple[str, ...]
    stages: tuple[tuple[str, ...], ...]
    limits: tuple[str, ...]
    secrets: tuple[str, ...]


def sections(state: State) -> dict[str, list[str]]:
    hunter, ally = _first(state, "official"), _first(state, "anarchist")
    if not (state.goal and state.active and hunter and ally):
        return {}
    stock, rng = prompts.load("anarchy/prep_sheet", _Stock), Random(state.goal)
    people = {"hunter": hunter, "ally": ally, "who": rng.choice(state.active).name}
    return {
        "An opening scene": [rng.choice(stock.openings).format(**people)],
        "Steps to the goal": [f"{n}. {rng.choice(stage).format(**people)}" for n, stage in enumerate(stock.stages, 1)],
        "Where to press": list(_pressure(state, stock, people, rng)),
    }


def _pressure(state: State, stock: _Stock, people: dict[str, str], rng: Random) -> Iterator[str]:
    """A hard choice for each member's Limit, and another for their Secret."""
    limits, secrets = (cycle(rng.sample(lines, len(lines))) for lines in (stock.limits, stock.secrets))
    for one in state.active:
        dear = max(one.relationships, key=lambda name: one.relationships[name].order, default=None)
        if dear and "limit" in one.answers:
            yield next(limits).format(**people | {"who": one.name, "dear": dear})
        if one.connections and "secret" in one.answers:
            friend = max(one.connections, key=one.connections.__getitem__)
            yield next(secrets).format(**people | {"who": one.name, "friend": friend})


def _first(state: State, kind: Kind) -> str:
    return next((npc.name for npc in state.npcs.values() if npc.kind == kind), "")
