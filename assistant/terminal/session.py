"""Joining a table to standard input and output."""

import json
import re
import sys
from typing import Any

from assistant.errors import UserError
from assistant.language.words import keys, tidy
from assistant.table.replies import Notice, Output
from assistant.table.service import Table

_UNDECODED = re.compile("[\udc80-\udcff]")


def is_interactive(as_json: bool) -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and not as_json


def is_leaving(line: str) -> bool:
    return keys(line) in {("quit",), ("exit",), ("bye",)}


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
        table.notify(opening)
    try:
        for number, line in enumerate(sys.stdin, 1):
            if _UNDECODED.search(line):
                raise UserError(f"Line {number} is not UTF-8 text, so it stopped there. Save the input again as UTF-8.")
            if is_leaving(line) and not as_json:  # a program that reads JSON is owed a reply for every line
                break
            if tidy(line):
                table.say(line.rstrip("\n"))
    finally:
        has_left = sys.stdin.isatty() or isinstance(sys.exception(), KeyboardInterrupt | BrokenPipeError)
        if not has_left:
            table.finish()


def _write_row(output: Output) -> None:
    if isinstance(output, Notice):
        print(output.text, file=sys.stderr, flush=True)
    else:
        sys.stdout.write(json.dumps(output.row()) + "\n")
        sys.stdout.flush()
