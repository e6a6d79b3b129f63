"""16 kHz PCM in, and out come the sentences that were meant for the table."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.language.line import Cast
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.speech.advice import Advisor
from assistant.speech.joining import ONE_BREATH_S, Join
from assistant.speech.judge import Heard
from assistant.speech.model import SpeechModel
from assistant.speech.pauses import End, Segmenter
from assistant.speech.recogniser import Recogniser
from assistant.speech.sentence import SpokenSentence
from assistant.speech.sound import FRAME_BYTES, FRAME_S
from assistant.speech.utterance import Utterance

# Seconds after the last word of an utterance.
_HOLD_S = 0.60  # that a sentence waits, if what follows could show it to be talk
_LONGEST_HOLD_S = 2.2  # once somebody is speaking again
_LONGEST_PIECE_S = 6.0  # in place of the longest hold, for a sentence that comes in pieces

_FIRST_WORDS_S = 0.44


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
        self._latest: SpokenSentence | None = None

    @property
    def in_speech(self) -> bool:
        return self._segmenter.in_speech

    @property
    def expects_more(self) -> bool:
        """The latest sentence may yet go on."""
        latest = self._latest
        return bool(latest and latest.given and (self.in_speech or self.seconds - latest.ended < ONE_BREATH_S))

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
        earlier = self._latest if pause <= ONE_BREATH_S else None
        alone = self._judge_alone(utterance, earlier)
        sentence = Join(self.recogniser, self._latest, pause, utterance, alone).sentence() if self._latest else None
        if not sentence:
            if not (earlier and earlier.is_undone_by(utterance)):
                yield from self._release()
            is_unfinished = self.recogniser.is_unfinished(utterance)
            sentence = SpokenSentence(utterance, self._began, ended, alone, is_unfinished=is_unfinished)
        self.passed_over += not sentence.held
        self._latest = sentence = replace(sentence, ended=ended)
        if not (sentence.must_wait or end.is_handover):
            yield from self._release()

    def _judge_alone(self, utterance: Utterance, earlier: SpokenSentence | None) -> Heard | None:
        if earlier and earlier.leads_into(utterance):
            return None
        heard = self.recogniser.judge(utterance, self.question)
        is_slight = heard and heard.candidate and heard.candidate.is_slight
        if is_slight and earlier and not earlier.so_far and earlier.is_the_voice_of(utterance):
            return None
        return heard or self.recogniser.free_answer(utterance, self.question)

    def _has_waited_enough(self) -> bool:
        if not (self._latest and self._latest.held):
            return False
        waited = self.seconds - self._latest.ended
        if self._latest.is_piecemeal:
            return waited >= (_LONGEST_PIECE_S if self.in_speech else ONE_BREATH_S)
        return waited >= (_LONGEST_HOLD_S if self.in_speech else _HOLD_S)

    def _release(self) -> Iterator[Heard]:
        if (latest := self._latest) and (held := latest.held):
            self._latest = replace(latest, held=None, given=held)
            yield replace(held, began=latest.began, amends=bool(latest.given))
