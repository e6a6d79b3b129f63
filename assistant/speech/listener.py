"""16 kHz PCM in, and out come the sentences that were meant for the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.language.attempts import PREPOSITIONS
from assistant.language.line import Cast
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.speech.advice import Advisor
from assistant.speech.decoys import decoys
from assistant.speech.judge import Heard
from assistant.speech.model import SpeechModel
from assistant.speech.pauses import End, Segmenter
from assistant.speech.pitch import is_another_voice
from assistant.speech.recogniser import Recogniser
from assistant.speech.sound import FRAME_BYTES, FRAME_S
from assistant.speech.utterance import Utterance

# Seconds after the last word of an utterance.
_HOLD_S = 0.60  # that a sentence waits, if what follows could show it to be talk
_LONGEST_HOLD_S = 2.2  # once somebody is speaking again
_ONE_BREATH_S = 1.1  # within which the next utterance may be the rest of it
_HESITATION_S = 3.0  # the same, when the next words could only be the rest of it
_LONGEST_PIECE_S = 6.0  # in place of the longest hold, for a sentence that comes in pieces

_LONGEST_SENTENCE_S = 20.0
_FIRST_WORDS_S = 0.44


@dataclass(frozen=True)
class _Sentence:
    """The latest speech, in however many pieces it came. It may yet go on."""

    utterance: Utterance
    began: float
    ended: float
    held: Heard | None = None
    given: Heard | None = None  # what has been passed on of it
    is_unfinished: bool = False

    @property
    def is_piecemeal(self) -> bool:
        """More is likely, even after a long pause."""
        candidate = self.held and self.held.candidate
        return bool(candidate and (candidate.is_a_list or (candidate.wants and not candidate.tail)))

    @property
    def is_slight(self) -> bool:
        """It counts only if it stands alone."""
        return bool(self.held and self.held.candidate and self.held.candidate.is_slight)

    @property
    def must_wait(self) -> bool:
        may_be_an_echo = self.held and self.held.candidate and self.held.candidate.may_be_an_echo
        return self.is_piecemeal or self.is_slight or bool(may_be_an_echo)

    def leads_into(self, later: Utterance) -> bool:
        """As "you could ..." does."""
        return not self.given and self.utterance.ends_with(decoys("lead_ins")) and self.is_the_voice_of(later)

    def is_undone_by(self, later: Utterance) -> bool:
        """As it is by "... would be daft"."""
        if self.is_slight:  # too short to tell whose voice it was
            return True
        is_a_retort = later.opens_with(decoys("retorts")) and self.is_the_voice_of(later)
        return is_a_retort or later.opens_with(decoys("remarks"))

    def is_the_voice_of(self, later: Utterance) -> bool:
        return not is_another_voice(self.utterance.pcm, later.pcm)


class Listener:
    """Keeps no sound but the sentence under way and the one before it, and those only in memory."""

    def __init__(
        self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "", advisor: Advisor | None = None
    ) -> None:
        self.recogniser = Recogniser(model, language, cast, wake_word, advisor)
        self.question: Question | None = None  # while there is one, a short answer to it counts as a sentence
        self.seconds = 0.0
        self.passed_over = 0  # utterances that were taken for talk
        self._segmenter = Segmenter()
        self._unframed = b""
        self._began = 0.0  # of the utterance under way
        self._has_peeked = False
        self._so_far = bytearray()
        self._latest: _Sentence | None = None

    @property
    def in_speech(self) -> bool:
        return self._segmenter.in_speech

    @property
    def expects_more(self) -> bool:
        """The latest sentence may yet go on."""
        latest = self._latest
        return bool(latest and latest.given and (self.in_speech or self.seconds - latest.ended < _ONE_BREATH_S))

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
            if not utterance.is_a_noise:
                yield from self._decide(utterance, piece)
            self._began = self.seconds - _FIRST_WORDS_S if piece.is_handover else 0.0
            self._has_peeked = False
            return
        self._began = self._began or self.seconds
        self._so_far += piece
        self.recogniser.decoder.feed(piece)
        if not self._has_peeked and self.seconds - self._began >= _FIRST_WORDS_S - FRAME_S / 2:
            self._has_peeked = True
            yield from self._release_unless_undone()

    def _release_unless_undone(self) -> Iterator[Heard]:
        """A held sentence need not wait for the end of speech whose first word is no remark on it."""
        if (latest := self._latest) and latest.held and not latest.is_piecemeal:
            opening = Utterance(bytes(self._so_far), self.recogniser.decoder.finish())
            self.recogniser.decoder.feed(opening.pcm)
            if latest.is_slight:
                self._latest = replace(latest, held=None)
            elif not latest.is_undone_by(opening):
                yield from self._release()

    def _decide(self, utterance: Utterance, end: End) -> Iterator[Heard]:
        ended = self.seconds - end.seconds_ago
        pause = self._began - self._latest.ended if self._latest else 0.0
        earlier = self._latest if pause <= _ONE_BREATH_S else None
        alone = self._judge_alone(utterance, earlier)
        sentence = self._latest and pause <= _HESITATION_S and self._carried_on(self._latest, utterance, alone, pause)
        if not sentence:
            if not (earlier and earlier.is_undone_by(utterance)):
                yield from self._release()
            is_unfinished = self.recogniser.is_unfinished(utterance)
            sentence = _Sentence(utterance, self._began, ended, alone, is_unfinished=is_unfinished)
        self.passed_over += not sentence.held
        self._latest = sentence = replace(sentence, ended=ended)
        if not (sentence.must_wait or end.is_handover):
            yield from self._release()

    def _carried_on(self, first: _Sentence, later: Utterance, alone: Heard | None, pause: float) -> _Sentence | None:
        """The two as one sentence, if that is what they are. It may still be short of its end."""
        joined, so_far = first.utterance + later, first.held or first.given
        if joined.seconds > _LONGEST_SENTENCE_S or (so_far and not so_far.candidate):
            return None
        goes_on = later.opens_with(PREPOSITIONS | set(decoys("joints")))
        if first.given and not (first.is_unfinished or goes_on or first.is_the_voice_of(later)):
            return None
        is_in_pieces = first.is_unfinished or first.is_piecemeal or self.recogniser.is_listing(first.utterance)
        if (is_in_pieces and (not alone or first.is_piecemeal or pause <= _ONE_BREATH_S)) or (so_far and goes_on):
            joined = self.recogniser.as_one(joined)
        whole = self.recogniser.judge(joined, None, plain_only=not self._runs_on(first, later, alone, pause))
        if whole and self._is_one_sentence(first, whole, alone):
            is_news = not first.given or (whole.text, bool(whole.question)) != (
                first.given.text,
                bool(first.given.question),
            )
            return replace(first, utterance=joined, held=whole if is_news else None, is_unfinished=False)
        if not alone and (self.recogniser.is_unfinished(joined) or self.recogniser.is_listing(joined)):
            return replace(first, utterance=joined, held=None if first.is_piecemeal else first.held, is_unfinished=True)
        return None

    def _runs_on(self, first: _Sentence, later: Utterance, alone: Heard | None, pause: float) -> bool:
        """Words that the manual has in that order need nothing else to join them. Any others need this."""
        is_the_rest = later.opens_with(decoys("joints")) or (not alone and later.opens_with(PREPOSITIONS))
        starts_afresh = (alone and not alone.question) or later.opens_with(decoys("lead_ins"))
        has_begun = first.held or first.given or first.is_unfinished
        return (
            pause <= _ONE_BREATH_S
            and (is_the_rest or bool(has_begun and not starts_afresh))
            and first.is_the_voice_of(later)
        )

    def _is_one_sentence(self, first: _Sentence, whole: Heard, alone: Heard | None) -> bool:
        candidate, so_far = whole.candidate, first.held or first.given
        assert candidate
        if candidate.is_plain:
            return not (alone and alone.candidate and alone.candidate.gist == candidate.gist and so_far)
        if candidate.paraphrase and candidate.paraphrase.is_a_question:
            return False
        if so_far and so_far.candidate:
            return whole.text != so_far.text and type(candidate.meaning) is type(so_far.candidate.meaning)
        return True

    def _judge_alone(self, utterance: Utterance, earlier: _Sentence | None) -> Heard | None:
        if earlier and earlier.leads_into(utterance):
            return None
        heard = self.recogniser.judge(utterance, self.question)
        is_slight = heard and heard.candidate and heard.candidate.is_slight
        if is_slight and earlier and not (earlier.held or earlier.given) and earlier.is_the_voice_of(utterance):
            return None
        return heard or self.recogniser.free_answer(utterance, self.question)

    def _has_waited_enough(self) -> bool:
        if not (self._latest and self._latest.held):
            return False
        waited = self.seconds - self._latest.ended
        if self._latest.is_piecemeal:
            return waited >= (_LONGEST_PIECE_S if self.in_speech else _ONE_BREATH_S)
        return waited >= (_LONGEST_HOLD_S if self.in_speech else _HOLD_S)

    def _release(self) -> Iterator[Heard]:
        if (latest := self._latest) and (held := latest.held):
            self._latest = replace(latest, held=None, given=held)
            yield replace(held, began=latest.began, amends=bool(latest.given))
