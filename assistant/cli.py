"""The `collision` command."""

import io
import sys

import typer

from assistant.commands import doctor, export, listen, new, play, prep, serve
from assistant.errors import UserError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (new.new, play.play, listen.listen, prep.prep, serve.serve, export.export, doctor.doctor):
    app.command()(command)


@app.callback(invoke_without_command=True)
def table(context: typer.Context) -> None:
    """A storytelling assistant for Collision and Anarchy. With no command, it opens the last game or a new one."""
    if not context.invoked_subcommand:
        play.play()


def main() -> None:
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="strict" if stream is sys.stdin else "replace", newline=None)
    try:
        app(prog_name="collision")
    except UserError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))
