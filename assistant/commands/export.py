"""`collision export`."""

import sys
from functools import partial
from pathlib import Path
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
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="A new file to write it to.")] = None,
) -> None:
    """Write a game out, to standard output or to a file."""
    if not (path := game or library.last_game()):
        raise UserError("There is no game yet. Name one with --game.")
    if wanted is Format.PDF and not output and sys.stdout.isatty():
        raise UserError("A PDF cannot be shown here. Send it to a file, with --output story.pdf")
    with library.open_table(path, library.Narrator.OFF) as table:
        document = write(table.view(), wanted, warn=partial(print, file=sys.stderr))
    if not output:
        sys.stdout.buffer.write(document)
        return
    try:
        with output.open("xb") as file:
            file.write(document)
    except FileExistsError:
        raise UserError(f"{output} exists already. Choose another name.") from None
