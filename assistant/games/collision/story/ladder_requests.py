"""Asking to see the ladder before choosing how badly to fail."""

from typing import Any

from assistant.gamekit.commands import LadderPlan, LadderRequest
from assistant.games.collision.rulings.chart import column
from assistant.games.collision.story import failures
from assistant.games.collision.story.failures import Failure
from assistant.storage.records import Intent
from assistant.story.moments import Story
from rules.collision import chart, problems
from rules.collision.refusals import Why
from rules.collision.state import State
from rules.core import require


class Ladder(LadderRequest):
    who: str | None = None
    doing: str = ""
    fight: bool | None = None
    against: str | None = None
    degree: int | None = None  # the one rung to show
    fresh: bool = False

    def plan(self, story: Story[Any], character: str | None) -> LadderPlan:
        state: State = story.state
        require(self.degree is None or self.degree in chart.DEGREES, Why.OFF_THE_CHART, degree=self.degree)
        who, intent = self._who(story, character)
        # With nothing new said, the question is about the ladder that is on show.
        latest = next((one for one in reversed(story.memory.scene.ladders) if one.intent == intent), None)
        is_a_follow_up = latest and not (self.doing or self.against)
        against = latest.opponent if latest and is_a_follow_up else self.against
        usual = latest.fight if latest and is_a_follow_up else bool(against)
        fight = usual if self.fight is None else self.fight
        doing = self.doing or (intent.doing if intent else "")
        each = {chart.band(degree): Failure(who, degree, fight, against, doing) for degree in chart.DEGREES[::3]}
        shown = (one for one in story.memory.scene.ladders if failures.is_for(one, each["1-3"], state))
        degree = self.degree or (problems.opponent(state, against).vinegar if against else None)
        return LadderPlan(
            Intent(who=who, doing=doing),
            against,
            fight,
            {band: failures.brief(failure, story) for band, failure in each.items()},
            {band: cell.name for band, cell in column(fight).items()},
            only=chart.band(degree) if degree else None,
            shown=None if self.fresh else next((one for one in shown if one.intent.who == who), None),
            advice=_advice(who, against, fight, degree),
        )

    def _who(self, story: Story[State], character: str | None) -> tuple[str | None, Intent | None]:
        owners = problems.possible_owners(story.state)
        who = self.who or (character if character in owners else owners[0] if len(owners) == 1 else None)
        intent = story.memory.scene.intent_of(who)
        is_theirs = intent and intent.who in owners and not self.doing
        return who or (intent.who if intent and is_theirs else None), intent


def _advice(who: str | None, against: str | None, fight: bool, degree: int | None) -> str:
    fails = f"{who} fails" if who else "fail"
    if against:
        return f'Say "{fails} against {against}{"" if fight else " without a fight"}", and that is what happens.'
    manner = " in a fight" if fight else ""
    return f'Say "{fails} by {degree or 8}{manner}"{"" if degree else " (or any number)"}, and that is what happens.'
