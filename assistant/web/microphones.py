"""Browsers' microphones. The speech packages are imported at first use, since typed play needs none of them."""

import threading
import time
from functools import cache
from typing import TYPE_CHECKING, Any

from assistant import extras
from assistant.errors import UserError
from assistant.table.replies import Reply, Seat
from assistant.table.seats import Turn
from assistant.table.service import Table

if TYPE_CHECKING:
    from assistant.speech.model import SpeechModel
    from assistant.table.mouthpiece import Mouthpiece

_GONE_AFTER_S = 2.0
_ECHO_S = 2.5  # a page that reads aloud says so every second, and its voice may come back late
_LOADING = threading.Lock()


class Microphones:
    """One open microphone for the room, and any number of phones whose button is held."""

    def __init__(self, table: Table[Any]) -> None:
        self._table = table
        self._lock = threading.Lock()
        self._microphone: _Microphone | None = None
        self._mouthpiece: Mouthpiece | None = None
        self._making_the_mouthpiece = threading.Lock()
        self._last_sound = self._deaf_until = 0.0

    def cover(self) -> None:
        """Some page is reading aloud, and the microphone might hear it."""
        self._deaf_until = time.monotonic() + _ECHO_S

    def hear(self, seat: Seat, client: str, pcm: bytes, rate: int) -> list[Reply]:
        """Takes mono 16-bit PCM. A client may change seats without letting go of the microphone."""
        with self._lock:
            current, is_gone = self._microphone, time.monotonic() - self._last_sound > _GONE_AFTER_S
            if current and current.client != client and not is_gone:
                raise UserError("Another screen's microphone is listening. One is enough for a room.")
            if not (current and current.seat is seat and current.rate == rate):
                current = self._microphone = _Microphone(self._table, seat, client, rate)
            replies = current.hear(pcm, deaf_for=self._deaf_until - time.monotonic())
            self._last_sound = time.monotonic()
            return replies

    def hear_held(self, turn: Turn, pcm: bytes, rate: int) -> Reply:
        """Takes mono 16-bit PCM, and a turn that lacks only its words."""
        with extras.for_listening():
            from assistant.speech.sound import convert, to_wave
            from assistant.table.mouthpiece import Mouthpiece

        sound = b"".join(convert([to_wave(pcm[: len(pcm) // 2 * 2])[:, None]], rate))
        with self._making_the_mouthpiece:
            self._mouthpiece = self._mouthpiece or Mouthpiece(self._table, _model())
        return self._mouthpiece.hear(sound, turn)


class _Microphone:
    def __init__(self, table: Table[Any], seat: Seat, client: str, rate: int) -> None:
        with extras.for_listening():
            import soxr

        from assistant.speech.sound import RATE
        from assistant.table.ear import Ear

        self.seat, self.client, self.rate = seat, client, rate
        self._ear = Ear(table, _model(), seat)
        self._resampler = soxr.ResampleStream(rate, RATE, num_channels=1)

    def hear(self, pcm: bytes, deaf_for: float) -> list[Reply]:
        from assistant.speech.sound import to_pcm, to_wave

        if deaf_for > 0:
            self._ear.cover(deaf_for)
        return self._ear.hear(to_pcm(self._resampler.resample_chunk(to_wave(pcm[: len(pcm) // 2 * 2]))))


def _model() -> "SpeechModel":
    with _LOADING:  # or the room and a phone might both download it
        return _loaded_model()


@cache
def _loaded_model() -> "SpeechModel":
    from assistant.speech.model import SpeechModel, model_folder

    return SpeechModel(model_folder())
