"""What Anarchy's events mean for the story."""

from collections.abc import Iterator, Sequence

from assistant.games.anarchy.story import stakes
from assistant.story.happenings import Acted, Cut, Happening, Lost, Renamed
from rules.anarchy import events
from rules.anarchy.dice import Colour
from rules.anarchy.state import State
from rules.core import Event


def happenings(happened: Sequence[Event], after: State) -> list[Happening]:
    return [happening for event in happened for happening in _of(event, after)]


def _of(event: Event, state: State) -> Iterator[Happening]:
    match event:
        case events.SceneFramed() if state.scene.number > 1:
            yield Cut()
        case events.Renamed(who, new_name):
            yield Renamed(who, new_name)
        case events.Removed(who):
            yield Lost(who)
        case events.Taken(who):
            yield from (Acted(f"The state took {who}."), Lost(who))
        case events.LineCrossed(who):
            yield Acted(f"{who} crossed the line.", who)
        case events.BowedOut(who):
            yield Acted(f"{who} would not cross the line, and gave way.", who, is_an_attempt=True)
        case events.Settled(winner, flavour) if state.last_sides:
            yield _conflict(winner, flavour, state)


def _conflict(winner: str, flavour: Colour, state: State) -> Acted:
    ours, theirs = stakes.opposed(state, winner)
    aim = stakes.aim(ours, state)
    wanted = f"set out to {aim.do}, and " if aim else ""
    result = f"{'beat' if ours.name == winner else 'lost to'} {stakes.called(theirs)}"
    after = "Word spread." if flavour is Colour.ANARCHY else "The net tightened."
    others = (*ours.helpers, *([] if theirs.circumstance else [theirs.name]))
    return Acted(f"{ours.name} {wanted}{result}. {after}", ours.name, others, is_an_attempt=True)
