"""Everything that can happen in Collision. These are stored: add to them, and never rename or remove."""

from typing import Literal

from rules.collision.state import Trick
from rules.core import Event

Teller = Literal["player", "gm", "both"]


class CollisionEvent(Event):
    pass


class MainAdded(CollisionEvent):
    name: str
    piss: int
    vinegar: int


class SecondaryAdded(CollisionEvent):
    name: str
    stereotype: str
    vinegar: int


class Employed(CollisionEvent):
    name: str
    boss: str | None


class MadeUntouchable(CollisionEvent):
    name: str


class Founded(CollisionEvent):
    name: str
    organization: str
    size: str


class Linked(CollisionEvent):
    source: str
    target: str
    label: str


class Unlinked(CollisionEvent):
    source: str
    target: str


class Renamed(CollisionEvent):
    name: str
    new_name: str
    in_shots: bool = False  # roll-call shots follow the name; a stored rename without this leaves them as they were


class Edited(CollisionEvent):
    name: str
    piss: int
    vinegar: int
    stereotype: str


class Removed(CollisionEvent):
    name: str


class Titled(CollisionEvent):
    text: str


class IdeaSet(CollisionEvent):
    text: str


class FactSet(CollisionEvent):
    about: str
    text: str


class DownerSet(CollisionEvent):
    text: str


class ThingSet(CollisionEvent):
    text: str


class TownSet(CollisionEvent):
    text: str


class OpeningSet(CollisionEvent):
    text: str


class ComplicationSet(CollisionEvent):
    number: int
    text: str


class ComplicationDropped(CollisionEvent):
    number: int


class WantSet(CollisionEvent):
    name: str
    text: str


class SecretSet(CollisionEvent):
    name: str
    text: str


class SecretRevealed(CollisionEvent):
    name: str
    text: str


class TwistSet(CollisionEvent):
    text: str


class TwistRevealed(CollisionEvent):
    text: str


class NoteAdded(CollisionEvent):
    text: str


class NoteRevealed(CollisionEvent):
    number: int
    text: str


class ShotTaken(CollisionEvent):
    name: str
    shot: str


class BonusSwitched(CollisionEvent):
    on: bool


class ShotCameTrue(CollisionEvent):
    name: str
    gain: int


class PlayBegan(CollisionEvent):
    pass


class Failed(CollisionEvent):
    who: str | None
    degree: int
    fight: bool
    gain: int
    against: str | int | None = None
    doing: str = ""


class Succeeded(CollisionEvent):
    who: str | None
    doing: str = ""


class Contested(CollisionEvent):
    who: str
    against: str | int
    vinegar: int  # with any piss
    opposing: int
    piss: int
    fight: bool
    teller: Teller
    doing: str = ""


class Saved(CollisionEvent):
    who: str
    target: str
    piss: int
    doing: str = ""


class Doomed(CollisionEvent):
    name: str
    in_a_blast: bool = False


class Spared(CollisionEvent):
    name: str


class Died(CollisionEvent):
    name: str
    of_doom: bool = False


class SceneEnded(CollisionEvent):
    pass


class Returned(CollisionEvent):
    steps: int


class Rigged(CollisionEvent):
    names: tuple[str, ...]
    free: tuple[str, ...]
    price: int


class HandedBack(CollisionEvent):
    names: tuple[str, ...]


class TrickPlayed(CollisionEvent):
    trick: Trick
    gm: bool
    change: int
    doing: str = ""


class Unfroze(CollisionEvent):
    pass


class WrappedUp(CollisionEvent):
    happy: bool


# The players do not see these happen.
SECRETS = (IdeaSet, TwistSet, NoteAdded, SecretSet, OpeningSet, ComplicationSet, ComplicationDropped)
