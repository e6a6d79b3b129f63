"""Joining a table to standard input and output."""

import json
import sys
from typing import Any

from assistant.errors import UserError
from assistant.language.words import tidy
from assistant.table.replies import Notice, Output
from assistant.table.service import Table


def is_interactive(as_json: bool) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not as_json


def attach_screen(table: Table[Any], as_json: bool) -> None:
    if as_json:
        table.listeners.append(_write_row)
    else:
        from assistant.terminal.screen import Screen

        table.listeners.append(Screen(echo=not is_interactive(as_json)).show)


def converse(table: Table[Any], as_json: bool, opening: str = "") -> None:
    """Take sentences until the input ends."""
    if is_interactive(as_json):
        from assistant.terminal.prompt import Prompt

        Prompt(table).run(opening=opening)
        return
    if opening:
        table.publish(Notice(opening))
    try:
        for line in sys.stdin:
            if tidy(line):
                table.say(line.rstrip("\n"))
    except UnicodeDecodeError:
        raise UserError("The input is not UTF-8 text. Save it again as UTF-8.") from None
    finally:
        if not (sys.stdin.isatty() or isinstance(sys.exception(), KeyboardInterrupt)):  # a person wants to leave
            table.finish()


def _write_row(output: Output) -> None:
    if isinstance(output, Notice):
        print(output.text, file=sys.stderr, flush=True)
    else:
        sys.stdout.write(json.dumps(output.row()) + "\n")  # one write, so that threads cannot split a row
        sys.stdout.flush()
