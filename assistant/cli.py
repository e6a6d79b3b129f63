"""The `collision` command."""

import gc
import io
import os
import sys
from pathlib import Path

import typer

from assistant.commands import doctor, export, listen, narrator, new, play, prep, salvage, serve
from assistant.errors import UserError

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # nearly all that a launch makes is kept, so looking for garbage is wasted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (new.new, play.play, listen.listen, prep.prep, serve.serve, export.export):
    app.command()(command)
for upkeep in (narrator.narrator, doctor.doctor, salvage.salvage):
    app.command()(upkeep)


@app.callback(invoke_without_command=True)
def table(context: typer.Context) -> None:
    """A storytelling assistant for Collision and Anarchy. With no command, it opens the last game or a new one."""
    if not context.invoked_subcommand:
        play.play()


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    # A byte that is not UTF-8 comes through as a surrogate, so that its line can be named.
    for stream, encoding, errors in ((sys.stdin, "utf-8-sig", "surrogateescape"), (sys.stdout, "utf-8", "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors, newline=None)
    try:
        app(prog_name="collision")
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    finally:
        gc.freeze()  # and so it is on the way out
