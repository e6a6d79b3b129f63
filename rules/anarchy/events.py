"""Everything that can happen in Anarchy. These are stored: add to them, and never rename or remove."""

from collections.abc import Mapping
from typing import Literal

from rules.anarchy.dice import Colour, Faces, Pool
from rules.anarchy.state import Attribute, Kind, Topic
from rules.core import Event, Value

Margin = Literal["successes", "dice", "attribute", "named first"]
Cause = Literal["flavour", "choice", "only choice", "bowing out"]


class AnarchyEvent(Event):
    pass


class MemberAdded(AnarchyEvent):
    name: str
    attributes: Mapping[Attribute, Pool]


class NpcAdded(AnarchyEvent):
    name: str
    kind: Kind
    attributes: Mapping[Attribute, Pool]


class Edited(AnarchyEvent):
    who: str
    attributes: Mapping[Attribute, Pool]


class Answered(AnarchyEvent):
    who: str
    topic: Topic
    text: str


class TrustChanged(AnarchyEvent):
    who: str
    target: str
    points: int
    starting: bool = False


class TraitGained(AnarchyEvent):
    who: str
    name: str
    colour: Colour
    starting: bool = False


class RelationshipGrew(AnarchyEvent):
    who: str
    name: str
    colour: Colour
    starting: bool = False


class Erased(AnarchyEvent):
    who: str
    name: str


class Renamed(AnarchyEvent):
    who: str
    new_name: str


class Removed(AnarchyEvent):
    who: str


class IdeaSet(AnarchyEvent):
    text: str


class FactSet(AnarchyEvent):
    about: str
    text: str


class NoteAdded(AnarchyEvent):
    text: str


class GoalSet(AnarchyEvent):
    text: str


class Titled(AnarchyEvent):
    text: str


class SceneFramed(AnarchyEvent):
    framer: str
    colour: bool
    farewell: bool
    turn: int


class SessionBegan(AnarchyEvent):
    pass


class Entered(Value):
    name: str
    attribute: Attribute
    circumstance: Pool | None = None


class ConflictOpened(AnarchyEvent):
    sides: tuple[Entered, ...]


class StakesSet(AnarchyEvent):
    who: str
    text: str


class TraitUsed(AnarchyEvent):
    who: str
    name: str


class RelationshipUsed(AnarchyEvent):
    who: str
    name: str


class SecretProtected(AnarchyEvent):
    who: str


class Helped(AnarchyEvent):
    who: str
    target: str
    dice: Pool


class LineCrossed(AnarchyEvent):
    who: str


class BowedOut(AnarchyEvent):
    who: str


class ConflictDropped(AnarchyEvent):
    pass


class Rolled(AnarchyEvent):
    who: str
    faces: Faces


class DeadHeat(AnarchyEvent):
    pass


class Settled(AnarchyEvent):
    winner: str
    flavour: Colour
    margin: Margin


class CrossingCounted(AnarchyEvent):
    who: str


class DieTurned(AnarchyEvent):
    who: str
    attribute: Attribute
    to: Colour
    cause: Cause


class FlipOwed(AnarchyEvent):
    who: str


class ChoiceOwed(AnarchyEvent):
    who: str
    won: bool
    winner: str
    attribute: Attribute
    traits_used: tuple[str, ...]


class ChoiceMade(AnarchyEvent):
    who: str


class Shifted(AnarchyEvent):
    who: str
    attribute: Attribute
    by: int


class Converted(AnarchyEvent):
    who: str
    name: str


class Taken(AnarchyEvent):
    who: str
