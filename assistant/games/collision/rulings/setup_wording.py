"""The rulings of setup, in words. They are shown to everyone, so they never repeat a secret."""

from assistant.games.collision.story.blanks import clause, shot
from rules.collision import events
from rules.collision.state import Link, State
from rules.collision.tricks import ROLL_CALL_BONUS
from rules.core import Event

_BLUNT = 5  # letters


def word_setup(event: Event, state: State) -> str:
    return _cast(event) or _plot(event, state) or _behind_the_screen(event)


def whose_shot(state: State) -> str:
    """The GM goes first, then round the table."""
    order = ["the GM", *(f"{main.name}'s player" for main in state.mains)]
    return order[sum(character.shot is not None for character in state.cast.values()) % len(order)]


def _cast(event: Event) -> str:
    match event:
        case events.MainAdded(name, piss, vinegar):
            return f"{name} joins the mains, with piss {piss} and vinegar {vinegar}."
        case events.SecondaryAdded(name, stereotype, vinegar):
            is_plain = name.isalpha() and len(name) > _BLUNT
            return f"{name}, {stereotype}, vinegar {vinegar}." + (
                ' A gimmick would help that name: try "names".' if is_plain else ""
            )
        case events.Employed(name, boss):
            return f"{name} works for {boss or 'nobody'}."
        case events.MadeUntouchable(name):
            return f"{name} is the antagonist, and untouchable."
        case events.Founded(name, organization, size):
            return f"{name} runs {organization}{size and f' ({size})'}."
        case events.Linked(source, target, label):
            return f"On the map: {clause(Link(source, target, label))}."
        case events.Unlinked(source, target):
            return f"Nothing now links {source} and {target}."
        case events.Renamed(name, new_name):
            return f"{name} now answers to {new_name}."
        case events.Edited(name, piss, vinegar, stereotype):
            return f"{name} is now: {stereotype or f'piss {piss}'}, vinegar {vinegar}."
        case events.Removed(name):
            return f"{name} is cut from the film, links and all."
    return ""


def _plot(event: Event, state: State) -> str:
    match event:
        case events.Titled(text):
            return f"The title: {text}"
        case events.DownerSet(text):
            return f"The downer: {text}"
        case events.FactSet(about, text):
            return f"The {about}: {text}"
        case events.ThingSet(text):
            return f"Everybody is after {text}."
        case events.TownSet(text):
            return f"The town: {text}"
        case events.WantSet(name, text):
            return f"{name} wants {text.rstrip('.')}."
        case events.SecretRevealed(name, text):
            return f"It comes out about {name}: {text}"
        case events.TwistRevealed(text):
            return f"The twist: {text}"
        case events.NoteRevealed(text=text):
            return f"It comes out: {text}"
        case events.ShotTaken(name):
            return f"Roll-call: {shot(state.cast[name])}"
        case events.BonusSwitched(on):
            return f"A roll-call shot that comes true now pays {ROLL_CALL_BONUS if on else 'nothing'}."
    return ""


def _behind_the_screen(event: Event) -> str:
    match event:
        case events.IdeaSet():
            return "The idea is kept, at the head of the prep sheet."
        case events.TwistSet():
            return 'The twist is set, and stays with the GM until "reveal the twist".'
        case events.NoteAdded():
            return 'Noted, for the GM alone. "secrets" lists the notes.'
        case events.SecretSet(name):
            return f"{name} has a secret, for the GM alone."
        case events.OpeningSet():
            return "The opening scene is set."
        case events.ComplicationSet(number):
            return f"Complication {number} is up the GM's sleeve."
        case events.ComplicationDropped(number):
            return f"Complication {number} is dropped."
    return ""
