"""16 kHz PCM in, and out come the sentences that were meant for the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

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
_LONGEST_PIECE_S = 6.0  # in place of the longest hold, for a sentence that comes in pieces

_FIRST_WORDS_S = 0.44
_FIRST_WORDS_OF_A_PIECE_S = 0.8  # half of "six" sounds like "see"


@dataclass(frozen=True)
class _Previous:
    utterance: Utterance
    ended: float
    held: Heard | None

    def leads_into(self, later: Utterance) -> bool:
        """As "you could ..." does."""
        return self.utterance.ends_with(decoys("lead_ins")) and self.is_the_voice_of(later)

    def is_undone_by(self, later: Utterance) -> bool:
        """As it is by "... would be daft"."""
        if self.held and self.held.is_slight:  # too short to tell whose voice it was
            return True
        is_a_retort = later.opens_with(decoys("retorts")) and self.is_the_voice_of(later)
        return is_a_retort or later.opens_with(decoys("remarks"))

    def may_go_on_with(self, later: Utterance) -> bool:
        awaits = self.held.awaits if self.held else None
        if self.held and self.held.is_piecemeal:
            return later.may_open_with(awaits) if awaits else self.is_the_voice_of(later)
        return later.opens_with(awaits or ())

    def is_the_voice_of(self, later: Utterance) -> bool:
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
        if not self._has_peeked and self.seconds - self._began >= self._peek_after - FRAME_S / 2:
            self._has_peeked = True
            yield from self._release_unless_followed_up()

    @property
    def _peek_after(self) -> float:
        held = self._previous.held if self._previous else None
        return _FIRST_WORDS_OF_A_PIECE_S if held and held.is_piecemeal else _FIRST_WORDS_S

    def _release_unless_followed_up(self) -> Iterator[Heard]:
        """A held sentence need not wait for the end of speech whose first word has nothing to do with it."""
        if (previous := self._previous) and previous.held:
            opening = Utterance(bytes(self._so_far), self.recogniser.decoder.finish())
            self.recogniser.decoder.feed(opening.pcm)
            if previous.held.is_slight:
                self._previous = replace(previous, held=None)
            elif not (previous.is_undone_by(opening) or previous.may_go_on_with(opening)):
                yield from self._release()

    def _decide(self, utterance: Utterance, end: End) -> Iterator[Heard]:
        previous = self._previous if self._previous and self._began - self._previous.ended <= _ONE_BREATH_S else None
        if previous and (rejoined := self._rejoin(previous, utterance)):
            utterance, heard = rejoined
        else:
            if not (previous and previous.is_undone_by(utterance)):
                yield from self._release()
            heard = self._judge_alone(utterance, previous)
        self.passed_over += not heard
        self._previous = _Previous(utterance, self.seconds - end.seconds_ago, heard)
        if heard and heard.awaits is None and not end.is_handover:
            yield from self._release()

    def _rejoin(self, previous: _Previous, later: Utterance) -> tuple[Utterance, Heard | None] | None:
        """The two as one sentence, if that is what they are. A list may still be short of its end."""
        joined = previous.utterance + later
        is_listing = self.recogniser.is_listing(previous.utterance)
        if is_listing and (not previous.held or previous.may_go_on_with(later)):
            joined = self.recogniser.as_one(joined)
        heard = self.recogniser.judge(joined, self.question)
        return (joined, heard) if heard or (is_listing and self.recogniser.is_listing(joined)) else None

    def _judge_alone(self, utterance: Utterance, previous: _Previous | None) -> Heard | None:
        if previous and previous.leads_into(utterance):
            return None
        heard = self.recogniser.judge(utterance, self.question)
        if heard and heard.is_slight and previous and not previous.held and previous.is_the_voice_of(utterance):
            return None
        return heard or self.recogniser.free_answer(utterance, self.question)

    def _has_waited_enough(self) -> bool:
        if not (self._previous and self._previous.held):
            return False
        waited = self.seconds - self._previous.ended
        if self._previous.held.is_piecemeal:
            return waited >= (_LONGEST_PIECE_S if self.in_speech else _ONE_BREATH_S)
        return waited >= (_LONGEST_HOLD_S if self.in_speech else _HOLD_S)

    def _release(self) -> Iterator[Heard]:
        if self._previous and (held := self._previous.held):
            self._previous = None
            yield held
