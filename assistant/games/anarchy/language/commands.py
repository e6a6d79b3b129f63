"""What can be said in Anarchy besides its moves."""

from typing import Any

from assistant.gamekit.commands import Query, Suggestion
from assistant.games.anarchy.story import briefs
from assistant.story.brief import Brief
from assistant.story.moments import Story


class Odds(Query):
    pass


class ShowSheet(Query):
    who: str


class Suggest(Suggestion):
    moment: str
    who: str | None = None

    def brief(self, story: Story[Any]) -> Brief:
        return briefs.suggestion(self.moment, story, self.who)
