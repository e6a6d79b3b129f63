"""The games, by name. Each is imported only when it is played."""

from importlib import import_module
from typing import Any

from assistant.errors import UserError
from assistant.gamekit.game import Game
from assistant.language.words import series

NAMES = ("collision", "anarchy")


def load(name: str) -> Game[Any]:
    if name not in NAMES:
        raise UserError(f'This version has no rules called "{name}". It has {series(NAMES)}.')
    game: Game[Any] = import_module(f"{__name__}.{name}").GAME
    return game
