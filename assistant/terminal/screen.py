"""Replies and narrations for people. Everything is printed as Text, so nothing in it is taken for markup."""

import errno
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from assistant.storage.records import STORY
from assistant.table.replies import Narration, Notice, Output, Reply

_MARKS = {"ruled": ("●", "green"), "refused": ("✗", "red"), "unclear": ("?", "yellow"), "talk": ("·", "dim")}
_SOURCES = {"llm": "LLM", "phrasebook": "phrasebook", "player": "the table"}
_WIDEST = 110


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit from here, which is the table's thread and not the program's."""
        self.quiet = True
        raise BrokenPipeError(errno.EPIPE, "the reader has gone")


class Screen:
    def __init__(self, echo: bool = False) -> None:
        """With `echo`, each sentence is shown before its reply, since nobody saw it typed."""
        self._echo = echo
        self._out = _Console(highlight=False)
        self._errors = Console(highlight=False, stderr=True)

    def show(self, output: Output) -> None:
        match output:
            case Reply():
                self._reply(output)
            case Narration(source=source, text=text, hint=hint):
                story = Text.assemble((text, "italic cyan"), (f" ({_SOURCES[source]})", "dim"))
                self._print(Text(_mark_of(output), "cyan"), [story, Text(hint, "dim")] if hint else [story])
            case Notice(text):
                self._errors.print(Text(text, "yellow"))

    def greet(self, title: str, body: str, hint: str) -> None:
        lines = [Text(), Text(title.upper(), "bold yellow"), Text(), *map(Text, body.splitlines()), Text()]
        self._print(Text(), [*lines, Text(hint, "dim")])

    def _reply(self, reply: Reply) -> None:
        if self._echo or reply.at is not None:
            self._out.print(Text(f"> {reply.said}", "bold"))
        mark, colour = _MARKS[reply.outcome]
        lines = [Text(line, "" if reply.outcome == "ruled" else colour) for line in reply.text.splitlines()]
        for line in lines if "rungs" in reply.facts else ():
            line.stylize("italic cyan" if line.plain.startswith(" ") else "")
        for line in lines:
            line.highlight_regex(r"\b(DOOMED|DEAD|TAKEN)\b", "bold red")
            line.highlight_regex(r"^Pile [+-].*|^[A-Z][\w ]+ \(\d+-\d+\)", "bold")
        self._print(Text(f"{mark} ", colour), lines)

    def _print(self, mark: Text, lines: Iterable[Text]) -> None:
        """The mark stands in the margin, and an indented line stays indented when it wraps."""
        rows: list[Text] = []
        for line in lines:
            indent = len(line.plain) - len(line.plain.lstrip())
            width = max(20, min(self._out.width, _WIDEST) - len(mark) - indent)
            for row in line[indent:].wrap(self._out, width):
                row.rstrip()
                rows.append(Text.assemble(" " * len(mark) if rows else mark, " " * indent, row))
        self._out.print(Text("\n").join(rows))


def _mark_of(narration: Narration) -> str:
    if narration.pitch:
        return f"{narration.pitch}. "
    if narration.part == "reading":
        return "? "
    return "» " if narration.part in (STORY, "idea", "opening") else "GM "
