"""A microphone that survives being unplugged.

Recording runs in a child process. PortAudio lists devices only once in a process's life, hangs on closing a stream that
has stalled, and lets ALSA write over the terminal; a child can simply be killed and started again.
"""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from queue import Empty, SimpleQueue

from assistant.errors import UserError
from assistant.speech.sound import BYTES_A_SECOND, FRAME_BYTES


@dataclass(frozen=True)
class Patience:
    """Seconds to wait."""

    to_open: float = 10.0
    for_a_stall: float = 2.0
    for_silence: float = 15.0  # long, because some headsets send pure zeros between words
    between_tries: float = 1.0


class _Lost(UserError):
    pass


class _Capture:
    def __init__(self, device: str) -> None:
        self._chunks: SimpleQueue[bytes | _Lost] = SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "assistant.speech.capture", device],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the table to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # the same, on Windows
        )
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        with self._process as process:
            assert process.stdout and process.stderr
            while chunk := process.stdout.read(FRAME_BYTES):
                self._chunks.put(chunk)
            complaints = process.stderr.read().decode(errors="replace").splitlines()
        self._chunks.put(_Lost(complaints[-1] if complaints else "The microphone has stopped."))

    def read(self, timeout: float) -> bytes:
        try:
            chunk = self._chunks.get(timeout=timeout)
        except Empty:
            raise _Lost("The microphone is sending nothing. Check its lead, or choose another with --device.") from None
        if isinstance(chunk, _Lost):
            raise chunk
        return chunk

    def close(self) -> None:
        self._process.kill()


class Microphone:
    """PCM until it is closed. Failing to open is an error; trouble after that is reported, and waited out."""

    def __init__(self, device: str, report: Callable[[str], None], patience: Patience | None = None) -> None:
        self._device, self._report, self._patience = device, report, patience or Patience()
        self._closed = threading.Event()
        self.working = True
        self._capture = _Capture(device)
        try:
            self._capture.read(self._patience.to_open)
        except BaseException:
            self.close()
            raise

    def __iter__(self) -> Iterator[bytes]:
        while True:
            try:
                yield from self._until_lost()
            except _Lost as trouble:
                self._capture.close()
                if self.working and not self._closed.is_set():
                    self.working = False
                    self._report(f"{trouble} Listening resumes when it is back.")
            if self._closed.wait(self._patience.between_tries):
                return
            self._capture = _Capture(self._device)
            if self._closed.is_set():  # meanwhile, when it was the old capture that got closed
                self._capture.close()

    def _until_lost(self) -> Iterator[bytes]:
        timeout = self._patience.for_a_stall if self.working else self._patience.to_open
        silent_bytes = 0
        while silent_bytes < self._patience.for_silence * BYTES_A_SECOND:
            chunk = self._capture.read(timeout)
            timeout = self._patience.for_a_stall
            silent_bytes = 0 if any(chunk) else silent_bytes + len(chunk)
            if not self.working and not silent_bytes:
                self.working = True
                self._report("The microphone is back.")
            yield chunk
        raise _Lost("The microphone is sending only silence. Check that it is not muted, and that it may be used.")

    def close(self) -> None:
        self._closed.set()
        self._capture.close()
