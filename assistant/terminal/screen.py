"""Replies and narrations for people. Everything is printed as Text, so nothing in it is taken for markup."""

from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from assistant.table.replies import Narration, Notice, Output, Reply

_MARKS = {"ruled": ("●", "green"), "refused": ("✗", "red"), "unclear": ("?", "yellow"), "talk": ("·", "dim")}
_SOURCES = {"llm": "LLM", "phrasebook": "phrasebook", "player": "the table"}
_WIDEST = 110


class Screen:
    def __init__(self, echo: bool = False) -> None:
        """With `echo`, each sentence is shown before its reply, since nobody saw it typed."""
        self._echo = echo
        self._out = Console(highlight=False)
        self._errors = Console(highlight=False, stderr=True)

    def show(self, output: Output) -> None:
        match output:
            case Reply():
                self._reply(output)
            case Narration(source=source, text=text, pitch=pitch):
                story = Text.assemble((text, "italic cyan"), (f"  ({_SOURCES[source]})", "dim"))
                self._print(Text(f"{pitch}." if pitch else "»", "cyan"), story)
            case Notice(text):
                self._errors.print(Text(text, "yellow"))

    def greet(self, title: str, body: str, hint: str) -> None:
        parts = (
            Text(f"\n{title.upper()}\n", "bold yellow"),
            *map(_hanging, Text(body).split()),
            Text(f"\n{hint}", "dim"),
        )
        self._out.print(Group(*parts), width=min(self._out.width, _WIDEST))

    def _reply(self, reply: Reply) -> None:
        if self._echo or reply.at is not None:
            self._out.print(Text(f"> {reply.said}", "bold"))
        mark, colour = _MARKS[reply.outcome]
        lines = [Text(line, "" if reply.outcome == "ruled" else colour) for line in reply.text.splitlines()]
        for line in lines:
            line.highlight_regex(r"\b(DOOMED|DEAD)\b", "bold red")
            line.highlight_regex(r"^Pile [+-].*|^[A-Z][\w ]+ \(\d+-\d+\)", "bold")
        self._print(Text(mark, colour), Group(*map(_hanging, lines)))

    def _print(self, mark: Text, body: Text | Group) -> None:
        row = Table.grid(padding=(0, 1))
        row.add_row(mark, body)
        row.columns[1].overflow = "fold"
        self._out.print(row, width=min(self._out.width, _WIDEST))


def _hanging(line: Text) -> Padding:
    """An indented line stays indented when it wraps."""
    indent = len(line.plain) - len(line.plain.lstrip())
    return Padding(line[indent:], (0, 0, 0, indent), expand=False)
