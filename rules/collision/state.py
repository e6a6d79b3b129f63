"""A game of Collision at one moment."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from rules.core import Value

Status = Literal["alive", "doomed", "dead"]
Time = Literal["present", "flip", "flashback"]
Trick = Literal["freeze_frame", "voice_over", "flip", "flashback", "slow_mo", "outline", "montage", "black_and_white"]


class Organization(Value):
    name: str
    size: str = ""


class Character(Value):
    name: str
    vinegar: int
    is_main: bool = False
    piss: int = 0
    stereotype: str = ""
    works_for: str | None = None
    organization: Organization | None = None
    status: Status = "alive"
    shot: str | None = None
    shot_came_true: bool = False
    want: str = ""  # follows "wants": "the pigeon back by Friday", "to retire"


class Link(Value):
    source: str
    target: str
    label: str


class Scene(Value):
    time: Time = "present"
    frozen: bool = False
    opened: frozenset[Trick] = frozenset()  # what the freeze frame still allows
    silent: bool = False
    rigged: tuple[str, ...] = ()


class Note(Value):
    text: str
    revealed: bool = False


class State(Value):
    title: str = ""
    cast: Mapping[str, Character] = field(default_factory=dict)
    antagonist: str | None = None
    links: tuple[Link, ...] = ()
    downer: str = ""
    thing: str = ""  # what everybody is after: "the racing pigeon"
    town: str = ""
    opening: str = ""
    complications: tuple[str, ...] = ()
    twist: Note | None = None
    secrets: Mapping[str, Note] = field(default_factory=dict)  # by the secondary whose it is
    notes: tuple[Note, ...] = ()
    roll_call_pays: bool = True
    begun: bool = False
    over: bool = False
    earned: int = 0
    spent: int = 0
    scene_number: int = 1
    scenes: tuple[Scene, ...] = (Scene(),)  # the present first, then each step into the past
    tricks_used: Mapping[Trick, int] = field(default_factory=dict)
    gm_outlined: bool = False
    in_the_blast: str | None = None  # the main whose death may, for one move, be handed to a secondary
    idea: str = ""  # as the GM first put it
    facts: Mapping[str, str] = field(default_factory=dict)  # which outrank any reading of it: "deadline" and the like

    @property
    def pile(self) -> int:
        return self.earned - self.spent

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def in_the_past(self) -> bool:
        return self.scene.time != "present"

    @property
    def mains(self) -> list[Character]:
        return [character for character in self.cast.values() if character.is_main]

    @property
    def secondaries(self) -> list[Character]:
        return [character for character in self.cast.values() if not character.is_main]

    @property
    def leaders(self) -> dict[str, Character]:
        """Each organization's leader, by the organization's name."""
        return {leader.organization.name: leader for leader in self.cast.values() if leader.organization}

    def named(self, status: Status) -> list[str]:
        return [character.name for character in self.cast.values() if character.status == status]

    def is_played(self, character: Character) -> bool:
        return character.is_main or character.name in self.scene.rigged

    def bosses(self, name: str) -> list[str]:
        """Everyone above this character, nearest first."""
        chain = []
        while boss := self.cast[name].works_for:
            chain.append(name := boss)
        return chain
