"""16 kHz PCM in, and out come the sentences that were meant for the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.language.line import Cast
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.speech.grammar import decoys
from assistant.speech.judge import Heard
from assistant.speech.model import SpeechModel
from assistant.speech.pauses import End, Segmenter
from assistant.speech.pitch import is_another_voice
from assistant.speech.recogniser import Recogniser, Utterance
from assistant.speech.sound import BYTES_A_SECOND, FRAME_BYTES, FRAME_S

HOLD_S = 0.34  # after an utterance has ended, how long the same speaker has to take it up again
_LEAD_IN_S = 0.8
_VOICE_KNOWN_S = 0.5
_LONGEST_HOLD_S = 2.2


@dataclass(frozen=True)
class _Previous:
    utterance: Utterance
    ended: float
    held: Heard | None  # a sentence that is waiting to see whether more of it follows


class Listener:
    """Keeps no more sound than the last two utterances, and only in memory."""

    def __init__(self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "") -> None:
        self.recogniser = Recogniser(model, language, cast, wake_word)
        self.question: Question | None = None  # while there is one, a short answer to it counts as a sentence
        self.seconds = 0.0
        self.passed_over = 0  # utterances that were taken for talk
        self._segmenter = Segmenter()
        self._unframed = b""
        self._began = 0.0
        self._so_far = bytearray()
        self._previous: _Previous | None = None

    @property
    def in_speech(self) -> bool:
        return self._segmenter.in_speech

    def hear(self, pcm: bytes, deaf: bool = False) -> Iterator[Heard]:
        """Takes chunks of any size. While `deaf`, time passes and the room is learnt, but nothing is recognised."""
        pcm = self._unframed + pcm
        whole = len(pcm) - len(pcm) % FRAME_BYTES
        self._unframed = pcm[whole:]
        for at in range(0, whole, FRAME_BYTES):
            self.seconds += FRAME_S
            frame = pcm[at : at + FRAME_BYTES]
            if deaf:
                yield from self._go_deaf(frame)
                continue
            for piece in self._segmenter.push(frame):
                yield from self._take(piece)
            if self._has_waited_enough():
                yield from self._release()

    def finish(self) -> Iterator[Heard]:
        """The sound is over: decide on what is left."""
        for piece in self._segmenter.flush():
            yield from self._take(piece)
        yield from self._release()

    def _go_deaf(self, frame: bytes) -> Iterator[Heard]:
        self._segmenter.skip(frame)
        if self._so_far:
            self.recogniser.finish(b"")  # half a sentence is not to be trusted
            self._so_far.clear()
        yield from self._release()

    def _take(self, piece: bytes | End) -> Iterator[Heard]:
        if isinstance(piece, End):
            self._so_far.clear()
            yield from self._decide(self.recogniser.finish(piece.pcm), piece.is_handover)
            return
        if not self._so_far:
            self._began = self.seconds
        known_before = len(self._so_far) >= (_VOICE_KNOWN_S + 0.3) * BYTES_A_SECOND
        self._so_far += piece
        self.recogniser.feed(piece)
        known = len(self._so_far) >= (_VOICE_KNOWN_S + 0.3) * BYTES_A_SECOND
        if known and not known_before and self._previous and self._previous.held:
            if is_another_voice(self._previous.utterance.pcm, bytes(self._so_far)):
                yield from self._release()

    def _decide(self, utterance: Utterance, is_handover: bool) -> Iterator[Heard]:
        previous, heard = self._previous, None
        gap = self._began - previous.ended if previous else _LEAD_IN_S
        if previous and gap <= HOLD_S and (heard := self._judge(previous.utterance + utterance)):
            utterance = previous.utterance + utterance
        elif previous and previous.held and not utterance.opens_with(decoys("comebacks")):
            yield previous.held
        is_led_in = previous and gap < _LEAD_IN_S and previous.utterance.ends_with(decoys("lead_ins"))
        if not heard and not (previous and is_led_in and not is_another_voice(previous.utterance.pcm, utterance.pcm)):
            heard = self._judge(utterance)
        self.passed_over += not heard
        if heard and (is_handover or not heard.may_go_on):
            self._previous = None
            yield heard
        else:
            self._previous = None if is_handover else _Previous(utterance, self.seconds, heard)

    def _judge(self, utterance: Utterance) -> Heard | None:
        return self.recogniser.judge(utterance, self.question)

    def _has_waited_enough(self) -> bool:
        if not (self._previous and self._previous.held):
            return False
        return self.seconds - self._previous.ended >= (_LONGEST_HOLD_S if self.in_speech else HOLD_S)

    def _release(self) -> Iterator[Heard]:
        if self._previous and (held := self._previous.held):
            self._previous = None
            yield replace(held, may_go_on=False)
