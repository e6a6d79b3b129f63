"""What passes between the table's prep and a game's."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic, Literal

from assistant.story.moments import Story
from rules.core import S

IDEA = "idea"  # the first topic of every game. Its answer is no move, and the rest grows from it.
KEPT = "idea: "  # opens the sentence that keeps it, which nothing rewrites
NOTE = "note: "  # opens one that adds to the notes, and so replaces nothing

Swaps = Mapping[str, str]  # old words, and those that take their place


@dataclass(frozen=True)
class Proposal:
    """Moves on offer, as the sentences that would make them. It is plain data, so that it can be stored."""

    topic: str
    intro: str
    sentences: tuple[str, ...]
    # What answers it: names; a few words; or a story, which anything but an order is taken for.
    takes: Literal["", "names", "words", "story"] = ""
    choices: tuple[str, ...] = ()  # ready answers. The sentences are for the first.
    # The parts that an LLM may write afresh, by what they are. A small one cannot finish half a sentence of ours.
    blanks: Mapping[str, str] = field(default_factory=dict)
    wish: str = ""  # the line that asked for it, if it was not next on the agenda
    has_own_words: bool = False
    is_read_back: bool = False  # it comes with how the idea was read

    def swapped(self, swaps: Swaps) -> "Proposal":
        return replace(
            self,
            intro=swap(self.intro, swaps),
            sentences=tuple(one if one.startswith(KEPT) else swap(one, swaps) for one in self.sentences),
            choices=tuple(swap(choice, swaps) for choice in self.choices),
        )


Agenda = dict[str, Callable[[], Proposal]]  # what a setup lacks, in order, by topic


@dataclass(frozen=True)
class Desk(Generic[S]):
    """What prep works from. Its story has the GM's secrets in."""

    story: Story[S]
    accepted: S  # the state, without anything that is only on offer
    idea: str = ""
    turned_down: tuple[str, ...] = ()
    offer: Proposal | None = None

    @property
    def state(self) -> S:
        return self.story.state

    def at(self, state: S) -> "Desk[S]":
        return replace(self, story=replace(self.story, state=state))


@dataclass(frozen=True)
class Revision:
    """What a line of plain talk comes to."""

    sentences: tuple[str, ...]
    swaps: Swaps = field(default_factory=dict)  # to make in whatever is on offer
    joins_the_offer: bool = False  # even though it could stand without it
    bearing: Literal["", "keeps", "outdates"] = ""  # on the offer, where its sentences cannot show that
    summary: str = ""  # to be said in place of each move's own words
    caveat: str = ""  # what part of the line was not followed


def swap(text: str, swaps: Swaps) -> str:
    """Whole words only, all in one pass, and also where they begin a sentence."""
    forms = {_capitalised(old): _capitalised(new) for old, new in swaps.items() if old}
    forms |= {old: new for old, new in swaps.items() if old}
    if not forms:
        return text
    any_form = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{any_form})(?!\w)", lambda found: forms[found[0]], text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
