"""`collision prep`."""

from assistant.commands.options import GameOption, JsonOption, NarratorOption, open_game
from assistant.library import Narrator
from assistant.terminal.session import attach_screen, converse


def prep(game: GameOption = None, json: JsonOption = False, narrator: NarratorOption = Narrator.AUTO) -> None:
    """Build a game by chat."""
    with open_game(game, narrator) as table:
        attach_screen(table, json)
        converse(table, json, opening=table.open_with("prep"))
