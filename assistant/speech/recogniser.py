"""The model, set up for one game and the cast that it has now."""

from dataclasses import replace
from itertools import count

from assistant.errors import UserError
from assistant.language.line import Cast
from assistant.language.numbers import TENS, UNITS
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.language.template import nodes
from assistant.language.words import keys
from assistant.speech.answers import read_back, wants_free_words
from assistant.speech.candidates import Reader
from assistant.speech.denoise import denoised
from assistant.speech.grammar import phrases
from assistant.speech.judge import Heard, judge
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Decoder, Guess, SpeechModel
from assistant.speech.utterance import Utterance

_DICTATIONS_A_DECODER = 25  # it keeps every part of the English graph that it has visited, and so grows
_LONGEST_ANSWER_S = 4.0  # with the quiet around it
_LISTING_GUESSES = 3


class Recogniser:
    def __init__(self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "") -> None:
        self._model = model
        self._language = language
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
        self.decoder = self._model.decoder(phrases(self._language, cast, self.lexicon, " ".join(self._wake), answers))
        self._reader = Reader(self._language, cast, self.lexicon)

    def judge(self, utterance: Utterance, question: Question | None) -> Heard | None:
        """A faint utterance that may have been a move is decoded again without the room. Call it between utterances."""
        heard = self._judge(utterance, question)
        if not utterance.is_faint or (heard and not heard.question):
            return heard
        if not any(self._reader.read(guess, question) for guess in utterance.guesses):
            return heard
        return self._judge(utterance.pooled(self.decoder.decode(denoised(utterance.pcm))), question)

    def is_listing(self, utterance: Utterance) -> bool:
        """Whether it is a run of numbers so far, or the lead-up to one."""
        guesses = utterance.guesses[:_LISTING_GUESSES]
        return any(self._reader.is_listing(self._after_waking(guess, None)) for guess in guesses)

    def as_one(self, utterance: Utterance) -> Utterance:
        """Pieces decoded again together, since "two" by itself is as likely to be "to"."""
        return replace(utterance, guesses=self.decoder.decode(utterance.pcm))

    def free_answer(self, utterance: Utterance, question: Question | None) -> Heard | None:
        if not (question and wants_free_words(question)) or utterance.seconds > _LONGEST_ANSWER_S:
            return None
        checks = (read_back(question, guess) for guess in self._dictate(utterance.pcm)[:1])
        return next((Heard(check.options[0], check) for check in checks if check), None)

    def _judge(self, utterance: Utterance, question: Question | None) -> Heard | None:
        utterance = replace(utterance, guesses=[self._after_waking(guess, question) for guess in utterance.guesses])
        return judge(utterance, self._reader, self._dictate, question)

    def _after_waking(self, guess: Guess, question: Question | None) -> Guess:
        """What follows the wake word. Without it, nothing counts but an answer."""
        if not (size := len(self._wake)):
            return guess
        ends = [at + size for at in range(len(guess.words)) if guess.words[at : at + size] == self._wake]
        if ends:
            return guess.after(ends[-1])
        return guess if question and self._reader.answer(guess, question) else guess.after(len(guess.words))

    def _dictate(self, pcm: bytes) -> list[Guess]:
        if not self._dictation or next(self._dictated) % _DICTATIONS_A_DECODER == 0:
            self._dictation = self._model.dictation()
        return self._dictation.decode(pcm)

    def _reserved_words(self) -> set[str]:
        of_the_game = (node.word.lower() for sentence in self._language.sentences for node in nodes(sentence.start))
        of_the_cast = (key for names in self.cast.roster.values() for name in names for key in keys(name))
        return {*of_the_game, *of_the_cast, *UNITS, *TENS}
