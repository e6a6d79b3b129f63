"""What can be said in Anarchy besides its moves."""

from collections.abc import Sequence
from typing import Any

from assistant.gamekit.commands import Correction, Query, Suggestion
from assistant.games.anarchy.story import briefs
from assistant.story.brief import Brief
from assistant.story.moments import Story
from rules.anarchy import events, moves
from rules.core import Event, Move


class Odds(Query):
    pass


class ShowSheet(Query):
    who: str


class MakeItColour(Correction):
    misfit = "Only a scene that has just been framed can become a colour scene."

    def revise(self, happened: Sequence[Event]) -> Move | None:
        framed = next((event for event in happened if isinstance(event, events.SceneFramed)), None)
        return moves.Frame(framed.framer, colour=True) if framed else None


class Suggest(Suggestion):
    moment: str
    who: str | None = None

    def brief(self, story: Story[Any]) -> Brief:
        return briefs.suggestion(self.moment, story, self.who)
