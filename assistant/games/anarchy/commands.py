"""What can be said in Anarchy besides its moves."""

from typing import Any

from assistant.games.anarchy import briefs
from assistant.narration.brief import Brief
from assistant.table.game import Query, Story, Suggestion


class Odds(Query):
    pass


class ShowSheet(Query):
    who: str


class Suggest(Suggestion):
    moment: str
    who: str | None = None

    def brief(self, story: Story[Any]) -> Brief:
        return briefs.suggestion(self.moment, story, self.who)
