"""A cast file of Anarchy, as the moves that set it up."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from assistant.gamekit.castfile import Prose, Section, Whole, Words, resolver
from assistant.storage.records import Json
from rules.anarchy import moves
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import Kind, Member, State
from rules.core import Move

_FACTS = ("town", "base", "discovery", "deadline", "plan")


def _mix(given: object) -> object:
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", given) if isinstance(given, str) else None
    if found:
        return Pool(int(found[1]), int(found[2]))
    if not str(given).strip().isdecimal():
        raise ValueError('it should be a number of dice, or a mix in quotes, as "1/3"')
    return given


Dice = Annotated[Whole, Field(ge=1, le=3)]
Score = Annotated[Whole | Pool, BeforeValidator(_mix)]


class Answers(Section):
    job: Prose = ""
    people: Prose = ""
    recruitment: Prose = ""
    method: Prose = ""


class MemberSection(Section):
    name: Words
    body: Whole
    intellect: Whole
    wits: Whole
    anarchy_traits: tuple[Words, ...] = ()
    order_traits: tuple[Words, ...] = ()
    anarchy_relationships: Mapping[Words, Dice] = {}
    order_relationships: Mapping[Words, Dice] = {}
    connections: Mapping[Words, Whole] = {}
    limit: Prose = ""
    secret: Prose = ""
    answers: Answers | None = None


class NpcSection(Section):
    name: Words
    kind: Annotated[Kind, BeforeValidator(lambda kind: str(kind).strip().lower())]
    body: Score
    intellect: Score
    wits: Score


class CastFile(Section):
    rules: Prose = ""
    title: Prose = ""
    idea: Prose = ""
    town: Prose = ""
    base: Prose = ""
    discovery: Prose = ""
    deadline: Prose = ""
    goal: Prose = ""
    plan: Prose = ""
    notes: tuple[Words, ...] = ()
    member: tuple[MemberSection, ...] = ()
    npc: tuple[NpcSection, ...] = ()


def read(document: Mapping[str, Any]) -> list[tuple[str, Move]]:
    cast = CastFile.model_validate(document)
    members = {f"member {number}": one for number, one in enumerate(cast.member, 1)}
    full_name = resolver(one.name for one in cast.member)
    return [
        *((place, moves.AddMember(one.name, one.body, one.intellect, one.wits)) for place, one in members.items()),
        *((place, move) for place, one in members.items() for move in _sheet(one, f"{place}, connections", full_name)),
        *(
            (f"npc {n}", moves.AddNpc(one.name, one.kind, one.body, one.intellect, one.wits))
            for n, one in enumerate(cast.npc, 1)
        ),
        *([("idea", moves.SetIdea(cast.idea))] if cast.idea else []),
        *([("goal", moves.SetGoal(cast.goal))] if cast.goal else []),
        *((about, moves.SetFact(about, text)) for about in _FACTS if (text := getattr(cast, about))),
        *(("notes", moves.AddNote(text)) for text in cast.notes),
        *([("title", moves.SetTitle(cast.title))] if cast.title else []),
    ]


def write(state: State) -> Json:
    """The sheets as they were made, without what play has done to them."""
    npcs = [
        {
            "name": npc.name,
            "kind": npc.kind,
            **{attribute.value: str(pool) for attribute, pool in npc.attributes.items()},
        }
        for npc in state.npcs.values()
    ]
    plot = {"title": state.title, "idea": state.idea, **state.facts, "goal": state.goal, "notes": list(state.notes)}
    return _without_blanks({**plot, "member": [*map(_section, state.members.values())], "npc": npcs})


def _sheet(one: MemberSection, place: str, full_name: Callable[[str, str], str]) -> Iterator[Move]:
    for colour, traits, relationships in (
        (Colour.ANARCHY, one.anarchy_traits, one.anarchy_relationships),
        (Colour.ORDER, one.order_traits, one.order_relationships),
    ):
        yield from (moves.FillTrait(one.name, colour, trait) for trait in traits)
        yield from (
            moves.FillRelationship(one.name, colour, name) for name, dice in relationships.items() for _ in range(dice)
        )
    yield from (moves.Trust(one.name, full_name(name, place), points) for name, points in one.connections.items())
    answers: dict[Any, str] = {
        **(one.answers.model_dump() if one.answers else {}),
        "limit": one.limit,
        "secret": one.secret,
    }
    yield from (moves.Answer(one.name, topic, text) for topic, text in answers.items() if text)


def _section(someone: Member) -> Json:
    start = someone.start
    section: Json = {
        "name": someone.name,
        **{attribute.value: pool.size for attribute, pool in someone.attributes.items()},
    }
    for colour in Colour:
        section[f"{colour}_traits"] = [name for name in start.traits if start.traits[name] is colour]
        section[f"{colour}_relationships"] = _without_blanks(
            {name: pool.count(colour) for name, pool in start.relationships.items()}
        )
    answers: Json = dict(someone.answers.items())
    lines = {line: answers.pop(line, "") for line in ("limit", "secret")}
    return _without_blanks({**section, "connections": dict(start.connections), **lines, "answers": answers})


def _without_blanks(table: Json) -> Json:
    return {key: value for key, value in table.items() if value}
