"""Whole sentences to go with "what can we do", when a person is the GM."""

from dataclasses import replace

from assistant.gamekit.commands import Coach
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import Command, S

_MOST = 8


class Suggestions(Feature[S]):
    def handlers(self) -> Handlers:
        return {}

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        if not isinstance(command, Coach) or "suggestions" in verdict.facts:
            return verdict
        director = self.table.game.story.director
        story = replace(self.table.story(), solo=False)
        sentences = director.advice(story).suggestions if director else self._from_the_buttons(turn)
        return replace(verdict, facts=verdict.facts | {"suggestions": sentences})

    def _from_the_buttons(self, turn: Turn) -> list[str]:
        """One of each sort, from those that need no more words and no warning."""
        view = self.table.view(turn.seat)
        people = [turn.seat.character] if turn.seat.character else [*view.game.display.playable(view.state), None]
        whole = (one for name in people for one in view.buttons(name) if not (one.blank or one.warning))
        by_sort: dict[str, str] = {}
        for option in whole:
            by_sort.setdefault(option.group or option.sentence, option.sentence)
        return list(dict.fromkeys(by_sort.values()))[:_MOST]
