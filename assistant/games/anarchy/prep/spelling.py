"""A cell as the sentences that would make it, and as one page for the GM."""

from collections.abc import Iterator, Mapping

from assistant.gamekit.documents import Sheet
from assistant.games.anarchy.display import documents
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
    return Sheet({**sheet.sections, "Where to press": list(_pressure(state))}, sheet.ties)


def _sheet(one: Member) -> Iterator[str]:
    yield from (f"{one.name}'s {topic}: {text}" for topic, text in one.answers.items())
    yield from (f"{one.name} fills {colour} trait {name}" for name, colour in one.start.traits.items())
    for name, pool in one.start.relationships.items():
        yield from (f"{one.name} fills {c} relationship {name}" for c in Colour for _ in range(pool.count(c)))
    yield from (f"{one.name} trusts {name} {points}" for name, points in one.start.connections.items())


def _pressure(state: State) -> Iterator[str]:
    """A hard choice for each member, out of their own sheet."""
    hunter = next((npc.name for npc in state.npcs.values() if npc.kind == "official"), "The state")
    for one in state.active:
        dearest = max(one.relationships, key=lambda name: one.relationships[name].order, default=None)
        if dearest and "limit" in one.answers:
            yield f"{hunter} sends for {dearest}, and the quick way out is over {one.name}'s Limit."
        if one.connections and "secret" in one.answers:
            friend = max(one.connections, key=one.connections.__getitem__)
            yield f"{friend}, whom {one.name} trusts most, comes across half of {one.name}'s Secret."
