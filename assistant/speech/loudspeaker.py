"""Sound on its way out: a chime, and text read aloud by Piper."""

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Queue

import numpy as np

from assistant import extras
from assistant.errors import UserError
from assistant.speech.devices import portaudio
from assistant.speech.download import Download
from assistant.speech.sound import FRAME_S, RATE, Wave

ECHO_S = 1.5  # a wireless speaker, or a call's far end, can bring the voice back a second late
_PATIENCE_S = 4.0

Clip = tuple[Wave, int]  # with its rate
Voice = Callable[[str], Iterator[Clip]]

_JOHN = "https://huggingface.co/rhasspy/piper-voices/resolve/main/en/en_US/john/medium/en_US-john-medium.onnx"
_VOICE_FILES = (
    Download(_JOHN, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
    Download(f"{_JOHN}.json", "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
)


def piper_voice(file: Path | None) -> Voice:
    """The voice in this .onnx file, or else ours, which is downloaded at first use."""
    with extras.needed("Reading aloud", "piper-tts"):
        from piper import PiperVoice
    if file is None:
        file, _ = (download.fetch("give --voice the .onnx file of a Piper voice.") for download in _VOICE_FILES)
    if not (file.is_file() and Path(f"{file}.json").is_file()):
        raise UserError(f"{file} is not a Piper voice. Give --voice an .onnx file that has its .onnx.json beside it.")
    try:
        voice = PiperVoice.load(file)
    except Exception as error:  # ONNX Runtime's errors have no narrower base
        raise UserError(f"The Piper voice {file} is damaged. Get it and its .onnx.json again.") from error
    return lambda text: ((sentence.audio_float_array, sentence.sample_rate) for sentence in voice.synthesize(text))


def play(clip: Clip) -> None:
    sounddevice = portaudio()
    try:
        sounddevice.play(*clip, blocking=True)
    except sounddevice.PortAudioError as error:
        raise UserError(f"Cannot play sound ({error.args[0]}). Check the system's loudspeaker.") from error


class Loudspeaker:
    """Plays one thing after another, on a thread of its own. `cover` is told for how long not to listen."""

    def __init__(
        self,
        voice: Voice | None,
        cover: Callable[[float], None],
        report: Callable[[str], None],
        play: Callable[[Clip], None] = play,
    ) -> None:
        self._voice, self._cover, self._report, self._play = voice, cover, report, play
        self._waiting: Queue[Callable[[], None]] = Queue()
        self._has_failed = False
        threading.Thread(target=self._work, name="loudspeaker", daemon=True).start()

    def chime(self) -> None:
        moments = np.arange(RATE // 8) / RATE
        ping = 0.2 * np.sin(2 * np.pi * 1320 * moments) * np.exp(-30 * moments)
        self._waiting.put(lambda: self._play((ping.astype(np.float32), RATE)))

    def wait_while(self, is_busy: Callable[[], bool]) -> None:
        """But not for long: a table may never fall silent."""

        def wait() -> None:
            patience_ends = time.monotonic() + _PATIENCE_S
            while self._voice and is_busy() and time.monotonic() < patience_ends:
                time.sleep(FRAME_S)

        self._waiting.put(wait)

    def say(self, text: str) -> None:
        self._waiting.put(lambda: self._read_aloud(text))

    def finish(self) -> None:
        self._waiting.join()

    def hush(self) -> None:
        """Finish the sentence being spoken, and say no more. PortAudio must not be playing when Python exits."""
        self._voice = None
        self.finish()

    def _read_aloud(self, text: str) -> None:
        for clip in self._voice(text) if self._voice else ():
            if not self._voice:
                return
            self._cover(float("inf"))
            try:
                self._play(clip)
            finally:
                self._cover(ECHO_S)

    def _report_once(self, trouble: str) -> None:
        if not self._has_failed:
            self._has_failed = True
            self._report(trouble)

    def _work(self) -> None:
        while True:
            job = self._waiting.get()
            try:
                job()
            except UserError as error:
                self._report_once(str(error))
            except Exception as error:  # Piper's own. If this thread died, `finish` would wait for ever.
                self._report_once(f"Something could not be read aloud ({type(error).__name__}).")
            finally:
                self._waiting.task_done()
