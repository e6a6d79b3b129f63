"""Cutting a stream of sound into utterances: at a pause, or where one voice gives way to another."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.speech.gate import Gate
from assistant.speech.pitch import is_another_voice
from assistant.speech.sound import FRAME_S


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


_ONSET = _frames(0.06)  # anything shorter is a die or a glass
_LEAD_IN = _frames(0.30)
_PAUSE = _frames(0.28)
_HANDOVER = _frames(0.12)  # the shortest gap in which the speaker may have changed
_VOICE_SAMPLE = _frames(0.40)
_LONGEST = _frames(15.0)


@dataclass(frozen=True)
class End:
    """The utterance is over, and this was all of it."""

    pcm: bytes
    is_handover: bool = False  # somebody else is already speaking


class Segmenter:
    """Passes on the sound of each utterance as it comes, and then its `End`."""

    def __init__(self) -> None:
        self._gate = Gate()
        self._lead_in: deque[bytes] = deque(maxlen=_LEAD_IN + _ONSET)
        self._utterance: list[bytes] = []
        self._after_gap: list[bytes] = []  # kept back until it is known whose it is
        self._gap: list[bytes] = []
        self._loud = self._quiet = 0

    @property
    def in_speech(self) -> bool:
        return bool(self._utterance)

    def push(self, frame: bytes) -> Iterator[bytes | End]:
        loud, gap = self._gate.is_speech(frame), self._quiet
        self._loud, self._quiet = (self._loud + 1, 0) if loud else (0, self._quiet + 1)
        if not self._utterance:
            self._lead_in.append(frame)
            if self._loud >= _ONSET:
                yield self._pass_on(list(self._lead_in))
            return
        if self._after_gap or (loud and gap >= _HANDOVER):
            self._gap = self._gap if self._after_gap else self._utterance[-gap:]
            self._after_gap.append(frame)
            if len(self._after_gap) >= _VOICE_SAMPLE or self._quiet >= _PAUSE:
                yield from self._settle_gap()
        else:
            yield self._pass_on([frame])
        if self._quiet >= _PAUSE or len(self._utterance) >= _LONGEST:
            yield from self.flush()

    def skip(self, frame: bytes) -> None:
        """Learn the room from this frame, and forget any utterance under way."""
        self._gate.is_speech(frame)
        self._utterance, self._after_gap = [], []
        self._lead_in.clear()

    def flush(self) -> Iterator[bytes | End]:
        """End the utterance under way, if there is one."""
        if self._after_gap:
            yield from self._settle_gap()
        if self._utterance:
            self._lead_in.clear()
            self._lead_in.extend(self._utterance[len(self._utterance) - self._quiet :])
            yield self._end()

    def _settle_gap(self) -> Iterator[bytes | End]:
        frames, self._after_gap = self._after_gap, []
        if is_another_voice(b"".join(self._utterance), b"".join(frames)):
            yield self._end(is_handover=True)
            frames = self._gap + frames
        yield self._pass_on(frames)

    def _pass_on(self, frames: list[bytes]) -> bytes:
        self._utterance += frames
        return b"".join(frames)

    def _end(self, is_handover: bool = False) -> End:
        frames, self._utterance = self._utterance, []
        return End(b"".join(frames), is_handover)
