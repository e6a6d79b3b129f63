"""The interactive prompt: the game's banner, completion and history."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

import prompts
from assistant.errors import UserError
from assistant.language.words import keys
from assistant.table.commands import Cast
from assistant.table.records import Record, Setting
from assistant.table.replies import Notice
from assistant.table.service import Table
from assistant.terminal.screen import Screen

_LEAVING = {("quit",), ("exit",), ("bye",)}
_LOOK_EVERY_S = 0.25


class Prompt:
    def __init__(self, table: Table[Any], toolbar: Callable[[], AnyFormattedText] | None = None) -> None:
        self._table = table
        earlier = [entry.step.said for entry in table.store.timeline.entries[-200:] if not entry.step.secret]
        self.session: PromptSession[str] = PromptSession(
            self._message,
            completer=_Sentences(table),
            history=InMemoryHistory(earlier),
            bottom_toolbar=toolbar,
            refresh_interval=_LOOK_EVERY_S,
            reserve_space_for_menu=5,
        )

    def run(self, say: Callable[[str], object] | None = None) -> None:
        """Until Ctrl-C, Ctrl-D or "quit". Each line goes to `say`, which by default is the table."""
        self._greet()
        leaving = threading.Event()
        self._table.store.watchers.append(self._show_if_made_elsewhere)
        watcher = threading.Thread(target=self._watch, args=[leaving], daemon=True)
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            watcher.start()
            while keys(line := self.session.prompt()) not in _LEAVING:
                if line.strip():
                    (say or self._table.say)(line)
        leaving.set()
        watcher.join()
        print(f"Everything is saved in {self._table.store.journal.path}")

    def _message(self) -> AnyFormattedText:
        return [("", "\n"), ("reverse", f" {self._table.game.banner(self._table.state)} "), ("bold", "\n> ")]

    def _greet(self) -> None:
        table, game = self._table, self._table.game
        is_fresh = table.store.timeline.last is None
        body = (
            game.answer(Cast(), table.state).text
            if is_fresh
            else f'The last move: "{table.store.timeline.entries[-1].label}".'
        )
        Screen().greet(game.title(table.state), body, prompts.data(f"{game.name}/help")["start"]["greeting"])

    def _watch(self, leaving: threading.Event) -> None:
        while not leaving.wait(_LOOK_EVERY_S):
            with suppress(UserError):  # the next sentence will report it
                self._table.store.catch_up()

    def _show_if_made_elsewhere(self, row_id: int, record: Record, own: bool) -> None:
        if not own and not isinstance(record, Setting):
            self._table.publish(Notice(f"From another screen: {record.text}"))


class _Sentences(Completer):
    def __init__(self, table: Table[Any]) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.strip() or complete_event.completion_requested:
            yield from (Completion(text, start - len(typed)) for start, text in self._table.complete(typed))
