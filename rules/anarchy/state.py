"""A game of Anarchy at one moment."""

from collections.abc import Mapping
from dataclasses import field
from enum import StrEnum
from typing import Literal

from rules.anarchy.dice import Colour, Faces, Pool
from rules.core import Value

GM = "GM"
OPPOSITION = "opposition"

Kind = Literal["anarchist", "official", "other"]
Topic = Literal["job", "people", "recruitment", "method", "limit", "secret"]


class Attribute(StrEnum):
    BODY = "body"
    INTELLECT = "intellect"
    WITS = "wits"


class Start(Value):
    """What a member's starting dice and points went on, apart from all that play has added."""

    traits: Mapping[str, Colour] = field(default_factory=dict)
    relationships: Mapping[str, Pool] = field(default_factory=dict)
    connections: Mapping[str, int] = field(default_factory=dict)


class Choice(Value):
    """A standard consequence that is owed."""

    won: bool
    winner: str
    attribute: Attribute
    traits_used: tuple[str, ...] = ()


class Member(Value):
    name: str
    attributes: Mapping[Attribute, Pool]
    traits: Mapping[str, Colour] = field(default_factory=dict)
    relationships: Mapping[str, Pool] = field(default_factory=dict)
    connections: Mapping[str, int] = field(default_factory=dict)
    answers: Mapping[Topic, str] = field(default_factory=dict)
    start: Start = Start()
    is_tested: bool = False  # was in the cell when a conflict was settled, which closes the sheet to editing
    is_out: bool = False
    crossings: int = 0
    had_a_colour_scene: bool = False

    shifts: Mapping[Attribute, int] = field(default_factory=dict)  # these three last until their next use
    converted: frozenset[str] = frozenset()
    is_halved: bool = False

    choice: Choice | None = None
    flips_owed: int = 0
    may_flip_back: bool = False

    @property
    def anarchy_left(self) -> int:
        return sum(pool.anarchy for pool in self.attributes.values())

    @property
    def lowest_attribute(self) -> int:
        return min(pool.size for pool in self.attributes.values())

    def counts_as(self, trait: str) -> Colour:
        return self.traits[trait].other if trait in self.converted else self.traits[trait]


class Npc(Value):
    name: str
    kind: Kind
    attributes: Mapping[Attribute, Pool]


class Side(Value):
    name: str
    attribute: Attribute
    circumstance: Pool | None = None
    stakes: str = ""
    traits: tuple[str, ...] = ()
    relationships: tuple[str, ...] = ()
    protects_secret: bool = False
    helpers: Mapping[str, Pool] = field(default_factory=dict)
    has_crossed: bool = False
    faces: Faces | None = None


class Scene(Value):
    number: int = 0
    framer: str | None = None
    is_colour: bool = False


class State(Value):
    title: str = ""
    goal: str = ""
    members: Mapping[str, Member] = field(default_factory=dict)  # in seating order
    npcs: Mapping[str, Npc] = field(default_factory=dict)
    session: int = 1
    scene: Scene = Scene()
    turn: int = 0  # the GM's seat, and then each member's
    farewells: tuple[str, ...] = ()
    sides: Mapping[str, Side] = field(default_factory=dict)  # of the open conflict
    is_locked: bool = False
    last_sides: tuple[Side, ...] = ()  # as the last roll left them
    idea: str = ""  # as the GM first put it
    facts: Mapping[str, str] = field(default_factory=dict)  # which outrank any reading of it: "deadline" and the like
    notes: tuple[str, ...] = ()

    @property
    def active(self) -> list[Member]:
        return [member for member in self.members.values() if not member.is_out]

    @property
    def owed(self) -> list[str]:
        return [member.name for member in self.members.values() if member.choice or member.flips_owed]

    @property
    def over(self) -> bool:
        return bool(self.members) and not self.active
