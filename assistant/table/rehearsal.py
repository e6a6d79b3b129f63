"""Trying sentences out on a view of the table, which changes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from assistant.gamekit.commands import Correction
from assistant.language import parser
from assistant.language.frames import Found, Situation
from assistant.language.line import Cast, Line
from assistant.language.parts import Parts
from assistant.storage.records import Prose
from assistant.story.moments import Moment
from assistant.table.interpreters import Hearing
from rules.core import Command, Event, Incomplete, Move, Refusal

_LATELY = 6  # moves, for "she" to look back over


class Played(NamedTuple):
    command: Command
    is_legal: bool  # after those before it
    state: Any  # afterwards


@dataclass(frozen=True)
class Rehearsal:
    hearing: Hearing

    def find(self, parts: Parts, situation: Situation | None = None) -> list[Found]:
        view = self.hearing.view
        return view.game.language.find(parts, situation or self.situation(), view.story())

    def find_whatever_the_rules(self) -> list[Found]:
        """The moves that the line would be, if every move were legal."""
        return self.find(self.hearing.parts, replace(self.situation(), allows=lambda sentences: True))

    def situation(self) -> Situation:
        view, turn = self.hearing.view, self.hearing.turn
        return Situation(
            self.allows, turn.seat.character, self._recent, view.game.display.playable(view.state), turn.spoken
        )

    def commands(self, sentences: Sequence[str]) -> list[Command]:
        """As far as they can be read."""
        return [one.command for one in self.played(sentences)]

    def allows(self, sentences: Sequence[str]) -> bool:
        verdicts = [one.is_legal for one in self.played(sentences)]
        return len(verdicts) == len(sentences) and all(verdicts)

    def refusal(self, sentence: str) -> str:
        """Why the rules would not have it, if they would not."""
        view = self.hearing.view
        for move in self.commands([sentence]):
            try:
                if isinstance(move, Move):
                    view.game.rules.decide(view.state, view.game.rulings.roll(move, view.state, view.story().rng))
            except Refusal as why:
                return view.game.rulings.explain(why, view.state)
        return ""

    def warning(self, commands: Sequence[Command]) -> str:
        """Before somebody dies, or the game ends."""
        view = self.hearing.view
        events: list[Event] = []
        for move in (one for one in commands if isinstance(one, Move)):
            try:
                events += view.game.rules.decide(view.game.rules.replay(view.state, events), move)
            except Refusal:
                return ""
        return view.game.rulings.warning(events, view.state)

    def played(self, sentences: Sequence[str]) -> Iterator[Played]:
        view = self.hearing.view
        game, state = view.game, view.own_state
        for sentence in sentences:
            command = parser.exact(self.hearing.language, Line(sentence, Cast(game.language.roster(state))))
            if not isinstance(command, Command):
                return
            is_legal = not isinstance(command, Correction) or view.could_correct(command)
            try:
                if isinstance(command, Move):
                    state = game.rules.play(state, game.rulings.roll(command, state, view.story().rng))
            except Refusal as why:
                is_legal = isinstance(why, Incomplete)
            yield Played(command, is_legal, state)

    @cached_property
    def _recent(self) -> list[str]:
        view = self.hearing.view
        scene = view.memory.scene
        intents = [one.who for one in reversed(scene.intents) if one.who]
        told_since = [one for one in view.now.passages if isinstance(one, Prose) and not one.leads]
        lately = [name for prose in told_since[-1:] for name in prose.mentions[:1]]
        lately += [name for moment in view.story().recent[:_LATELY] for name in _people_in(moment)]
        recent = [*view.game.language.in_the_spotlight(view.state), *intents, *lately, *reversed(scene.cast)]
        return [name for name in dict.fromkeys(recent) if name in view.cast.roster["cast"]]


def _people_in(moment: Moment[Any]) -> Iterator[str]:
    given: dict[str, Any] = {**(moment.command or {}), **moment.facts}
    return (given[slot] for slot in ("who", "target", "against") if isinstance(given.get(slot), str))
