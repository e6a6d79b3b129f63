"""The kinds of command that are no move of a game's rules, and who may make them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from assistant.storage.records import Intent, LadderShown, Right
from assistant.story.brief import Brief
from assistant.story.moments import Story
from rules.core import Command, Event, Move

ANYONE, THE_GM, SOLO_PLAYER = Right(holder="anyone"), Right(holder="gm"), Right(holder="solo player")


def player_of(character: str) -> Right:
    return Right(holder="character", character=character)


class Request(Command):
    """Something asked of the table. The rules know nothing of seats, so a move's right is in its game's `rights.py`."""

    right: ClassVar[Right] = ANYONE


class Query(Request):
    """A question about the game. It changes nothing."""


class Status(Query):
    pass


class ShowCast(Query):
    pass


class Checklist(Query):
    pass


class Coach(Query):
    pass


class Correction(Request):
    """Second thoughts about the last move."""

    misfit: ClassVar[str]  # what to say when it does not apply

    def revise(self, happened: Sequence[Event]) -> Move | None:
        """The move to rule in place of the one that gave these events, if this correction applies to it."""
        raise NotImplementedError


class Suggestion(Request):
    """A request for a narration that belongs to no move."""

    def brief(self, story: Story[Any]) -> Brief:
        raise NotImplementedError


@dataclass(frozen=True)
class LadderPlan:
    intent: Intent
    opponent: str | None
    fight: bool
    briefs: dict[str, Brief]  # by band
    names: dict[str, str]  # of the bands
    only: str | None  # the one band to show
    shown: LadderShown | None  # already, for this attempt
    advice: str


class LadderRequest(Request):
    """To see each way that an attempt could go wrong."""

    def plan(self, story: Story[Any], character: str | None) -> LadderPlan:
        """May raise a Refusal."""
        raise NotImplementedError


class Enquiry(Query):
    """A question in somebody's own words."""

    topic: str
    people: tuple[str, ...] = ()
    number: int = 0
    text: str = ""
