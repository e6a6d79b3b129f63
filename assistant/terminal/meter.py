"""The prompt while a microphone is open: a level meter, what was heard, and the keys for mute and push-to-talk."""

from concurrent.futures import Future
from typing import Any

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from assistant.language.words import keys
from assistant.speech.microphone import Microphone
from assistant.table.ear import Ear
from assistant.table.service import Table
from assistant.terminal.prompt import Prompt

_SEGMENTS = 12
_QUIETEST_DB, _LOUDEST_DB = -60, -12


def meter(decibels: float) -> str:
    share = (decibels - _QUIETEST_DB) / (_LOUDEST_DB - _QUIETEST_DB)
    return ("▮" * round(_SEGMENTS * min(share, 1))).ljust(_SEGMENTS, "·")


class ListeningPrompt:
    def __init__(self, table: Table[Any], ear: Ear, microphone: Microphone, listening: Future[None]) -> None:
        self._table, self._ear, self._microphone, self._listening = table, ear, microphone, listening
        self._prompt = Prompt(table, self._toolbar)
        session = self._prompt.session
        session.refresh_interval = 0.1
        session.key_bindings = bindings = KeyBindings()
        is_the_talk_key = Condition(lambda: ear.push_to_talk and not session.default_buffer.text)
        bindings.add("space", filter=is_the_talk_key)(lambda event: ear.press())
        bindings.add("f2")(self._toggle_mute)

    def run(self) -> None:
        self._prompt.run(self._say)

    def _say(self, line: str) -> None:
        if keys(line) in {("mute",), ("unmute",)}:
            self._ear.muted = keys(line) == ("mute",)
            self._table.notify("Muted." if self._ear.muted else "Listening again.")
        else:
            self._prompt.say(line)

    def _toggle_mute(self, event: KeyPressEvent) -> None:
        self._ear.muted = not self._ear.muted

    def _toolbar(self) -> str:
        ear = self._ear
        if self._listening.done():
            return " Listening has stopped. Leave with Ctrl-D to see why."
        if not self._microphone.working:
            return " NO MICROPHONE   typing still works"
        if ear.muted:
            return " MUTED   F2 listens again"
        doing = "listening" if ear.is_open else "space bar to talk" if ear.push_to_talk else "speaking"
        heard = f'heard "{ear.last_heard}"' if ear.last_heard else "heard talk" if ear.has_heard_talk else ""
        return f" {meter(ear.level)} {doing}   F2 mutes   {heard}"
