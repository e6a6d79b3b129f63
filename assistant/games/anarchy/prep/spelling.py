"""A cell as the sentences that would make it, and as one page for the GM."""

from collections.abc import Iterator, Mapping

from assistant.gamekit.documents import Sheet
from assistant.games.anarchy.display import documents
from assistant.games.anarchy.prep import evening, kin, setting
from assistant.language.words import series
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import Attribute, Member, State

_ASKED = {
    "town": ("Where", '"set it in ..."'),
    "base": ("Their place", '"they work at ..."'),
    "discovery": ("The secret", '"the secret is that ..."'),
    "deadline": ("The deadline", '"the deadline is ...", or it is Friday'),
}


def spell(state: State) -> list[str]:
    members = state.members.values()
    slots = {"goal": state.goal, **state.facts, "title": state.title, "idea": state.idea}
    return [
        *(f"member {one.name} {scores(sizes(one.attributes))}" for one in members),
        *(f"{npc.kind} {npc.name} {scores(sizes(npc.attributes))}" for npc in state.npcs.values()),
        *(sentence for one in members for sentence in _sheet(one)),
        *(f"{slot}: {text}" for slot, text in slots.items() if text),
        *(f"note: {text}" for text in state.notes),
    ]


def sizes(attributes: Mapping[Attribute, Pool]) -> dict[Attribute, int]:
    return {attribute: pool.size for attribute, pool in attributes.items()}


def scores(points: Mapping[Attribute, int]) -> str:
    return " ".join(f"{attribute} {score}" for attribute, score in points.items())


def gm_sheet(state: State) -> Sheet:
    sheet = documents.sheet(state)
    known = setting.of(state)
    head = {"The idea": [state.idea], "Setting": [f"The {blank}: {known[blank]}" for blank in _ASKED if blank in known]}
    body = {heading: lines for heading, lines in sheet.sections.items() if list(lines) != [state.idea]}
    return Sheet({**head, **body, **evening.sections(state), "Notes": _notes(state)}, sheet.ties)


def _notes(state: State) -> list[str]:
    """Without what a relative was once said to be."""
    parts = {one.name: one.part for one in kin.of(state)}
    told = ((note, *note.partition(": ")[::2]) for note in dict.fromkeys(state.notes))
    return [note for note, name, part in told if part.startswith(parts.get(name, ""))]


def read_back(state: State) -> list[str]:
    known, others, sent = setting.of(state), setting.strangers(state), setting.sent(state)
    hunter = setting.official(state) or (sent and sent.label)
    return [
        *(f"{label}: {known.get(blank) or f'not given. Say {how}'}" for blank, (label, how) in _ASKED.items()),
        f"The kind of job: {evening.kind_of_job(state)}",
        *([f"Who is hunting them: {hunter}"] if hunter else []),
        *([f"Also to be cast: {series(others)}"] if others else []),
    ]


def _sheet(one: Member) -> Iterator[str]:
    yield from (f"{one.name}'s {topic}: {text}" for topic, text in one.answers.items())
    yield from (f"{one.name} fills {colour} trait {name}" for name, colour in one.start.traits.items())
    for name, pool in one.start.relationships.items():
        yield from (f"{one.name} fills {c} relationship {name}" for c in Colour for _ in range(pool.count(c)))
    yield from (f"{one.name} trusts {name} {points}" for name, points in one.start.connections.items())
