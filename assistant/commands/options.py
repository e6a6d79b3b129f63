"""The options that several commands share, and the game that they lead to."""

import atexit
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from assistant import games, library
from assistant.library import Narrator
from assistant.table.service import Table

GameOption = Annotated[
    Path | None, typer.Option("--game", metavar="GAME", help="The game file, made if missing. Default: the last one.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")]
NarratorOption = Annotated[Narrator, typer.Option(help="Who narrates. auto uses an LLM only if one is configured.")]


def open_game(path: Path | None, narrator: Narrator, *, offer: bool = False, dry_run: bool = False) -> Table[Any]:
    """The given game, the last one, or a new one. With `offer`, a person at a terminal may have the ready-made one."""
    path = path or library.last_game()
    is_first_start = not path
    path = path or library.fresh_path()
    if not path.exists():
        if dry_run:
            scratch = TemporaryDirectory(ignore_cleanup_errors=True)
            atexit.register(scratch.cleanup)
            path = Path(scratch.name, path.name)
        wanted = is_first_start and offer and sys.stdin.isatty() and _wants_the_ready_made_game()
        with suppress(FileExistsError):  # another process was quicker
            library.create(path, cast=library.ready_made(games.NAMES[0]) if wanted else b"")
    table = library.open_table(path, narrator, dry_run)
    if not dry_run:
        library.remember(path)
    return table


def _wants_the_ready_made_game() -> bool:
    return typer.confirm("No game yet. Start with a ready-made caper?", default=True, err=True)
