"""A table as one seat may see it, at one instant. It never changes and never waits, so any thread may use it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from random import Random
from typing import Generic, Literal

from assistant.gamekit.commands import Correction
from assistant.gamekit.game import Game
from assistant.gamekit.options import Option
from assistant.language.lexicon import lexicon
from assistant.language.line import Cast
from assistant.language.parts import Parts
from assistant.language.questions import Question
from assistant.language.words import keys
from assistant.storage.records import Json, Placed, Prose, Remark, Source, Told
from assistant.storage.timeline import Entry, Timeline
from assistant.story import first_person
from assistant.story.memory import Memory
from assistant.story.moments import Moment, Story
from assistant.story.tone import Tone
from assistant.table.prep_page import Page
from assistant.table.seats import Seat
from rules.core import S

_SHORTEST_DEED = 3  # words; fewer are the answer to a question


@dataclass(frozen=True)
class LoggedNarration:
    part: str
    text: str
    source: Source
    hint: str | None
    turned_down: bool = False


@dataclass(frozen=True)
class LoggedPassage:
    kind: Literal["prose", "place", "remark", "deed"]  # a deed is the line that made the move
    text: str
    leads: bool = False  # it comes before the move
    speaker: str = ""  # who "I" is


@dataclass(frozen=True)
class CutWords:
    text: str
    replaced_in: int | None  # the step whose story they were


@dataclass(frozen=True)
class LoggedStep:
    """A move that stands, in the history and in the JSON export."""

    step: int
    said: str
    command: Json | None
    text: str
    facts: Json
    narrations: list[LoggedNarration]
    passages: list[LoggedPassage]


class View(Generic[S]):
    def __init__(self, game: Game[S], timeline: Timeline[S], seed: str, seat: Seat) -> None:
        self.game = game
        self.row = timeline.last_row
        self.latest = timeline.latest
        self.preferences = timeline.preferences
        self._timeline, self._seed, self._seat = timeline, seed, seat
        self._secrecy = game.rulings.secrecy

    @cached_property
    def state(self) -> S:
        """As the players may see it."""
        return self._secrecy.public(self._timeline.state)

    @property
    def own_state(self) -> S:
        """For the GM, with the unrevealed prep."""
        return self._timeline.state if self._seat.gm else self.state

    @property
    def secrets(self) -> list[str]:
        return self._secrecy.listed(self._timeline.state) if self._seat.gm else []

    @cached_property
    def prep_page(self) -> Page:
        return Page.read(self.preferences.prep) if self._seat.gm and self.preferences.prep else Page()

    @property
    def left_on_offer(self) -> bool:
        """Whether prep was broken off with a proposal on show, and nothing has happened since."""
        page = self.prep_page
        return bool(page.is_open and page.offer and page.after == self._timeline.head.id)

    @property
    def summary(self) -> Json:
        return self.game.display.summary(self.state)

    @property
    def title(self) -> str:
        return self.game.display.title(self.state)

    @property
    def banner(self) -> str:
        return self.game.display.banner(self.state)

    @property
    def tone(self) -> Tone:
        return Tone(self.preferences.swearing, self.preferences.gore, self.preferences.keep_out)

    @cached_property
    def cast(self) -> Cast:
        roster = self.game.language.roster(self.state)
        # After a rename both names have the alias, so that undo finds it too. If both are in use, the newer has it.
        owners = {alias: name for name, alias in self.preferences.aliases.items() if name in roster["cast"]}
        return Cast(roster, tuple((name, alias) for alias, name in owners.items()))

    @cached_property
    def owed_question(self) -> Question | None:
        return self.game.rulings.owed_question(self.state, self._seat.character)

    @cached_property
    def now(self) -> Moment[S]:
        return Moment(self._timeline.last_seen, self.game.chronicle)

    @property
    def memory(self) -> Memory:
        return self.now.memory

    @property
    def last_move(self) -> Moment[S] | None:
        """What this seat's undo would be aimed at."""
        entry = self._timeline.head if self._seat.gm else self._timeline.last_seen
        return None if entry.step.fixed else Moment(entry, self.game.chronicle)

    @property
    def next_redo(self) -> Moment[S] | None:
        known = (entry for entry in self._timeline.undone if self._knows_of(entry))
        return next((Moment(entry, self.game.chronicle) for entry in known), None)

    def may_reverse(self, moment: Moment[S]) -> bool:
        return not moment.right or self._seat.holds(moment.right, self.preferences.solo)

    def could_correct(self, correction: Correction) -> bool:
        last = self._timeline.last_seen
        revised = None if last.step.fixed else correction.revise(last.events)
        return bool(revised and self.game.rules.allows(last.before, revised))

    def story(self, rng: Random | None = None, at: Moment[S] | None = None) -> Story[S]:
        moment, state = (at, at.after) if at else (self.now, self.state)
        return Story(
            state, moment, moment.memory, self.tone, rng or Random(self.row), self._seed, self.preferences.solo
        )

    def moments(self) -> Iterator[Moment[S]]:
        """Those that stand, the latest first."""
        return (
            Moment(entry, self.game.chronicle) for entry in self._timeline.head.and_earlier() if self._knows_of(entry)
        )

    def history(self, count: int | None = None, before: int | None = None, deeds: bool = False) -> list[LoggedStep]:
        """The oldest first. `deeds` is for a reader who is not shown what was said."""
        shown = (moment for moment in self.moments() if moment.narrations or moment.passages or not moment.is_fixed)
        wanted = islice((moment for moment in shown if not before or moment.id < before), count)
        return [_logged(moment, self._deed(moment) if deeds else []) for moment in wanted][::-1]

    def cuttings(self, count: int | None = None) -> list[CutWords]:
        """The latest first, as "restore" counts them."""
        return [
            CutWords(getattr(words, "text", ""), words.step if isinstance(words, Told) else None)
            for _, words in self._timeline.cuttings[:count]
        ]

    def buttons(self, character: str | None) -> list[Option]:
        """The legal moves of a character, or with none those of the GM."""
        return [option for option in self.all_buttons(character) if not option.barred]

    def all_buttons(self, character: str | None) -> list[Option]:
        """With those that are shown though they are barred."""
        display = self.game.display
        if character is None:
            return list(display.gm_buttons(self.own_state)) if self._seat.gm else []
        return list(display.player_buttons(self.state, character)) if character in display.playable(self.state) else []

    def would_leak(self, text: str) -> bool:
        """For words that were fit to show when they were written, before a reveal was taken back."""
        return not self._seat.gm and any(secret in text for secret in self._secrecy.unrevealed(self._timeline.state))

    def _deed(self, moment: Moment[S]) -> list[LoggedPassage]:
        """The line that made a move, if it tells something that neither the ruling nor any prose has kept."""
        actor, said = self.game.display.actor(moment), moment.said
        if (
            not actor
            or len(keys(said)) < _SHORTEST_DEED
            or any(isinstance(one, Prose) and one.leads for one in moment.passages)
        ):
            return []
        words = _beyond_the_move(said, self.game.name, tuple(self.cast.roster.items()), self.cast.aliases)
        if words.issubset(keys(moment.text)):
            return []
        return [LoggedPassage("deed", said, leads=True, speaker=actor if first_person.is_in(said) else "")]

    def _knows_of(self, entry: Entry[S]) -> bool:
        return self._seat.gm or not entry.step.unseen


@lru_cache(maxsize=512)
def _beyond_the_move(
    line: str, game: str, roster: tuple[tuple[str, tuple[str, ...]], ...], aliases: tuple[tuple[str, str], ...]
) -> frozenset[str]:
    """Every snapshot asks about the same lines."""
    parts = Parts(line, Cast(dict(roster), aliases), lexicon(game))
    return frozenset(parts.keys[at] for at in parts.unexplained)


def _logged(moment: Moment[S], deed: list[LoggedPassage]) -> LoggedStep:
    narrations = [
        LoggedNarration(one.part, one.text, one.source, one.hint, moment.turned_down(one))
        for one in moment.narrations.values()
    ]
    return LoggedStep(
        moment.id, moment.said, moment.command, moment.text, moment.facts, narrations, [*deed, *_passages(moment)]
    )


def _passages(moment: Moment[S]) -> Iterator[LoggedPassage]:
    for passage in moment.passages:
        if isinstance(passage, Prose):
            yield LoggedPassage("prose", passage.text, passage.leads, first_person.speaker(passage))
        elif isinstance(passage, Remark):
            yield LoggedPassage("remark", passage.text)
        elif isinstance(passage, Placed):
            yield LoggedPassage("place", ", ".join(filter(None, (passage.place, passage.time))))
