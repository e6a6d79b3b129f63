"""What Collision's events mean for the story."""

from collections.abc import Iterator, Sequence

from assistant.games.collision.rulings.chart import cell
from assistant.games.collision.story import blanks
from assistant.language import attempts
from assistant.language.words import series
from assistant.story.happenings import Acted, Cut, GoneBack, Happening, Lost, Renamed, Returned
from rules.collision import events
from rules.collision.state import State
from rules.core import Event


def happenings(happened: Sequence[Event], after: State) -> list[Happening]:
    return [happening for event in happened for happening in _of(event, after)]


def _of(event: Event, state: State) -> Iterator[Happening]:
    match event:
        case events.SceneEnded():
            yield Cut()
        case events.TrickPlayed("flip" | "flashback"):
            yield GoneBack()
        case events.Returned(steps):
            yield Returned(steps)
        case events.Renamed(name, new_name):
            yield Renamed(name, new_name)
        case events.Removed(name):
            yield Lost(name)
        case events.Died(name):
            yield from (Acted(f"{name} died."), Lost(name))
        case events.Failed() | events.Succeeded() | events.Contested():
            foe = str(getattr(event, "against", ""))
            yield Acted(_attempt(event, state), event.who, (foe,) if foe in state.cast else (), is_an_attempt=True)
        case events.Saved(who, target):
            yield Acted(f"{who} {'cheated death' if who == target else f'saved {target}'}.", who, (target,))
        case events.Rigged(names):
            yield Acted(f"We followed {series(names)}.", None, names)
        case events.TwistRevealed(text) | events.NoteRevealed(text=text):
            yield Acted(f"It came out: {text}")


def _attempt(event: events.Failed | events.Succeeded | events.Contested, state: State) -> str:
    who = event.who or "Somebody"
    attempt = attempts.read(event.doing, who, tuple(state.cast)) if event.doing else None
    if isinstance(event, events.Succeeded):
        return f"{who} managed to {attempt.do}." if attempt else f"{who} got something right."
    foe = blanks.opponent(state, event.against)
    if isinstance(event, events.Contested):
        result = {"player": "got the better of", "gm": "came off worst against", "both": "drew with"}[event.teller]
        return f"{who} {result} {foe or 'a stranger'}."
    deed = f"took on {foe or 'somebody'}" if foe or event.fight else "had a go"
    if attempt:
        deed = f"tried{attempt.doing.removeprefix('trying')}" if attempt.verb == "try" else f"tried to {attempt.do}"
    return f"{who} {deed}, and {cell(event.degree, event.fight).ended}."
