"""Recognising one table's sentences, for a cast that may change."""

from dataclasses import replace
from itertools import count

from assistant.errors import UserError
from assistant.language.line import Cast
from assistant.language.numbers import TENS, UNITS
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.language.template import nodes
from assistant.language.words import keys
from assistant.speech.advice import Advisor
from assistant.speech.answers import heard_answers, read_back, wants_free_words
from assistant.speech.candidates import Reader
from assistant.speech.cases import Case, Hearing
from assistant.speech.denoise import denoised
from assistant.speech.grammar import phrases
from assistant.speech.judge import Heard, bar, judge
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Decoder, Guess, SpeechModel
from assistant.speech.utterance import Utterance

_DICTATIONS_A_DECODER = 100  # it keeps every part of the English graph that it has visited, and so grows
_LONGEST_ANSWER_S = 4.0  # with the quiet around it
_LIKELY_GUESSES = 3
_HOPELESS, _BEYOND_DOUBT = 0.1, 0.9


class Recogniser:
    def __init__(
        self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "", advisor: Advisor | None = None
    ) -> None:
        self._model, self._language, self._advisor = model, language, advisor
        self._dictation: Decoder | None = None
        self._dictated = count(1)
        self._wake = keys(wake_word)
        if unknown := [word for word in self._wake if not model.knows(word)]:
            raise UserError(f'The speech model does not know "{unknown[0]}". Choose an everyday word to wake it.')
        self.follow(cast)

    def follow(self, cast: Cast, answers: tuple[str, ...] = ()) -> None:
        """Listen for these names and these answers from now on. Call it between utterances."""
        self.cast, self.answers = cast, answers
        self.lexicon = Lexicon(self._model.knows, self._reserved_words())
        game = self._advisor.game if self._advisor else ""
        expected = phrases(self._language, cast, self.lexicon, " ".join(self._wake), answers, game)
        self.decoder = self._model.decoder(expected)
        self.reader = Reader(self._language, cast, self.lexicon, self._advisor)

    def keep_up(self, cast: Cast, owed: Question | None) -> bool:
        """Follow the cast and the choice that is owed, if either has changed. Gives whether one had."""
        answers = owed.options if owed else ()
        if has_changed := (cast, answers) != (self.cast, self.answers):
            self.follow(cast, answers)
        return has_changed

    def judge(
        self, utterance: Utterance, question: Question | None, microphone: str = "room", plain_only: bool = False
    ) -> Heard | None:
        """Call it between utterances."""
        if question and (answers := heard_answers(question, list(map(self.lexicon.restore, utterance.guesses)))):
            return Heard(answers[0], question if answers[1:] else None)
        return judge(self.cases(utterance, plain_only), self.reader, bar(microphone))

    def cases(self, utterance: Utterance, plain_only: bool = False) -> list[Case]:
        """A faint utterance that may have been a move is decoded again without the room."""
        hearing = self._hearing(utterance, plain_only)
        if utterance.is_faint and hearing.hopes and _HOPELESS < hearing.hopes[0].evidence.chance < _BEYOND_DOUBT:
            hearing = self._hearing(utterance.pooled(self.decoder.decode(denoised(utterance.pcm))), plain_only)
        return hearing.cases(self.dictate)

    def is_listing(self, utterance: Utterance) -> bool:
        """Whether it is a run of numbers so far, or the lead-up to one."""
        return any(map(self.reader.is_listing, self._likely(utterance)))

    def is_unfinished(self, utterance: Utterance) -> bool:
        return any(map(self.reader.is_unfinished, self._likely(utterance)))

    def as_one(self, utterance: Utterance) -> Utterance:
        """Pieces decoded again together, since "two" by itself is as likely to be "to"."""
        return replace(utterance, guesses=self.decoder.decode(utterance.pcm))

    def free_answer(self, utterance: Utterance, question: Question | None) -> Heard | None:
        if not (question and wants_free_words(question)) or utterance.seconds > _LONGEST_ANSWER_S:
            return None
        checks = (read_back(question, guess) for guess in self.dictate(utterance.pcm)[:1])
        return next((Heard(check.options[0], check) for check in checks if check), None)

    def dictate(self, pcm: bytes) -> list[Guess]:
        if not self._dictation or next(self._dictated) % _DICTATIONS_A_DECODER == 0:
            self._dictation = self._model.dictation()
        return self._dictation.decode(pcm)

    def _hearing(self, utterance: Utterance, plain_only: bool) -> Hearing:
        woken = replace(utterance, guesses=list(map(self._after_waking, utterance.guesses)))
        return Hearing(woken, self.reader, plain_only)

    def _likely(self, utterance: Utterance) -> list[Guess]:
        return [self.lexicon.restore(self._after_waking(guess)) for guess in utterance.guesses[:_LIKELY_GUESSES]]

    def _after_waking(self, guess: Guess) -> Guess:
        """What follows the wake word. Without it, nothing counts."""
        if not (size := len(self._wake)):
            return guess
        ends = [at + size for at in range(len(guess.words)) if guess.words[at : at + size] == self._wake]
        return guess.after(ends[-1] if ends else len(guess.words))

    def _reserved_words(self) -> set[str]:
        of_the_game = (node.word.lower() for sentence in self._language.sentences for node in nodes(sentence.start))
        of_the_cast = (key for names in self.cast.roster.values() for name in names for key in keys(name))
        return {*of_the_game, *of_the_cast, *UNITS, *TENS}
