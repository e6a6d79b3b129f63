"""What can be said in Collision besides its moves."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.gamekit.commands import THE_GM, Correction, Query
from rules.collision import events, moves
from rules.core import Event, Move


class Secrets(Query):
    right = THE_GM


class Chart(Query):
    pass


class Correct(Correction):
    degree: int | None = None
    who: str | None = None
    fight: bool | None = None
    misfit = (
        "A correction replaces the last move, if that was a failure; against an opponent, the degree is their vinegar. "
        'Say "undo", and say it afresh.'
    )

    def revise(self, happened: Sequence[Event]) -> Move | None:
        failure = next((event for event in happened if isinstance(event, events.Failed)), None)
        if failure is None:
            return None
        failure = replace(
            failure, who=self.who or failure.who, fight=failure.fight if self.fight is None else self.fight
        )
        degree = failure.degree if self.degree is None else self.degree
        if failure.against is None:
            return moves.Fail(degree, failure.who, failure.fight, failure.doing)
        if isinstance(failure.against, str) and degree != failure.degree:
            return None  # the degree is the opponent's vinegar
        against = failure.against if isinstance(failure.against, str) else degree
        return moves.Conflict(against, "fail", failure.who, fight=failure.fight, doing=failure.doing)
