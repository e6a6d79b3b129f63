"""A cast file of Collision, as the moves that set it up."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from assistant.gamekit.castfile import Prose, Section, Whole, Words, resolver
from assistant.storage.records import Json
from rules.collision import moves
from rules.collision.cast import POINTS
from rules.collision.state import State
from rules.core import Move

_FACTS = ("fate", "holder", "villain", "deadline")


class Main(Section):
    name: Words
    piss: Whole
    vinegar: Whole
    roll_call: Prose = ""


class Organization(Section):
    name: Words
    size: Prose = ""


class Secondary(Section):
    name: Words
    stereotype: Words
    vinegar: Whole
    untouchable: bool = False
    works_for: Prose = ""
    organization: Organization | None = None
    want: Prose = ""
    secret: Prose = ""
    secret_revealed: bool = False
    roll_call: Prose = ""


class Link(Section):
    source: Annotated[Words, Field(alias="from")]
    to: Words
    label: Words


class Note(Section):
    text: Words
    revealed: bool = False


class CastFile(Section):
    rules: Prose = ""
    title: Prose = ""
    idea: Prose = ""
    fate: Prose = ""
    holder: Prose = ""
    villain: Prose = ""
    deadline: Prose = ""
    town: Prose = ""
    thing: Prose = ""
    downer: Prose = ""
    opening: Prose = ""
    complications: tuple[Words, ...] = ()
    twist: Prose = ""
    twist_revealed: bool = False
    roll_call_bonus: bool = True
    main: tuple[Main, ...] = ()
    secondary: tuple[Secondary, ...] = ()
    link: tuple[Link, ...] = ()
    note: tuple[Note, ...] = ()


def read(document: Mapping[str, Any]) -> list[tuple[str, Move]]:
    cast = CastFile.model_validate(document)
    return [*_characters(cast), *_ties(cast), *_motives(cast), *_plot(cast)]


def _characters(cast: CastFile) -> Iterator[tuple[str, Move]]:
    for number, main in enumerate(cast.main, 1):
        yield f"main {number}", moves.AddMain(main.name, main.piss, main.vinegar)
    for number, one in enumerate(cast.secondary, 1):
        yield f"secondary {number}", moves.AddSecondary(one.name, one.stereotype, one.vinegar, one.untouchable)


def _ties(cast: CastFile) -> Iterator[tuple[str, Move]]:
    """These come second, so that anyone may be named before their own entry."""
    everyone: list[Main | Secondary] = [*cast.main, *cast.secondary]
    full_name = resolver(one.name for one in everyone)
    for number, one in enumerate(cast.secondary, 1):
        place = f"secondary {number}"
        if one.works_for:
            yield place, moves.Employ(one.name, full_name(one.works_for, f"{place}, works_for"))
        if one.organization:
            yield place, moves.Found(one.name, one.organization.name, one.organization.size)
    for number, link in enumerate(cast.link, 1):
        place = f"link {number}"
        yield place, moves.AddLink(full_name(link.source, place), full_name(link.to, place), link.label)
    yield from ((one.name, moves.RollCall(one.name, one.roll_call)) for one in everyone if one.roll_call)


def _motives(cast: CastFile) -> Iterator[tuple[str, Move]]:
    for number, one in enumerate(cast.secondary, 1):
        given: list[tuple[object, Move]] = [
            (one.want, moves.SetWant(one.name, one.want)),
            (one.secret, moves.SetSecret(one.name, one.secret)),
            (one.secret_revealed, moves.RevealSecret(one.name)),
        ]
        yield from ((f"secondary {number}", move) for wanted, move in given if wanted)


def _plot(cast: CastFile) -> Iterator[tuple[str, Move]]:
    given: dict[str, tuple[object, Move]] = {
        "title": (cast.title, moves.SetTitle(cast.title)),
        "idea": (cast.idea, moves.SetIdea(cast.idea)),
        **{about: (getattr(cast, about), moves.SetFact(about, getattr(cast, about))) for about in _FACTS},
        "town": (cast.town, moves.SetTown(cast.town)),
        "thing": (cast.thing, moves.SetThing(cast.thing)),
        "opening": (cast.opening, moves.SetOpening(cast.opening)),
        "downer": (cast.downer, moves.SetDowner(cast.downer)),
        "twist": (cast.twist, moves.SetTwist(cast.twist)),
        "twist_revealed": (cast.twist_revealed, moves.RevealTwist()),
        "roll_call_bonus": (not cast.roll_call_bonus, moves.RollCallBonus(on=False)),
    }
    yield from ((key, move) for key, (wanted, move) in given.items() if wanted)
    yield from (("complications", moves.SetComplication(text)) for text in cast.complications)
    for number, note in enumerate(cast.note, 1):
        yield f"note {number}", moves.AddNote(note.text)
        if note.revealed:
            yield f"note {number}", moves.RevealNote(number)


def write(state: State) -> Json:
    """The setup, without what play has done to it: a main's piss is whole again."""
    cast = CastFile.model_validate(
        {
            "title": state.title,
            "idea": state.idea,
            **state.facts,
            "town": state.town,
            "thing": state.thing,
            "downer": state.downer,
            "opening": state.opening,
            "complications": state.complications,
            "twist": state.twist.text if state.twist else "",
            "twist_revealed": bool(state.twist and state.twist.revealed),
            "roll_call_bonus": state.roll_call_pays,
            "main": [
                {"name": one.name, "piss": POINTS - one.vinegar, "vinegar": one.vinegar, "roll_call": one.shot or ""}
                for one in state.mains
            ],
            "secondary": [
                {
                    "name": one.name,
                    "stereotype": one.stereotype,
                    "vinegar": one.vinegar,
                    "untouchable": one.name == state.antagonist,
                    "works_for": one.works_for or "",
                    "organization": one.organization and vars(one.organization),
                    "want": one.want,
                    "secret": state.secrets[one.name].text if one.name in state.secrets else "",
                    "secret_revealed": one.name in state.secrets and state.secrets[one.name].revealed,
                    "roll_call": one.shot or "",
                }
                for one in state.secondaries
            ],
            "link": [{"from": link.source, "to": link.target, "label": link.label} for link in state.links],
            "note": [vars(note) for note in state.notes],
        }
    )
    return cast.model_dump(mode="json", by_alias=True, exclude_defaults=True)
