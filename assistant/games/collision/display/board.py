"""What static/board.js draws, beyond the summary."""

from dataclasses import dataclass

from assistant.games.collision.display import calls
from assistant.games.collision.display.calls import Untold
from assistant.games.collision.rulings.chart import column
from assistant.story.moments import Story
from rules.collision import events
from rules.collision.state import State


@dataclass(frozen=True)
class Band:
    band: str
    name: str
    lit: bool


@dataclass(frozen=True)
class Card:
    name: str
    stereotype: str
    untouchable: bool
    bosses: list[str]  # whoever takes one of them over gets this one free


@dataclass(frozen=True)
class Board:
    chart: list[Band]
    fight: bool
    star: str | None
    downer: str
    cards: list[Card]
    calls: dict[str, str]
    gm_call: str
    untold: list[Untold]


def board(story: Story[State]) -> Board:
    state, latest_first = story.state, [moment.facts for moment in story.recent]
    has_just_failed = any(isinstance(event, events.Failed) for event in story.now.events)
    failure = story.now.facts if has_just_failed else {}
    fight = bool(failure.get("fight"))
    everyone = (*state.mains, *state.secondaries)
    return Board(
        chart=[Band(band, cell.name, band == failure.get("band")) for band, cell in column(fight).items()],
        fight=fight,
        star=next((facts["who"] for facts in latest_first if facts.get("who")), None),
        downer=state.downer,
        cards=[
            Card(one.name, one.stereotype, one.name == state.antagonist, list(state.bosses(one.name)))
            for one in everyone
        ],
        calls=calls.for_the_players(state),
        gm_call=calls.for_the_gm(story.now),
        untold=calls.untold(story.recent),
    )
