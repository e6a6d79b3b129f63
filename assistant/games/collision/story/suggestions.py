"""Asking for a line that belongs to no move."""

from typing import Any

from assistant.gamekit.commands import Suggestion
from assistant.games.collision.story import blanks, briefs
from assistant.story.brief import Brief
from assistant.story.moments import Story


class Suggest(Suggestion):
    moment: str
    who: str | None = None

    def brief(self, story: Story[Any]) -> Brief:
        state = story.state
        match self.moment:
            case "outline" if self.who and not state.cast[self.who].is_main:
                return briefs.moment("villain", story, None, boss=self.who)
            case "outline":
                return briefs.moment("outline", story, None, crew=self.who or blanks.crew(state))
            case "ending":
                all_alive = all(main.status == "alive" for main in state.mains)
                return briefs.moment("happy_ending" if all_alive else "sad_ending", story, None)
        return briefs.moment(self.moment, story, self.who, foe=blanks.A_STRANGER)
