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

from assistant.errors import UserError
from assistant.language.words import keys
from assistant.table.commands import ShowCast
from assistant.table.help import greeting
from assistant.table.records import Record, Setting
from assistant.table.replies import Notice, Output, Reply
from assistant.table.service import Table
from assistant.terminal.screen import Screen

_LEAVING = {("quit",), ("exit",), ("bye",)}
_LOOK_EVERY_S = 0.25


class Prompt:
    def __init__(self, table: Table[Any], toolbar: Callable[[], AnyFormattedText] | None = None) -> None:
        self._table = table
        self._draft = ""
        table.listeners.append(self._take_any_draft)
        earlier = [entry.step.said for entry in table.store.timeline.entries[-200:] if not entry.step.secret]
        self.session: PromptSession[str] = PromptSession(
            self._message,
            completer=_Sentences(table),
            history=InMemoryHistory(earlier),
            bottom_toolbar=toolbar,
            refresh_interval=_LOOK_EVERY_S,
            reserve_space_for_menu=5,
        )

    def run(self, say: Callable[[str], object] | None = None, opening: str = "") -> None:
        """Until Ctrl-C, Ctrl-D or "quit". Each line goes to `say`, which by default is the table."""
        self._greet(opening)
        leaving = threading.Event()
        self._table.store.watchers.append(self._show_if_made_elsewhere)
        watcher = threading.Thread(target=self._watch, args=[leaving], daemon=True)
        with patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            watcher.start()
            while keys(line := self.session.prompt(default=self._draft)) not in _LEAVING:
                self._draft = ""
                if line.strip():
                    (say or self._table.say)(line)
        leaving.set()
        watcher.join()
        print(f"Everything is saved in {self._table.store.journal.path}")

    def _message(self) -> AnyFormattedText:
        return [("", "\n"), ("reverse", f" {self._table.game.banner(self._table.state)} "), ("bold", "\n> ")]

    def _greet(self, opening: str) -> None:
        table, game = self._table, self._table.game
        if opening:
            Screen().greet(game.title(table.state), opening, 'Or say "do it all for me". "help prep" says more.')
            return
        is_fresh = table.store.timeline.last is None
        body = (
            game.answer(ShowCast(), table.state).text
            if is_fresh
            else f'The last move: "{table.store.timeline.entries[-1].label}".'
        )
        Screen().greet(game.title(table.state), body, f"{greeting(game.name)} Tab completes; Ctrl-D leaves.")

    def _take_any_draft(self, output: Output) -> None:
        """A proposal that is to be changed goes on the prompt, ready to edit."""
        if isinstance(output, Reply):
            self._draft = output.facts.get("draft", "")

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
