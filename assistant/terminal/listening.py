"""Joining an ear to a microphone, a file or a pipe, and to the loudspeaker."""

import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from io import BufferedReader
from typing import Any, cast

from assistant.serial import result_of
from assistant.speech.loudspeaker import Loudspeaker, Voice
from assistant.speech.microphone import Microphone
from assistant.speech.recording import Recording, piped
from assistant.table.ear import Ear
from assistant.table.replies import Narration, Output, Reply
from assistant.table.service import Table
from assistant.terminal.session import converse, is_interactive

_LONG_FILE_S = 30
_QUIET_FACTS = {"offered", "heard_twice"}
_LONGEST_READING = 600  # characters; a page of help is for the eyes


def to_a_stream(table: Table[Any], ear: Ear, recording: Recording | None) -> None:
    """To the end of the recording, or else of standard input."""
    if recording is None:
        _feed(ear, piped(cast(BufferedReader, sys.stdin.buffer)))
    elif recording.seconds > _LONG_FILE_S and sys.stderr.isatty():
        _feed(ear, _with_progress(table, ear, recording))
    else:
        _feed(ear, recording)
    table.finish()


def to_the_room(table: Table[Any], ear: Ear, device: str, as_json: bool) -> None:
    """Until the player leaves. Piped input may end sooner, and the listening goes on."""
    microphone = Microphone(device, table.notify)
    with ThreadPoolExecutor(1) as background, closing(microphone):
        listening = background.submit(_feed, ear, microphone)
        if is_interactive(as_json):
            from assistant.terminal.meter import ListeningPrompt

            ListeningPrompt(table, ear, microphone, listening).run()
            microphone.close()
        else:
            table.notify("Listening. Ctrl-C stops it.")
            converse(table, as_json)
        result_of(listening)


@contextmanager
def aloud(table: Table[Any], ear: Ear, voice: Voice | None, chime: bool, is_live: bool) -> Iterator[None]:
    """A recording cannot hear the loudspeaker, so only live sound is ignored while it speaks."""
    cover = ear.cover if is_live else lambda seconds: None
    loudspeaker = Loudspeaker(voice, cover, table.notify)

    def sound_out(output: Output) -> None:
        if isinstance(output, Reply) and output.outcome == "ruled" and output.at is not None:
            if chime:
                loudspeaker.chime()
            if is_live:  # to read the ruling out now would drown the rest of the sentence
                loudspeaker.wait_while(lambda: ear.expects_more)
        is_quiet = isinstance(output, Reply) and (output.private or not _QUIET_FACTS.isdisjoint(output.facts))
        if isinstance(output, Reply | Narration) and not is_quiet and len(output.text) <= _LONGEST_READING:
            loudspeaker.say(output.text)

    table.listeners.append(sound_out)
    try:
        yield
        if not is_live:
            loudspeaker.finish()
    finally:
        loudspeaker.hush()


def _feed(ear: Ear, sound: Iterable[bytes]) -> None:
    for pcm in sound:
        ear.hear(pcm)
    ear.finish()


def _with_progress(table: Table[Any], ear: Ear, recording: Recording) -> Iterator[bytes]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task("Listening", total=recording.seconds)
        table.listeners.insert(0, lambda output: bar.stop())  # so that nothing is printed over it
        for pcm in recording:
            bar.start()
            bar.update(task, completed=ear.seconds)
            yield pcm
