"""Everything that a table can do in Anarchy. Names are full names."""

from rules.anarchy.dice import Colour, Pool
from rules.anarchy.state import Attribute, Kind, Topic
from rules.core import Move, Value


class AddMember(Move):
    name: str
    body: int
    intellect: int
    wits: int


class AddNpc(Move):
    name: str
    kind: Kind
    body: int | Pool
    intellect: int | Pool
    wits: int | Pool


class Edit(Move):
    who: str
    body: int
    intellect: int
    wits: int


class Answer(Move):
    who: str
    topic: Topic
    text: str


class Trust(Move):
    who: str
    target: str
    points: int


class FillTrait(Move):
    who: str
    colour: Colour
    name: str = ""


class FillRelationship(Move):
    who: str
    colour: Colour
    name: str = ""


class Erase(Move):
    who: str
    name: str


class Rename(Move):
    who: str
    new_name: str


class Remove(Move):
    who: str


class SetIdea(Move):
    text: str


class SetFact(Move):
    about: str
    text: str


class AddNote(Move):
    text: str


class SetGoal(Move):
    text: str


class SetTitle(Move):
    text: str


class NextScene(Move):
    pass


class Frame(Move):
    who: str
    colour: bool = False


class NewSession(Move):
    pass


class Entrant(Value):
    """A side as it is announced: somebody, or else plain circumstance."""

    who: str | Pool
    attribute: Attribute | None = None


class Conflict(Move):
    sides: tuple[Entrant, ...]
    attribute: Attribute | None = None  # for when no side names one


class Stakes(Move):
    who: str
    text: str = ""


class Use(Move):
    who: str
    name: str


class ProtectSecret(Move):
    who: str


class Help(Move):
    who: str
    target: str
    dice: Pool | None = None


class CrossLine(Move):
    who: str


class BowOut(Move):
    who: str


class GiveFaces(Move):
    who: str
    anarchy: tuple[int, ...] = ()
    order: tuple[int, ...] = ()


class Roll(Move):
    faces: tuple[int, ...] = ()  # enough for every die that is still to be rolled


class GainTrait(Move):
    who: str
    name: str = ""


class GainRelationship(Move):
    who: str
    name: str = ""


class Deepen(Move):
    who: str
    name: str


class Shift(Move):
    who: str


class Convert(Move):
    who: str
    name: str


class Flip(Move):
    who: str
    attribute: Attribute
