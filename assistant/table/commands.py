"""The commands that work in every game."""

from typing import Any

from assistant.narration.brief import Gore, Swearing
from assistant.table.game import Game, Query
from rules.core import Command


class Undo(Command):
    pass


class Redo(Command):
    pass


class Status(Query):
    pass


class ShowCast(Query):
    pass


class Checklist(Query):
    pass


class Coach(Query):
    pass


class Help(Command):
    topic: str = ""


class Names(Command):
    role: str = ""


class Alias(Command):
    name: str
    alias: str


class Another(Command):
    pass


class Pitch(Command):
    count: int = 3


class Keep(Command):
    number: int | None = None


class Tell(Command):
    text: str


class PrepCommand(Command):
    pass


class Accept(PrepCommand):
    pass


class Again(PrepCommand):
    pass


class Amend(PrepCommand):
    pass


class Skip(PrepCommand):
    pass


class Prep(PrepCommand):
    on: bool = True


class DoItAll(PrepCommand):
    pass


class Ask(PrepCommand):
    text: str


class SoloCommand(Command):
    pass


class Solo(SoloCommand):
    on: bool = True


class GoOn(SoloCommand):
    pass


class WhatNow(SoloCommand):
    pass


class SetTone(Command):
    swearing: Swearing | None = None
    gore: Gore | None = None


class KeepOut(Command):
    subject: str
    allowed: bool = False


def is_for_the_gm(game: Game[Any], command: Command) -> bool:
    return isinstance(command, Prep | DoItAll | Solo) or game.is_for_the_gm(command)
