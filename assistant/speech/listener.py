"""16 kHz PCM in, and out come the sentences that were meant for the table."""

from collections.abc import Iterator
from dataclasses import dataclass

from assistant.language.line import Cast
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.speech.decoys import decoys
from assistant.speech.judge import Heard
from assistant.speech.model import SpeechModel
from assistant.speech.pauses import End, Segmenter
from assistant.speech.pitch import is_another_voice
from assistant.speech.recogniser import Recogniser
from assistant.speech.sound import FRAME_BYTES, FRAME_S
from assistant.speech.utterance import Utterance

# Seconds after the last word of an utterance.
_HOLD_S = 0.60  # that a sentence which may go on waits for more
_LONGEST_HOLD_S = 2.2  # once somebody is speaking again
_ONE_BREATH_S = 1.1  # within which the next utterance may be the rest of it

_FIRST_WORDS_S = 0.44


@dataclass(frozen=True)
class _Previous:
    utterance: Utterance
    ended: float
    held: Heard | None

    def leads_into(self, later: Utterance) -> bool:
        """As "you could ..." does."""
        return self.utterance.ends_with(decoys("lead_ins")) and self._is_the_voice_of(later)

    def is_undone_by(self, later: Utterance) -> bool:
        """As it is by "... would be daft"."""
        is_a_retort = later.opens_with(decoys("retorts")) and self._is_the_voice_of(later)
        return is_a_retort or later.opens_with(decoys("remarks"))

    def _is_the_voice_of(self, later: Utterance) -> bool:
        return not is_another_voice(self.utterance.pcm, later.pcm)


class Listener:
    """Keeps no sound but the sentence under way and the one before it, and those only in memory."""

    def __init__(self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "") -> None:
        self.recogniser = Recogniser(model, language, cast, wake_word)
        self.question: Question | None = None  # while there is one, a short answer to it counts as a sentence
        self.seconds = 0.0
        self.passed_over = 0  # utterances that were taken for talk
        self._segmenter = Segmenter()
        self._unframed = b""
        self._began = 0.0  # of the utterance under way
        self._has_peeked = False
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
                self._skip(frame)
            else:
                for piece in self._segmenter.push(frame):
                    yield from self._take(piece)
            if self._has_waited_enough():
                yield from self._release()

    def finish(self) -> Iterator[Heard]:
        """The sound is over: decide on what is left."""
        for piece in self._segmenter.flush():
            yield from self._take(piece)
        yield from self._release()

    def _skip(self, frame: bytes) -> None:
        self._segmenter.skip(frame)
        if self._so_far:
            self.recogniser.decoder.finish()  # half a sentence is not to be trusted
            self._so_far.clear()
            self._began, self._has_peeked = 0.0, False

    def _take(self, piece: bytes | End) -> Iterator[Heard]:
        if isinstance(piece, End):
            utterance = Utterance(bytes(self._so_far), self.recogniser.decoder.finish(), piece.is_faint)
            self._so_far.clear()
            yield from self._decide(utterance, piece)
            self._began = self.seconds - _FIRST_WORDS_S if piece.is_handover else 0.0
            self._has_peeked = False
            return
        self._began = self._began or self.seconds
        self._so_far += piece
        self.recogniser.decoder.feed(piece)
        if not self._has_peeked and self.seconds - self._began >= _FIRST_WORDS_S - FRAME_S / 2:
            self._has_peeked = True
            yield from self._release_unless_followed_up()

    def _release_unless_followed_up(self) -> Iterator[Heard]:
        """A held sentence need not wait for the end of speech whose first word has nothing to do with it."""
        if (previous := self._previous) and previous.held:
            opening = Utterance(bytes(self._so_far), self.recogniser.decoder.finish())
            self.recogniser.decoder.feed(opening.pcm)
            if not (previous.is_undone_by(opening) or opening.opens_with(previous.held.awaits or ())):
                yield from self._release()

    def _decide(self, utterance: Utterance, end: End) -> Iterator[Heard]:
        previous = self._previous if self._previous and self._began - self._previous.ended <= _ONE_BREATH_S else None
        heard = None
        if previous and (heard := self.recogniser.judge(joined := previous.utterance + utterance, self.question)):
            utterance = joined
        elif not (previous and previous.is_undone_by(utterance)):
            yield from self._release()
        if not heard and not (previous and previous.leads_into(utterance)):
            heard = self.recogniser.judge(utterance, self.question)
        self.passed_over += not heard
        self._previous = _Previous(utterance, self.seconds - end.seconds_ago, heard)
        if heard and heard.awaits is None and not end.is_handover:
            yield from self._release()

    def _has_waited_enough(self) -> bool:
        waited = self.seconds - self._previous.ended if self._previous else 0
        return waited >= (_LONGEST_HOLD_S if self.in_speech else _HOLD_S)

    def _release(self) -> Iterator[Heard]:
        if self._previous and (held := self._previous.held):
            self._previous = None
            yield held
