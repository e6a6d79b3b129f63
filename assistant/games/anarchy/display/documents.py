"""A game of Anarchy as a prep sheet and as a screenplay."""

import re
from collections.abc import Iterator, Mapping, Sequence

from assistant.gamekit.documents import Element, Sheet, Tie
from assistant.gamekit.screenplay import as_it_was_said, body
from assistant.games.anarchy.story import stakes
from assistant.language.words import counted, series
from assistant.storage.records import STORY
from assistant.story.moments import Moment
from rules.anarchy import RULES, cell, events
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import OPPOSITION, Attribute, Member, State
from rules.core import Event

_JARGON = re.compile(r"\b(body|intellect|wits|conflict|against|versus|vs|dice|die|rolls?)\b", re.I)


def sheet(state: State) -> Sheet:
    sections = {
        "The goal": [state.goal],
        **{f"{name}, of the cell": member_lines(someone) for name, someone in state.members.items()},
        "Around them": [f"{npc.name}, {npc.kind}: {scores(npc.attributes)}" for npc in state.npcs.values()],
    }
    trust = [(one.name, *connection) for one in state.members.values() for connection in one.connections.items()]
    return Sheet(sections, [Tie(name, target, f"trusts {points}") for name, target, points in trust if points])


def scores(attributes: Mapping[Attribute, Pool]) -> str:
    return ", ".join(f"{attribute} {pool}" for attribute, pool in attributes.items())


def standing(someone: Member) -> str:
    return f"{scores(someone.attributes)}; {counted(someone.anarchy_left, 'die', 'dice')} from being taken"


def pending(someone: Member) -> list[str]:
    """What will tell at its next use."""
    shifts = [f"{attribute} {by:+}" for attribute, by in someone.shifts.items()]
    conversions = [f"{trait} as {someone.counts_as(trait).title()}" for trait in sorted(someone.converted)]
    return [*shifts, *conversions, *(["pools halved"] if someone.is_halved else [])]


def member_lines(someone: Member) -> list[str]:
    blanks = {"traits": cell.blank_traits(someone), "relationship dice": cell.blank_relationships(someone)}
    parts = {
        **{
            f"{colour.title()} traits": [name for name in someone.traits if someone.traits[name] is colour]
            for colour in Colour
        },
        "Relationships": [f"{name} {pool}" for name, pool in someone.relationships.items()],
        "Trusts": [f"{name} {points}" for name, points in someone.connections.items()],
        "Blank": [f"{pool} {what}" for what, pool in blanks.items() if pool.size],
        "Next time": pending(someone),
        "Crossings": [str(someone.crossings)] if someone.crossings else [],
        **{topic.title(): [text] for topic, text in someone.answers.items()},
    }
    lines = [f"{heading}: {', '.join(items)}" for heading, items in parts.items() if items]
    return ["TAKEN" if someone.is_out else standing(someone), *lines]


def screenplay(moments: Sequence[Moment[State]], state: State) -> Iterator[Element]:
    yield Element("transition", "FADE IN:")
    if state.goal:
        yield Element("card", state.goal)
    yield from body(moments, _moment)
    yield Element("transition", "FADE OUT." if state.over else "TO BE CONTINUED.")
    taken = [one.name for one in state.members.values() if one.is_out]
    yield Element("card", f"TAKEN: {series(taken) or 'nobody'}")
    yield Element("card", f"STILL FREE: {series([one.name for one in state.active]) or 'nobody'}")
    yield Element("card", "Played with Anarchy, a game by Geoff")


def actor(moment: Moment[State]) -> str | None:
    opened = (event for event in moment.events if isinstance(event, events.ConflictOpened))
    return next((side.name for one in opened for side in one.sides if side.name in moment.after.members), None)


def _moment(moment: Moment[State]) -> Iterator[Element]:
    told = [Element("action", one.text) for one in moment.narrations.values() if one.part == STORY]
    yield from as_it_was_said(moment, actor(moment), _JARGON)
    for event, state in RULES.unfold(moment.before, moment.events):
        yield from told if told and isinstance(event, events.Settled) else _event(event, state)
    if not any(isinstance(event, events.Settled) for event in moment.events):
        yield from told


def _event(event: Event, state: State) -> Iterator[Element]:
    match event:
        case events.SceneFramed(framer, colour, farewell):
            kind = f" - {framer.upper()}'S FAREWELL" if farewell else " - ANOTHER TIME" if colour else ""
            yield Element("heading", f"SCENE {state.scene.number}{kind}")
        case events.ConflictOpened(sides):
            names = ["the state" if side.name == OPPOSITION else side.name for side in sides]
            yield Element("action", f"Now it is between {series(names)}.")  # the rules never say who started it
        case events.StakesSet(who):
            aim, name = stakes.aim(state.sides[who], state), stakes.called(state.sides[who])
            wanted = f"to {aim.do}" if aim else f"this: {stakes.quoted(state.sides[who])}"
            yield Element("action", f"{name[0].upper()}{name[1:]} wants {wanted}.")
        case events.Helped(who, target):
            yield Element("action", f"{who} stands with {target}.")
        case events.LineCrossed(who) | events.BowedOut(who):
            if limit := state.members[who].answers.get("limit"):
                yield Element("speech", limit, f"{who.upper()} (V.O.)")
            yield Element(
                "action", f"{who} {'does it anyway' if isinstance(event, events.LineCrossed) else 'walks away'}."
            )
        case events.Settled(winner, flavour):
            after = "Word of it spreads." if flavour is Colour.ANARCHY else "The net draws tighter."
            yield Element("action", f"{'The state' if winner == OPPOSITION else winner} prevails. {after}")
        case events.Taken(who):
            yield Element("action", f"Order has {who.upper()} now.")
