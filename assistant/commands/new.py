"""`collision new`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant import games, library
from assistant.errors import UserError
from assistant.gamekit.castfile import LARGEST_FILE, CastError


def new(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="The game file to make.")],
    cast: Annotated[Path | None, typer.Option("--from", metavar="CAST", help="A cast file to start from.")] = None,
    rules: Annotated[str | None, typer.Option(metavar="|".join(games.NAMES), help="Which game to play.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes dice and proposals repeatable.")] = None,
    ready_made: Annotated[
        bool, typer.Option("--ready-made", help="Start from the cast that comes with the game.")
    ] = False,
) -> None:
    """Make a game file. It never overwrites one."""
    if cast and ready_made:
        raise UserError("Choose either --from or --ready-made.")
    rules = rules and rules.lower()
    content = _read(cast) if cast else library.ready_made(rules or games.NAMES[0]) if ready_made else b""
    try:
        library.create(game, rules, content, seed)
    except CastError as error:
        raise UserError(f"Cannot use {cast}: {error}") from None
    except FileExistsError:
        raise UserError(f"{game} exists already. Choose another name, or play it with --game.") from None
    library.remember(game)
    print(f'Made {game}. Say "collision" to play it.')


def _read(cast: Path) -> bytes:
    try:
        with cast.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UserError(f"Cannot read {cast}: {error.strerror}.") from None
    if not content.strip():
        raise UserError(f"Cannot use {cast}: it is empty.")
    return content
