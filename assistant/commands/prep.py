"""`collision prep`."""

from typing import Annotated

import typer

from assistant import games, library
from assistant.commands.options import GameOption, JsonOption, NarratorOption, open_game
from assistant.errors import UserError
from assistant.library import Narrator
from assistant.terminal.session import attach_screen, converse

RulesOption = Annotated[
    str | None, typer.Option(metavar="|".join(games.NAMES), help="Start a new game of these rules.")
]


def prep(
    game: GameOption = None,
    json: JsonOption = False,
    narrator: NarratorOption = Narrator.AUTO,
    rules: RulesOption = None,
) -> None:
    """Build a game by chat."""
    if rules:
        game = game or library.fresh_path()
        try:
            library.create(game, rules.lower())
        except FileExistsError:
            raise UserError(f"{game} exists already. Choose another name, or leave out --rules.") from None
    with open_game(game, narrator) as table:
        attach_screen(table, json)
        converse(table, json, opening=table.open_with("prep"))
