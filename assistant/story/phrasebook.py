"""The built-in narrator. Its lines are right for their moment by construction: this chooses and joins them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

import prompts
from assistant.language.words import keys, stem
from assistant.storage.records import Telling, Thread
from assistant.story import threads
from assistant.story.brief import Brief, Choices, Steer, page
from assistant.story.lines import Blanks, Line
from assistant.story.memory import OpenThread
from assistant.story.tone import Tone

_SHORTER = 0.75  # of the narration that it replaces
_SHORTEST_TELLING_WORD = 5  # letters
_ONE_IDEA = 3  # telling words that two lines share
_MOST_WEIGHED = 6  # lines
_LATELY = 4  # narrations
_NEED_AN_OWNER = ("injury", "taken", "held")  # kinds of thread


class Choice(NamedTuple):
    line: Line
    blanks: Blanks
    recalls: OpenThread | None = None


@dataclass(frozen=True)
class Phrasebook:
    tone: Tone
    used: Counter[str]  # how often this game has heard each line
    rng: Random

    def tell(self, brief: Brief) -> Telling:
        main = self.choose(brief.choices, brief, brief.steer) or _nothing_fits(brief)
        with_a_guest = {**main.blanks.values, "guest": brief.steer.guest}
        guest = page(f"{brief.game}/phrasebook/moments", "guest", with_a_guest) if brief.steer.guest else []
        may_recall = not (brief.steer.shorter or brief.steer.guest)
        coda = [choices for choices in brief.coda if may_recall or not choices.recalls]
        opening, *closing = (self.choose(ranked, brief) for ranked in (brief.lead_in, coda, guest))
        parts = [part for part in (opening, main, *closing) if part]
        recalling = next((part for part in parts if part.recalls), None)
        return Telling(
            text=" ".join(part.line.text(part.blanks, self.tone) for part in parts),
            source="phrasebook",
            line=" ".join(part.line.key for part in parts),
            leaves=left_by(brief, main.line.leaves(main.blanks, self.tone)),
            recalls=recalling.recalls.id if recalling and recalling.recalls else None,
            settles=True if recalling and recalling.line.settles else None,
        )

    def choose(self, ranked: Sequence[Choices], brief: Brief, steer: Steer | None = None) -> Choice | None:
        """A fresh line from the best choices that have one, or else the line that has been heard least."""
        steer = steer or Steer()
        heard: list[Choice] = []
        for keeps_to_the_steer in (True, False) if steer.mood or steer.shorter else (False,):
            for choices in ranked:
                fitting = [
                    Choice(line, choices.blanks, choices.recalls)
                    for line in choices.lines
                    if self._fits(line, choices, brief)
                ]
                fitting = [one for one in fitting if not keeps_to_the_steer or self._suits(one, steer)]
                if fresh := self._freshest([one for one in fitting if not self.used[one.line.key]], brief):
                    return fresh
                heard += [one for one in fitting if not one.recalls]
        return min(self.rng.sample(heard, len(heard)), key=lambda one: self.used[one.line.key], default=None)

    def _fits(self, line: Line, choices: Choices, brief: Brief) -> bool:
        if brief.silent and '"' in line.source:
            return False
        if self.tone.keep_out and self.tone.forbids(line.unfilled(self.tone)):
            return False
        if choices.recalls and self.tone.forbids(choices.recalls.thread.what):
            return False
        return all(choices.blanks.values.get(blank) for blank in line.needs)

    def _suits(self, choice: Choice, steer: Steer) -> bool:
        if steer.shorter:
            return len(choice.line.text(choice.blanks, self.tone)) <= _SHORTER * len(steer.rejected)
        return choice.line.mood == steer.mood

    def _freshest(self, unused: list[Choice], brief: Brief) -> Choice | None:
        """Two lines can share an idea, and then they tend to share its words."""
        earlier = [_telling_words(text) for text in brief.memory.told]
        weighed = self.rng.sample(unused, min(len(unused), _MOST_WEIGHED))
        for choice in sorted(weighed, key=lambda one: _brings_on_the_same_face(one, brief)):
            words = _telling_words(choice.line.unfilled(self.tone))
            if all(len(words & other) < _ONE_IDEA for other in earlier):
                return choice
        return None


def left_by(brief: Brief, declaration: str) -> tuple[Thread, ...] | None:
    """The threads of a narration, which may have declared one as "witness: the night porter"."""
    declared = threads.declared(declaration) if brief.may_leave_a_thread else None
    if not declared or (not brief.who and declared[0] in _NEED_AN_OWNER):
        return brief.also_leaves or None
    kind, what = declared
    own = Thread(kind=kind, what=what, whose=brief.who or "", back_then=brief.doing, matter=brief.matter)
    return own, *brief.also_leaves


def _brings_on_the_same_face(choice: Choice, brief: Brief) -> bool:
    """A bystander who was in one of the last few narrations."""
    lately = " ".join(brief.memory.told[-_LATELY:])
    values = (choice.blanks.values[blank] for blank in choice.line.needs)
    return any(
        value[0].isupper() and value != brief.who and value not in brief.said and value in lately for value in values
    )


def _nothing_fits(brief: Brief) -> Choice:
    return Choice(Line(prompts.data("phrasebook")["nothing_fits"]), Blanks({"who": brief.who or "the crew"}))


@lru_cache(maxsize=512)
def _telling_words(text: str) -> frozenset[str]:
    common = _common_words()
    return frozenset(stem(word) for word in keys(text) if len(word) >= _SHORTEST_TELLING_WORD and word not in common)


@lru_cache(maxsize=1)
def _common_words() -> frozenset[str]:
    return frozenset(prompts.data("phrasebook")["common_words"].split())
