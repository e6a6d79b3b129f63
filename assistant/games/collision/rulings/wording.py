"""A ruling in words: what happened, what it did to the pile, and who tells the story."""

from collections.abc import Sequence
from functools import singledispatch

from assistant.gamekit.game import Wording
from assistant.games.collision.display.summary import opponent
from assistant.games.collision.language.commands import Correct
from assistant.games.collision.rulings import coach
from assistant.games.collision.rulings.chart import cell, words
from assistant.games.collision.rulings.setup_wording import whose_shot, word_setup
from assistant.games.collision.story.blanks import shot
from assistant.language import english
from assistant.language.questions import Question
from assistant.language.words import series
from assistant.storage.records import Json
from rules.collision import RULES, chart, events, problems
from rules.collision.state import State
from rules.core import Event

_AFTERTHOUGHTS = (events.HandedBack, events.Unfroze)  # told after the main news


def word(before: State, happened: Sequence[Event], after: State) -> Wording:
    steps = sorted(RULES.unfold(before, happened), key=lambda step: _place_in_the_news(step[0]))
    lines = [line for event, state in steps if (line := _line(event, state))]
    if _is_a_death_that_may_surprise(happened):
        lines.append('"undo" would take that back.')
    facts: Json = {name: fact for event in happened for name, fact in _facts(event).items()}
    if [type(event) for event in happened] == [events.ShotTaken] and any(not one.shot for one in after.cast.values()):
        lines.append(f"The next shot goes to {whose_shot(after)}.")
    if after.pile != before.pile:
        lines.append(f"Pile {after.pile - before.pile:+}, now {after.pile}.")
    question = next(filter(None, (_whose(event, after) for event in happened)), None)
    if question:
        lines.append(question.text)
    asides = tuple(_ways_out(event, state) for event, state in steps if isinstance(event, events.Doomed))
    return Wording("\n".join(lines), facts, question, asides)


def _place_in_the_news(event: Event) -> int:
    return -1 if isinstance(event, events.WrappedUp) else isinstance(event, _AFTERTHOUGHTS)


def _is_a_death_that_may_surprise(happened: Sequence[Event]) -> bool:
    """Anybody may end a scene, and forget who is doomed. The wrap-up is the GM's."""
    is_the_end = any(isinstance(event, events.WrappedUp) for event in happened)
    return not is_the_end and any(isinstance(event, events.Died) and event.of_doom for event in happened)


def warning(happened: Sequence[Event], before: State) -> str:
    dead = series([event.name for event in happened if isinstance(event, events.Died)])
    ends = any(isinstance(event, events.WrappedUp) for event in happened)
    doomed = {*before.named("doomed"), *(event.name for event in happened if isinstance(event, events.Doomed))}
    saved = [event.target for event in happened if isinstance(event, events.Saved) and event.who != event.target]
    needless = [f"{name} is not doomed." for name in saved if name not in doomed]
    return " ".join(filter(None, [dead and f"That kills {dead}.", "That ends the game." * ends, *needless]))


def _facts(event: Event) -> Json:
    match event:
        case events.Failed(who, degree, fight, gain):
            return {"band": chart.band(degree), "fight": fight, "gain": gain, "who": who}
        case events.Succeeded(who):
            return {"who": who}
        case events.Contested(who=who, fight=fight, teller=teller):
            return {"narrator": teller, "who": who, "fight": fight}
        case events.WrappedUp(happy):
            return {"happy": happy}
    return {}


def _whose(event: Event, state: State) -> Question | None:
    if isinstance(event, events.Failed) and not event.who and event.gain and chart.is_lethal(event.degree, event.fight):
        if owners := problems.possible_owners(state):
            text = f"That one kills. Whose was it: {series(owners, 'or')}?"
            return Question(text, tuple(owners), lambda name: Correct(who=name))
        return Question("That one kills. Whose was it? Nobody is being played, so nobody is marked.")
    return None


def _teller(name: str | None) -> str:
    return f"{name}'s player" if name else "The player"


def _with(doing: str) -> str:
    return f" {doing}" if doing else ""


@singledispatch
def _line(event: Event, state: State) -> str:
    return word_setup(event, state)


@_line.register
def _failed(event: events.Failed, state: State) -> str:
    band = cell(event.degree, event.fight)
    opening = f"{event.who} fails" if event.who else "A failure"
    against = f" against {opponent(event.against)}," if event.against else ""
    manner = (" in a fight" if event.fight else "") + (f", {event.doing}" if event.doing else "")
    earns = "" if event.gain else " In a flashback it earns nothing and changes nothing."
    return (
        f"{opening}{against} by {event.degree}{manner}.\n"
        f"{band.name} ({chart.band(event.degree)}): {band.means} {_teller(event.who)} tells how.{earns}"
    )


@_line.register
def _succeeded(event: events.Succeeded, state: State) -> str:
    opening = f"{event.who} succeeds" if event.who else "A success"
    opening += " in" if english.is_ing(event.doing.partition(" ")[0]) else ""
    return f"{opening}{_with(event.doing)}. {_teller(event.who)} tells how. The pile stays at {state.pile}."


@_line.register
def _contested(event: events.Contested, state: State) -> str:
    piss = f", with {event.piss} piss ({state.cast[event.who].piss} left)" if event.piss else ""
    outcome = {
        "player": f"{_teller(event.who)} tells how {'sheer stupidity carries the day' if event.piss else 'it goes'}.",
        "gm": "The GM tells how it goes.",
        "both": "A draw: each side decides what befalls the other.",
    }[event.teller]
    scores = f"vinegar {event.vinegar} against {event.opposing}"
    foe = event.against if isinstance(event.against, str) else "a walk-on"
    return f"{event.who} takes on {foe}{piss}: {scores}.\n{outcome} The pile stays at {state.pile}."


@_line.register
def _saved(event: events.Saved, state: State) -> str:
    deed = "cheats death" if event.who == event.target else f"drags {event.target} out of certain death"
    left = state.cast[event.who].piss
    return f"{event.who} {deed}, for {event.piss} piss ({left} left). {_teller(event.who)} tells how stupidity did it."


@_line.register
def _doomed(event: events.Doomed, state: State) -> str:
    return f"{event.name} is DOOMED, and dies when the present scene ends.{_agree(state)}\n{_ways_out(event, state)}"


def _ways_out(event: events.Doomed, state: State) -> str:
    savers = coach.savers(state, event.name)
    ways_out = [f'"{event.name} spends piss to survive"'] if event.name in savers else []
    ways_out += [f'"{name} saves {event.name}"' for name in savers if name != event.name]
    stand_ins = [one.name for one in state.secondaries if one.status == "alive" and one.name != state.antagonist]
    ways_out += [f'"{name} dies instead" (or any secondary, right now)' for name in stand_ins[-1:] if event.in_a_blast]
    return f"Ways out: {series(ways_out, 'or')}." if ways_out else "Nobody has the piss to help. Only the GM can."


@_line.register
def _spared(event: events.Spared, state: State) -> str:
    return f"{event.name} is out of danger."


@_line.register
def _died(event: events.Died, state: State) -> str:
    if event.of_doom:
        return f"{event.name} was doomed, and is now DEAD."
    return f"{event.name} is DEAD.{_agree(state)}"


def _agree(state: State) -> str:
    return " This is the past, so the present has to agree with it." if state.in_the_past else ""


@_line.register
def _scene_ended(event: events.SceneEnded, state: State) -> str:
    return f"Cut to scene {state.scene_number}."


@_line.register
def _returned(event: events.Returned, state: State) -> str:
    where = "the flip that was set aside" if state.in_the_past else f"the present, scene {state.scene_number}"
    return f"Back in {where}{', still frozen' if state.scene.frozen else ''}."


@_line.register
def _rigged(event: events.Rigged, state: State) -> str:
    free = f", with {series(event.free)} thrown in" if event.free else ""
    return f"The players run {series(event.names)} for {event.price}{free}, until the scene ends or a main turns up."


@_line.register
def _handed_back(event: events.HandedBack, state: State) -> str:
    return f"A main is on the scene, so the GM takes back {series(event.names)}."


@_line.register
def _trick_played(event: events.TrickPlayed, state: State) -> str:
    trick = words().tricks[event.trick]
    name = f"The GM's {trick.name.lower()}" if event.gm else trick.name
    then = (event.gm and trick.gm) or trick.then
    price = " It costs the pile nothing." if event.gm and not event.change else ""
    return f"{name}{':' if event.doing[:1].isupper() else ''}{_with(event.doing)}. {then}{price}"


@_line.register
def _unfroze(event: events.Unfroze, state: State) -> str:
    return "The picture runs again."


@_line.register
def _came_true(event: events.ShotCameTrue, state: State) -> str:
    unpaid = "" if event.gain else " The bonus is off, so it pays nothing."
    return f"Just as in the titles: {shot(state.cast[event.name])}{unpaid}"


@_line.register
def _wrapped_up(event: events.WrappedUp, state: State) -> str:
    ending = "A happy ending: every main is alive." if event.happy else "Not a happy ending."
    return (
        f"That's a wrap. {ending}\n"
        f"Lived: {series(state.named('alive')) or 'nobody'}.\n"
        f"Died: {series(state.named('dead')) or 'nobody'}.\n"
        f"Misfortune earned: {state.earned}. Spent: {state.spent}."
    )
