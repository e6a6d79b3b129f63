"""What one guess of the recogniser's would mean, if it were right."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.language.description import Description, NewName, Wanted
from assistant.language.line import Cast, Line
from assistant.language.numbers import read_number
from assistant.language.parser import sentences_within, understand
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.language.slots import Name, Number, Slot
from assistant.language.template import Node
from assistant.language.walk import Path
from assistant.language.words import AFTERTHOUGHTS, listed
from assistant.speech.answers import answer_to
from assistant.speech.decoys import decoys
from assistant.speech.lexicon import Lexicon
from assistant.speech.lists import Lists
from assistant.speech.model import Guess
from rules.core import Command

_REMEMBERED = 64
_SUBJECTS = listed("i ill im we well were")
_FEWEST_AFTER_A_MUMBLE = 3  # words; "a montage" is talk
_ONE_SYLLABLE = re.compile("[^aeiouy]*[aeiouy]+[^aeiouy]*e?")


@dataclass(frozen=True)
class Candidate:
    text: str
    meaning: Command | str  # a string is an answer to the open question, or the question that the sentence raises
    score: float
    is_unusual: bool = False  # it holds a number that the game does not expect
    tail: str = ""  # words that follow, which may describe the move or show it to be talk
    tail_starts: float = 0.0
    awaits: frozenset[str] | None = None
    is_a_list: bool = False
    wants: Wanted | None = None  # what the tail is, or would be
    is_slight: bool = False  # one syllable, which talk is full of

    @property
    def ends_in_a_new_name(self) -> bool:
        return bool(self.tail) and isinstance(self.wants, NewName)


class Reader:
    def __init__(self, language: Language, cast: Cast, lexicon: Lexicon) -> None:
        self.language, self.cast, self.lexicon = language, cast, lexicon
        self._lists = Lists(language)
        # The guesses at one utterance mostly hold the same sentence, and are read again for a second opinion.
        self._meaning = lru_cache(_REMEMBERED)(lambda text: understand(language, self._line(text)))
        self._within = lru_cache(_REMEMBERED)(lambda text: sentences_within(language, self._line(text)))

    def read(self, guess: Guess, question: Question | None) -> Candidate | None:
        if question and (answer := self.answer(guess, question)):
            return Candidate(answer, answer, guess.score)
        guess = self.lexicon.restore(guess)
        candidate = self._sentence(guess)
        if candidate or not guess.words or guess.words[0] not in decoys("mumbles"):
            return candidate
        candidate = self._sentence(guess.after(1))
        return candidate if candidate and len(candidate.text.split()) >= _FEWEST_AFTER_A_MUMBLE else None

    def answer(self, guess: Guess, question: Question) -> str | None:
        return answer_to(question, self.lexicon.restore(guess).text)

    def is_listing(self, guess: Guess) -> bool:
        return self._lists.is_under_way(self._line(self.lexicon.restore(guess).text))

    def describes(self, candidate: Candidate, tail: str) -> bool:
        return self._meaning(f"{candidate.text} {tail}") is not None

    def is_a_name(self, word: str) -> bool:
        return any(self.cast.index(kind).find([word]) for kind in self.cast.roster)

    def is_a_number(self, word: str) -> bool:
        return read_number([word], 0) is not None

    def _sentence(self, guess: Guess) -> Candidate | None:
        found = self._within(guess.text)
        paths = [path for path in found if path.at == max(other.at for other in found)]
        if not paths:
            return None
        text = " ".join(guess.words[: paths[0].at])
        if (meaning := self._meaning(text)) is None:
            return None
        meant = meaning.text if isinstance(meaning, Question) else meaning
        following = [node for path in paths for node in path.node.follow]
        candidate = Candidate(
            text,
            meant,
            guess.score,
            is_unusual=self._has_an_unusual_number(paths[0]),
            is_a_list=paths[0].node in self._lists,
            wants=next((slot for slot in map(self._slot, following) if isinstance(slot, Wanted)), None),
            is_slight=len(paths[0].taken) == 1 and bool(_ONE_SYLLABLE.fullmatch(paths[0].node.key)),
        )
        tail = guess.after(paths[0].at)
        if all(word in AFTERTHOUGHTS for word in tail.words):
            is_worth_a_wait = self._has_a_blank_to_come(following) or self._could_be_an_echo(paths[0])
            must_wait = is_worth_a_wait or candidate.wants or candidate.is_slight
            return replace(candidate, awaits=self._first_words(following) if must_wait else None)
        if any(isinstance(self._slot(node), Description) for node in following):
            return replace(candidate, tail=tail.text, tail_starts=tail.starts[0])
        return None

    def _has_an_unusual_number(self, path: Path) -> bool:
        filled = ((self._slot(node), fill.value) for node, fill in path.taken)
        return any(isinstance(slot, Number) and value not in slot.usual for slot, value in filled)

    def _has_a_blank_to_come(self, following: list[Node]) -> bool:
        """Whether a list could go on ("... Doris, Oscar"), or a number follow within a word ("... with two piss")."""
        after_a_word = (later for node in following if node.word for later in node.follow)
        is_a_list = any(isinstance(self._slot(node), Name | Number) for node in following)
        return is_a_list or any(isinstance(self._slot(node), Number) for node in after_a_word)

    def _could_be_an_echo(self, path: Path) -> bool:
        """A bare verb and a number is how a move gets repeated in disbelief: "Fail by nine? You're joking"."""
        (first, fill), (last, _) = path.taken[0], path.taken[-1]
        opens_with_a_verb = fill.end == 1 and bool(first.word) and first.key not in _SUBJECTS
        return opens_with_a_verb and isinstance(self._slot(last), Number)

    def _first_words(self, nodes: list[Node]) -> frozenset[str]:
        phrases = (slot.phrases(self.cast) if (slot := self._slot(node)) else [node.word] for node in nodes)
        return frozenset(word for group in phrases for phrase in group for word in phrase.lower().split()[:1])

    def _slot(self, node: Node) -> Slot | None:
        return self.language.slots.get(node.kind)

    def _line(self, text: str) -> Line:
        return Line(text, self.cast, spoken=True)
