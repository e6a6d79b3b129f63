"""A cell as the sentences that would make it, and as one page for the GM."""

from collections.abc import Iterator, Mapping

from assistant.gamekit.documents import Sheet
from assistant.games.anarchy.display import documents
from assistant.games.anarchy.prep import evening
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import Attribute, Member, State


def spell(state: State) -> list[str]:
    members = state.members.values()
    return [
        *(f"member {one.name} {scores(sizes(one.attributes))}" for one in members),
        *(f"{npc.kind} {npc.name} {scores(sizes(npc.attributes))}" for npc in state.npcs.values()),
        *(sentence for one in members for sentence in _sheet(one)),
        *(f"{slot}: {text}" for slot, text in (("goal", state.goal), ("title", state.title)) if text),
    ]


def sizes(attributes: Mapping[Attribute, Pool]) -> dict[Attribute, int]:
    return {attribute: pool.size for attribute, pool in attributes.items()}


def scores(points: Mapping[Attribute, int]) -> str:
    return " ".join(f"{attribute} {score}" for attribute, score in points.items())


def gm_sheet(state: State) -> Sheet:
    sheet = documents.sheet(state)
    return Sheet({**sheet.sections, **evening.sections(state)}, sheet.ties)


def _sheet(one: Member) -> Iterator[str]:
    yield from (f"{one.name}'s {topic}: {text}" for topic, text in one.answers.items())
    yield from (f"{one.name} fills {colour} trait {name}" for name, colour in one.start.traits.items())
    for name, pool in one.start.relationships.items():
        yield from (f"{one.name} fills {c} relationship {name}" for c in Colour for _ in range(pool.count(c)))
    yield from (f"{one.name} trusts {name} {points}" for name, points in one.start.connections.items())
