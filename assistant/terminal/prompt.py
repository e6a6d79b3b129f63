"""The interactive prompt: the game's banner, completion and history."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.patch_stdout import patch_stdout

from assistant.gamekit.commands import ShowCast
from assistant.language.words import tidy
from assistant.table.features.help import greeting
from assistant.table.replies import Changed, Notice, Output, Reply
from assistant.table.seats import Turn
from assistant.table.service import Table
from assistant.terminal.ctrl_c import CtrlC
from assistant.terminal.screen import Screen
from assistant.terminal.session import is_leaving

_REDRAW_S = 0.25
_LINES_RECALLED = 200
_LONGEST_DRAFT = 600
_WAITING = "The LLM is writing... Ctrl-C stops it."


class Prompt:
    def __init__(self, table: Table[Any], toolbar: Callable[[], AnyFormattedText] | None = None) -> None:
        self._table = table
        self._draft = ""
        self._ctrl_c = CtrlC()
        earlier = [moment.said for moment in islice(table.view().moments(), _LINES_RECALLED) if moment.command]
        self.session: PromptSession[str] = PromptSession(
            self._message,
            completer=_Sentences(table),
            history=InMemoryHistory(earlier[::-1]),
            bottom_toolbar=toolbar,
            refresh_interval=_REDRAW_S,
            reserve_space_for_menu=5,
        )
        self.session.app.after_render += self._pass_on_ctrl_c

    def run(self, say: Callable[[str], object] | None = None, opening: str = "") -> None:
        """Until Ctrl-C, Ctrl-D or "quit". Each line goes to `say`, which by default is the table."""
        self._greet(opening)
        self._table.subscribe(self._table.seat, self._follow)
        with self._ctrl_c.deferred(), patch_stdout(raw=True), suppress(EOFError, KeyboardInterrupt):
            for line in takewhile(lambda line: not is_leaving(line), self._lines()):
                (say or self.say)(line)
        print(f"Everything is saved in {self._table.path}")

    def say(self, line: str) -> None:
        """A reply that waits for the LLM says so, and Ctrl-C gives up on the LLM and not on the game."""
        reply = self._table.submit(Turn(line, self._table.seat))
        has_said_so = False
        while wait([reply], _REDRAW_S).not_done:
            if self._ctrl_c.take():
                self._stop_the_llm()
            elif self._table.writing is not None and not has_said_so:
                has_said_so = True
                Screen().show(Notice(_WAITING))
        reply.result()

    def _pass_on_ctrl_c(self, app: Application[str]) -> None:
        """One that came before the prompt had the keyboard."""
        if not app.is_done and self._ctrl_c.take():
            app.exit(exception=KeyboardInterrupt)

    def _stop_the_llm(self) -> None:
        """With nothing to stop, Ctrl-C leaves."""
        if self._table.writing is None:
            raise KeyboardInterrupt
        self._table.say("stop writing")

    def _lines(self) -> Iterator[str]:
        """Several that are pasted at once come one by one."""
        while True:
            draft, self._draft = self._draft, ""
            try:
                typed = self.session.prompt(default=draft, handle_sigint=False)
            except KeyboardInterrupt:
                self._stop_the_llm()
            else:
                yield from filter(str.strip, typed.splitlines())

    def _message(self) -> AnyFormattedText:
        words = self._table.writing
        writing = "" if words is None else f"{tidy(words)[-_LONGEST_DRAFT:]}\n{_WAITING}\n".lstrip()
        return [
            ("italic fg:ansibrightblack", writing),
            ("", "\n"),
            ("reverse", f" {self._table.view().banner} "),
            ("bold", "\n> "),
        ]

    def _greet(self, opening: str) -> None:
        view = self._table.view()
        if opening := opening or (self._table.open_with("prep") if view.left_on_offer else ""):
            Screen().greet(view.title, opening, 'Or say "do it all for me". "help prep" says more.')
            return
        if view.last_move or view.now.passages:
            place = view.memory.scene.heading
            body = f'{place and f"We left off at {place}. "}Say "recap" for the film so far.'
            if view.preferences.solo and not view.summary["over"]:
                body = "\n".join([body, *view.memory.scene.lines[-1:], self._table.open_with("what can we do")])
        else:
            body = view.game.rulings.answer(ShowCast(), view.state).text
        Screen().greet(view.title, body, f"{greeting(view.game.name)} Tab completes; Ctrl-D leaves.")

    def _follow(self, output: Output | Changed) -> None:
        if isinstance(output, Reply):
            self._draft = output.draft
        elif isinstance(output, Changed):
            for news in output.made_elsewhere:
                Screen().show(Notice(f"From another screen: {news}"))


class _Sentences(Completer):
    def __init__(self, table: Table[Any]) -> None:
        self._table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if typed.strip() or complete_event.completion_requested:
            yield from (Completion(text, start - len(typed)) for start, text in self._table.complete(typed))
