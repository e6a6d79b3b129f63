"""Cutting a stream of sound into utterances: at a pause, or where one voice gives way to another."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from assistant.speech.gate import Gate
from assistant.speech.pitch import is_another_voice
from assistant.speech.sound import FRAME_BYTES, FRAME_S


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_S)


_ONSET = _frames(0.06)  # anything shorter is a die or a glass
_LEAD_IN = _frames(0.80)  # of the room, by which the model adapts to it
_PAUSE = _frames(0.26)
_PAUSE_WHEN_FAINT = _frames(0.46)  # where a voice barely stands out, its soft syllables pass for silence
_FAINT_DB = 21.0
_HANDOVER = _frames(0.14)  # the shortest gap in which the speaker may have changed
_VOICE_SAMPLE = _frames(0.40)
_LONGEST = _frames(15.0)


@dataclass(frozen=True)
class End:
    seconds_ago: float
    is_faint: bool
    is_handover: bool  # another voice has begun already


def trimmed(pcm: bytes) -> bytes:
    """Without the long quiet before and after, in which the model would imagine words. A faint voice keeps it all."""
    gate = Gate()
    frames = [pcm[at : at + FRAME_BYTES] for at in range(0, len(pcm) - FRAME_BYTES + 1, FRAME_BYTES)]
    for frame in frames[::-1]:  # the voice may be there from the first frame, so the quiet is learnt beforehand
        gate.is_speech(frame)
    loud = [at for at, frame in enumerate(frames) if gate.is_speech(frame)] or [0, len(frames)]
    return b"".join(frames[max(0, loud[0] - _LEAD_IN) : loud[-1] + _PAUSE_WHEN_FAINT])


class Segmenter:
    """Passes on the sound of each utterance as it comes, and then its `End`."""

    def __init__(self) -> None:
        self._gate = Gate()
        self._lead_in: deque[bytes] = deque(maxlen=_LEAD_IN)
        self._utterance: list[bytes] = []
        self._after_gap: list[bytes] = []  # kept back until it is known whose it is
        self._gap = self._loud = self._quiet = 0  # frames
        self._loudest = 0.0

    @property
    def in_speech(self) -> bool:
        return bool(self._utterance or self._loud)

    def push(self, frame: bytes) -> Iterator[bytes | End]:
        is_loud, quiet_before = self._gate.is_speech(frame), self._quiet
        self._loud, self._quiet = (self._loud + 1, 0) if is_loud else (0, self._quiet + 1)
        self._loudest = max(self._loudest if self._utterance else 0, self._gate.excess)
        if not self._utterance:
            self._lead_in.append(frame)
            if self._loud >= _ONSET:
                yield self._pass_on(list(self._lead_in))
            return
        if self._after_gap:
            self._after_gap.append(frame)
        elif is_loud and quiet_before >= _HANDOVER:
            self._gap, self._after_gap = quiet_before, [frame]
        else:
            yield self._pass_on([frame])
        if self._quiet >= (_PAUSE_WHEN_FAINT if self._is_faint else _PAUSE) or len(self._utterance) >= _LONGEST:
            yield from self.flush()
        elif len(self._after_gap) >= _VOICE_SAMPLE:
            yield from self._settle_gap()

    def skip(self, frame: bytes) -> None:
        """Learn the room from this frame, and forget any utterance under way."""
        self._gate.is_speech(frame)
        self._utterance, self._after_gap, self._loud = [], [], 0
        self._lead_in.clear()

    def flush(self) -> Iterator[bytes | End]:
        """End the utterance under way, if there is one."""
        if self._after_gap:
            yield from self._settle_gap()
        if self._utterance:
            self._lead_in = deque(self._utterance[len(self._utterance) - self._quiet :], _LEAD_IN)
            self._utterance = []
            yield End(self._quiet * FRAME_S, self._is_faint, is_handover=False)

    @property
    def _is_faint(self) -> bool:
        return self._loudest < _FAINT_DB

    def _settle_gap(self) -> Iterator[bytes | End]:
        frames, self._after_gap = self._after_gap, []
        if is_another_voice(b"".join(self._utterance), b"".join(frames)):
            frames, self._utterance = self._utterance[-self._gap :] + frames, []
            yield End(len(frames) * FRAME_S, self._is_faint, is_handover=True)
        yield self._pass_on(frames)

    def _pass_on(self, frames: list[bytes]) -> bytes:
        self._utterance += frames
        return b"".join(frames)
