"""What one guess of the recogniser's would mean, if it were right."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.language import parser
from assistant.language.description import Description, NewName, Wanted
from assistant.language.line import Cast, Line
from assistant.language.numbers import read_number
from assistant.language.questions import Question
from assistant.language.sentences import Language
from assistant.language.slots import Number, Slot
from assistant.language.template import Node
from assistant.language.walk import Path
from assistant.language.words import AFTERTHOUGHTS, listed
from assistant.speech.advice import Advisor, Paraphrase, gist
from assistant.speech.decoys import decoys
from assistant.speech.lexicon import Lexicon
from assistant.speech.lists import Lists
from assistant.speech.model import UNKNOWN, Guess
from rules.core import Command

_REMEMBERED = 64
_SUBJECTS = listed("i ill im we well were")
_FEWEST_AFTER_A_MUMBLE = 3  # words; "a montage" is talk
_ONE_SYLLABLE = re.compile("[^aeiouy]*[aeiouy]+[^aeiouy]*e?")


@dataclass(frozen=True)
class Candidate:
    text: str  # one of the manual's sentences
    meaning: Command | Question
    guess: Guess
    paraphrase: Paraphrase | None = None  # if the guess put it another way
    tail: Guess | None = None  # words that follow, which may describe the move or show it to be talk
    wants: Wanted | None = None  # what the tail is, or would be
    is_verbatim: bool = False  # the tail is kept word for word, as a place or a name is
    follows_a_mumble: bool = False
    is_unusual: bool = False  # it holds a number that the game does not expect
    is_a_list: bool = False
    is_slight: bool = False  # one syllable, which talk is full of
    may_be_an_echo: bool = False

    @property
    def is_plain(self) -> bool:
        """It is one of the manual's sentences, and no more."""
        return not (self.paraphrase or self.tail)

    @property
    def description(self) -> str:
        return self.paraphrase.doing if self.paraphrase else self.tail.text if self.tail else ""

    @property
    def gist(self) -> str:
        return self.meaning.text if isinstance(self.meaning, Question) else gist(self.meaning)


class Reader:
    def __init__(self, language: Language, cast: Cast, lexicon: Lexicon, advisor: Advisor | None = None) -> None:
        self.language, self.cast, self.lexicon, self.advisor = language, cast, lexicon, advisor
        self._lists = Lists(language)
        # The guesses at one utterance mostly hold the same sentence, and are read again for a second opinion.
        self.meaning = lru_cache(_REMEMBERED)(lambda text: parser.understand(language, self._line(text)))
        self._within = lru_cache(_REMEMBERED)(lambda text: parser.sentences_within(language, self._line(text)))

    def read(self, guess: Guess, loosely: bool = True) -> Candidate | None:
        """The guess has its words as the game spells them. `loosely`, they may be the speaker's own."""
        plain = self._sentence(guess) or self._after_a_mumble(guess) or self._lead_up_to_text(guess)
        if not loosely or (plain and (not plain.tail or plain.is_verbatim)):
            return plain
        loose = self.in_own_words(guess)
        if not (plain and loose):
            return plain or loose
        is_described = plain.tail and (UNKNOWN in plain.tail.words or self.describes(plain, plain.tail.text))
        return plain if is_described and loose.gist == plain.gist else loose

    def in_own_words(self, guess: Guess) -> Candidate | None:
        paraphrase = self.advisor.paraphrase(guess.text) if self.advisor and guess.words else None
        if not paraphrase or self.is_listing(guess):  # "Ruth rolls ..." is about to read out dice
            return None
        return Candidate(paraphrase.sentence, paraphrase.command, guess, paraphrase)

    def is_allowed(self, candidate: Candidate) -> bool:
        return not (self.advisor and isinstance(candidate.meaning, Command)) or self.advisor.allows(candidate.meaning)

    def lacks_an_attempt(self, candidate: Candidate) -> bool:
        meaning = candidate.meaning
        return bool(self.advisor and isinstance(meaning, Command) and self.advisor.lacks_an_attempt(meaning))

    def is_by_somebody_unplayed(self, candidate: Candidate) -> bool:
        """And forbidden, so it is likelier that a name was misheard."""
        who = getattr(candidate.meaning, "who", None)
        return bool(who and self.advisor and not self.advisor.is_played(who) and not self.is_allowed(candidate))

    def is_listing(self, guess: Guess) -> bool:
        return self._lists.is_under_way(self._line(guess.text))

    def is_unfinished(self, guess: Guess) -> bool:
        return parser.is_under_way(self.language, self._line(guess.text))

    def describes(self, candidate: Candidate, tail: str) -> bool:
        return bool(tail) and self.meaning(f"{candidate.text} {tail}") is not None

    def is_a_name(self, word: str) -> bool:
        return any(self.cast.index(kind).find([word]) for kind in self.cast.roster)

    def with_capitals(self, text: str) -> str:
        named = {word for name in self.cast.roster.get("cast", ()) for word in name.split()} - {"The"}
        proper = named | {"I", "I'm", "I'll", "I've", "I'd"}
        written = " ".join(word.capitalize() if word.capitalize() in proper else word for word in text.split())
        return written[:1].upper() + written[1:]

    def is_a_name_or_a_number(self, word: str) -> bool:
        return self.is_a_name(word) or read_number([word], 0) is not None

    def _sentence(self, guess: Guess) -> Candidate | None:
        found = self._within(guess.text)
        paths = [path for path in found if path.at == max(other.at for other in found)]
        if not paths:
            return None
        path = paths[0]
        text = " ".join(guess.words[: path.at])
        if (meaning := self.meaning(text)) is None:
            return None
        slots = [self._slot(node) for one in paths for node in one.node.follow]
        candidate = Candidate(
            text,
            meaning,
            guess,
            wants=next((slot for slot in slots if isinstance(slot, Wanted)), None),
            is_unusual=self._has_an_unusual_number(path),
            is_a_list=path.node in self._lists,
            is_slight=len(path.taken) == 1 and bool(_ONE_SYLLABLE.fullmatch(path.node.key)),
        )
        tail = guess.after(path.at)
        if all(word in AFTERTHOUGHTS for word in tail.words):
            return replace(candidate, may_be_an_echo=self._could_be_an_echo(path))
        if any(isinstance(slot, Description) for slot in slots):
            return replace(candidate, tail=tail, is_verbatim=isinstance(candidate.wants, NewName))
        return None

    def _after_a_mumble(self, guess: Guess) -> Candidate | None:
        candidate = self._sentence(guess.after(1)) if guess.words[:1] and guess.words[0] in decoys("mumbles") else None
        if not candidate or len(candidate.text.split()) < _FEWEST_AFTER_A_MUMBLE:
            return None
        return replace(candidate, guess=guess, follows_a_mumble=True)

    def _lead_up_to_text(self, guess: Guess) -> Candidate | None:
        for path in parser.lead_ups_to_text(self.language, self._line(guess.text)):
            text, tail = " ".join(guess.words[: path.at]) + ":", guess.after(path.at)
            if tail.words and (meaning := self.meaning(f"{text} {tail.text}")):
                return Candidate(text, meaning, guess, tail=tail, is_verbatim=True)
        return None

    def _has_an_unusual_number(self, path: Path) -> bool:
        filled = ((self._slot(node), fill.value) for node, fill in path.taken)
        return any(isinstance(slot, Number) and value not in slot.usual for slot, value in filled)

    def _could_be_an_echo(self, path: Path) -> bool:
        """A bare verb and a number is how a move gets repeated in disbelief: "Fail by nine? You're joking"."""
        (first, fill), (last, _) = path.taken[0], path.taken[-1]
        opens_with_a_verb = fill.end == 1 and bool(first.word) and first.key not in _SUBJECTS
        return opens_with_a_verb and isinstance(self._slot(last), Number)

    def _slot(self, node: Node) -> Slot | None:
        return self.language.slots.get(node.kind)

    def _line(self, text: str) -> Line:
        return Line(text, self.cast, spoken=True)
