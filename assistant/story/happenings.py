"""What a game's events mean for the story. Each game translates its own events into these."""

from typing import NamedTuple


class Cut(NamedTuple):
    """One scene ends, and the next begins."""


class GoneBack(NamedTuple):
    """The scene is set aside for an earlier one."""


class Returned(NamedTuple):
    steps: int


class Acted(NamedTuple):
    summary: str  # a short sentence, for the recap
    who: str | None = None
    others: tuple[str, ...] = ()
    is_an_attempt: bool = False  # it settles what they were trying


class Lost(NamedTuple):
    """Somebody is out of the story for good."""

    name: str


class Renamed(NamedTuple):
    old: str
    new: str


Happening = Cut | GoneBack | Returned | Acted | Lost | Renamed
