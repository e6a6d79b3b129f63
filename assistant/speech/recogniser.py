"""The model, set up for one game and the cast that it has now."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

from assistant.errors import UserError
from assistant.language.line import Cast
from assistant.language.numbers import TENS, UNITS
from assistant.language.questions import NO, YES, Question
from assistant.language.sentences import Language
from assistant.language.template import nodes
from assistant.language.words import keys
from assistant.speech.grammar import decoys, phrases
from assistant.speech.judge import Heard, judge
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Decoder, Guess, SpeechModel
from assistant.speech.reading import Reader
from assistant.speech.sound import BYTES_A_SECOND, RATE

_JOINED = 4  # guesses taken from each half of a sentence that a pause has split
_LONGEST_DESCRIPTION_S = 6
_RUN_UP_S = 0.06


@dataclass(frozen=True)
class Utterance:
    pcm: bytes
    guesses: list[Guess]

    def __add__(self, later: "Utterance") -> "Utterance":
        offset = len(self.pcm) / BYTES_A_SECOND
        joined = [
            Guess(a.words + b.words, a.starts + tuple(offset + start for start in b.starts), a.score + b.score)
            for a, b in product(self.guesses[:_JOINED], later.guesses[:_JOINED])
        ]
        return Utterance(self.pcm + later.pcm, sorted(joined, key=lambda guess: -guess.score))

    @property
    def words(self) -> tuple[str, ...]:
        return self.guesses[0].words if self.guesses else ()

    def opens_with(self, words: Collection[str]) -> bool:
        return any(word in words for word in self.words[:1])

    def ends_with(self, words: Collection[str]) -> bool:
        return any(word in words for word in self.words[-1:])


class Recogniser:
    def __init__(self, model: SpeechModel, language: Language, cast: Cast, wake_word: str = "") -> None:
        self._model = model
        self._language = language
        self._wake = keys(wake_word)
        if unknown := [word for word in self._wake if not model.knows(word)]:
            raise UserError(f'The speech model does not know "{unknown[0]}". Choose an everyday word to wake it.')
        self.follow(cast)

    def follow(self, cast: Cast) -> None:
        """Listen for these names from now on. Call it between utterances."""
        self.cast = cast
        self.lexicon = Lexicon(self._model.knows, self._reserved_words())
        self._reader = Reader(self._language, cast, self.lexicon)
        listened_for = phrases(self._language, cast, self.lexicon)
        answers = [word for word in sorted(YES | NO) if len(word) > 1]
        wake = [" ".join(self._wake)] * (len(listened_for) // 20 if self._wake else 0)
        self._decoder = self._model.decoder([*listened_for, *answers, *wake])

    def feed(self, pcm: bytes) -> None:
        self._decoder.feed(pcm)

    def finish(self, pcm: bytes) -> Utterance:
        return Utterance(pcm, self._decoder.finish())

    def judge(self, utterance: Utterance, question: Question | None) -> Heard | None:
        guesses = [self._after_waking(guess, question) for guess in utterance.guesses]
        return judge(guesses, self._reader, partial(self._dictate, utterance.pcm), question)

    def _after_waking(self, guess: Guess, question: Question | None) -> Guess:
        """What follows the wake word. Without it, nothing counts but an answer."""
        if not self._wake:
            return guess
        size = len(self._wake)
        ends = [at + size for at in range(len(guess.words)) if guess.words[at : at + size] == self._wake]
        begin = ends[-1] if ends else 0 if question else len(guess.words)
        return Guess(guess.words[begin:], guess.starts[begin:], guess.score)

    def _dictate(self, pcm: bytes, start: float) -> list[Guess]:
        tail = pcm[2 * round(max(0, start - _RUN_UP_S) * RATE) :]
        return self._dictation.decode(tail[: _LONGEST_DESCRIPTION_S * BYTES_A_SECOND])

    @cached_property
    def _dictation(self) -> Decoder:
        return self._model.dictation()

    def _reserved_words(self) -> set[str]:
        of_the_game = (node.word.lower() for sentence in self._language.sentences for node in nodes(sentence.start))
        of_the_cast = (key for names in self.cast.roster.values() for name in names for key in keys(name))
        return {*of_the_game, *of_the_cast, *UNITS, *TENS, *decoys("commonest"), *decoys("common")}
