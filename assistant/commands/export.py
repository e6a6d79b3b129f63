"""`collision export`."""

import sys
from typing import Annotated

import typer

from assistant import library
from assistant.commands.options import GameOption
from assistant.errors import UserError
from assistant.export import Format
from assistant.export import export as write


def export(
    wanted: Annotated[Format, typer.Option("--format", help="Only cast and sheet hold unrevealed prep.")],
    game: GameOption = None,
) -> None:
    """Write a game to standard output."""
    if not (path := game or library.last_game()):
        raise UserError("There is no game yet. Name one with --game.")
    if wanted is Format.PDF and sys.stdout.isatty():
        raise UserError("A PDF cannot be shown here. Send it to a file, with > story.pdf")
    with library.open_table(path, library.Narrator.OFF) as table:
        sys.stdout.buffer.write(write(table.view(), wanted))
