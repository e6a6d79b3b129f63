"""Sound that comes from a file or a pipe."""

import wave
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

import soundfile

from assistant.errors import UserError
from assistant.speech.sound import BYTES_A_SECOND, Wave, convert, to_wave

_COMPRESSED = (b"OggS", b"fLaC", b"ID3")  # how such files begin
_ROOM_FOR_TAGS = 0.02  # of an MP3, after its last sound


class _ReadStraightThrough(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        """Or soundfile would seek after every block, and in an MP3 a seek garbles what follows."""
        return False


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
            with self._path.open("rb") as file, _ReadStraightThrough(file) as sound:
                yield from convert(_blocks(sound), sound.samplerate)
                if sound.format == "MP3":
                    self._require_the_end(file.tell())
        except soundfile.LibsndfileError as error:
            raise self._unreadable(error.error_string) from error

    def _require_the_end(self, reached: int) -> None:
        """With no header to give its length, libsndfile guesses one from the first frame, and stops there."""
        size = self._path.stat().st_size
        if size - reached > max(1024, _ROOM_FOR_TAGS * size):
            raise UserError(
                f"{self._path} does not say how long it is, and only its first {self.seconds:.0f} seconds were heard. "
                "Convert it to WAV, FLAC or Ogg."
            )

    def _unreadable(self, cause: str) -> UserError:
        return UserError(f"Cannot read {self._path} as sound ({cause.rstrip('.')}). Use WAV, FLAC, Ogg or MP3.")


def piped(stream: BufferedReader) -> Iterator[bytes]:
    """PCM as it arrives, never waiting for a full buffer. A WAV is known by its header, and may have any rate."""
    opening = stream.peek()
    if opening.startswith(_COMPRESSED):
        raise UserError("Only WAV or bare 16 kHz mono 16-bit PCM can be piped in. Give --audio the file's name.")
    if opening.startswith(b"RIFF"):
        return _piped_wav(stream)
    return iter(lambda: stream.read1(BYTES_A_SECOND // 5), b"")


def _piped_wav(stream: BufferedReader) -> Iterator[bytes]:
    """The length in its header is passed over, since a live recorder cannot know it."""
    refusal = UserError("A WAV that is piped in must be plain 16-bit PCM. For any other, give --audio the file's name.")
    try:
        with wave.open(stream) as header:
            rate, channels, width = header.getframerate(), header.getnchannels(), header.getsampwidth()
    except (wave.Error, EOFError):
        raise refusal from None
    if width != 2 or not rate:
        raise refusal
    frame = channels * width
    chunks = iter(lambda: stream.read(frame * (1 + rate // 25)), b"")
    return convert((to_wave(pcm[: len(pcm) // frame * frame]).reshape(-1, channels) for pcm in chunks), rate)


def _blocks(sound: soundfile.SoundFile) -> Iterator[Wave]:
    while len(block := sound.read(sound.samplerate // 5, dtype="float32", always_2d=True)):
        yield block
