"""Sound that comes from a file or a pipe."""

from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

import soundfile

from assistant.errors import UserError
from assistant.speech.sound import BYTES_A_SECOND, convert


class Recording:
    """A WAV, FLAC, Ogg or MP3 file, at any rate and with any number of channels."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"There is no sound file at {path}. Check the name given to --audio.")
        self._path = path
        try:
            self.seconds: float = soundfile.info(path).duration
        except soundfile.LibsndfileError as error:
            raise self._unreadable(error.error_string) from error
        except TypeError:  # soundfile takes ".raw" for sound with no header, and wants to be told its rate
            raise UserError(
                f"{path} does not say its rate. If it is 16 kHz mono 16-bit, pipe it to --audio -"
            ) from None

    def __iter__(self) -> Iterator[bytes]:
        try:
            with soundfile.SoundFile(self._path) as file:
                blocks = file.blocks(file.samplerate // 5, dtype="float32", always_2d=True)
                yield from convert(blocks, file.samplerate)
        except soundfile.LibsndfileError as error:
            raise self._unreadable(error.error_string) from error

    def _unreadable(self, cause: str) -> UserError:
        return UserError(f"Cannot read {self._path} as sound ({cause.rstrip('.')}). Use WAV, FLAC, Ogg or MP3.")


def piped(stream: BufferedIOBase) -> Iterator[bytes]:
    """PCM as it arrives, never waiting for a full buffer."""
    return iter(lambda: stream.read1(BYTES_A_SECOND // 5), b"")
