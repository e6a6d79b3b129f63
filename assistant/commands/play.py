"""`collision play`."""

from assistant.commands.options import GameOption, JsonOption, NarratorOption, open_game
from assistant.library import Narrator
from assistant.terminal.session import attach_screen, converse


def play(game: GameOption = None, json: JsonOption = False, narrator: NarratorOption = Narrator.AUTO) -> None:
    """The typed table. Piped input is read one sentence a line."""
    with open_game(game, narrator, offer=not json) as table:
        attach_screen(table, json)
        converse(table, json)
