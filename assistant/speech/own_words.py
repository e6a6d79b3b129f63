"""Phrases by which the recogniser comes to expect people's own words. They make words likely, and mean nothing."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import cycle

import prompts
from assistant.language import english
from assistant.language.lexicon import Pattern, lexicon
from assistant.language.line import Cast
from assistant.language.numbers import spell
from assistant.language.template import Node, compile_template
from assistant.speech.covering import covering
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import UNKNOWN

_PHRASES_A_SAYING = 40  # at the least
_NUMBERS = [spell(number) for number in range(1, 21)]
# A pattern has its contractions undone, and speech does not.
_AS_SPOKEN = {
    r"\b(that|it|what|who|there|where) be\b": r"\1's",
    r"\bwe be\b": "we're",
    r"\bi be\b": "i'm",
    r"\bbe\b": "is",
    r" s\b": "'s",
    r"\bdo not\b": "don't",
}


class OwnWords:
    def __init__(self, game: str, cast: Cast, words: Lexicon) -> None:
        self._game, self._cast, self._words = game, cast, words

    def phrases(self) -> Iterator[str]:
        every = (*self._cues(), *self._usual_sayings(), *self._attempts())
        return (phrase for phrase in every if all(map(self._words.knows, phrase.split())))

    def _cues(self) -> Iterator[str]:
        """All that typing knows, even the signs of talk. What opens with a verb is also said of somebody."""
        known, names = lexicon(self._game), cycle(self._names("cast"))
        for phrase in (
            one
            for pattern in (*known.cues.every, *known.questions.every, *known.signs.every)
            for one in self._said(pattern)
        ):
            first, _, rest = phrase.partition(" ")
            yield phrase
            if (verb := english.verb(first)) and verb.form == "bare":
                yield f"{next(names, '')} {english.third_person(first)} {rest}"

    def _said(self, pattern: Pattern) -> Iterator[str]:
        for phrase in covering(pattern.start, lambda node: self._sayings(node)[:1] or [node.word]):
            for written, spoken in _AS_SPOKEN.items():
                phrase = re.sub(written, spoken, phrase)
            yield phrase

    def _usual_sayings(self) -> Iterator[str]:
        for template in (*prompts.data("speech/sayings")["any"], *prompts.data("speech/sayings")[self._game]):
            covered = list(covering(compile_template(template), lambda node: self._sayings(node) or [node.word]))
            yield from covered * max(1, _PHRASES_A_SAYING // len(covered))

    def _attempts(self) -> Iterator[str]:
        verbs, nouns = english.verbs_of_doing(), english.nouns()
        for verb, noun in zip(cycle(filter(self._words.knows, verbs)), filter(self._words.knows, nouns)):
            yield f"to {verb} the {noun}"
        yield from (f"{english.ing(verb)} the" for verb in verbs)

    def _sayings(self, node: Node) -> list[str]:
        return self._blanks.get(node.kind) or ([UNKNOWN] if node.kind else [])

    @cached_property
    def _blanks(self) -> dict[str, list[str]]:
        people = self._names("cast")
        return {"who": people, "name": people, "target": people, "asset": self._names("assets"), "n": _NUMBERS}

    def _names(self, kind: str) -> list[str]:
        spellings = self._cast.index(kind).spellings if kind in self._cast.roster else ()
        return [said for spelling in spellings for said in self._words.sayings(spelling, is_a_name=True)]
