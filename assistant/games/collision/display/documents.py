"""A game of Collision as a prep sheet and as a screenplay."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from assistant.gamekit.documents import Element, Sheet, Tie
from assistant.gamekit.screenplay import as_it_was_said, body
from assistant.games.collision.rulings.chart import cell
from assistant.games.collision.story.blanks import clause, opponent, shot
from assistant.language import attempts
from assistant.language.words import keys, series
from assistant.storage.records import STORY, Prose
from assistant.story.moments import Moment
from rules.collision import events
from rules.collision.state import Character, State
from rules.core import Event

_ATTEMPTS = (events.Failed, events.Succeeded, events.Contested)
_ACTIONS = (*_ATTEMPTS, events.Saved)
_JARGON = re.compile(r"\b(succe\w+|t(ake|akes|aking|ook) on|against|piss|vinegar|pile|conflict)\b", re.I)
_RULES_TALK = re.compile(
    r", (and |but )?(no fight(ing)?|(go|goes|going) for (the win|success)"
    r"|(with|spending) \w+ piss|(s?he's|they're) (about )?vinegar \w+)(?=,|[.!]?$)",
    re.I,
)
_SHOTS = {
    "freeze_frame": "FREEZE FRAME",
    "slow_mo": "SLOW MOTION",
    "montage": "MONTAGE",
    "black_and_white": "BLACK AND WHITE, AND NOT A WORD",
}


def sheet(state: State) -> Sheet:
    sections = {
        "Mains": [describe(main, state) for main in state.mains],
        "Secondaries (vinegar is also the price)": [describe(one, state) for one in state.secondaries],
        "The map": [clause(link) for link in state.links],
        "The downer": [state.downer],
        "The twist": [state.twist.text] if state.twist else [],
        "Now known": [note.text for note in state.notes],
        "Roll-call": [shot(one) for one in state.cast.values() if one.shot],
    }
    jobs = [Tie(one.name, one.works_for, "works for") for one in state.secondaries if one.works_for]
    return Sheet(sections, [*(Tie(link.source, link.target, link.label) for link in state.links), *jobs])


def describe(character: Character, state: State) -> str:
    organization = character.organization
    parts = [
        f"piss {character.piss}" if character.is_main else character.stereotype,
        f"vinegar {character.vinegar}",
        character.name == state.antagonist and "untouchable",
        character.works_for and f"works for {character.works_for}",
        organization and f"runs {organization.name}{organization.size and f' ({organization.size})'}",
        character.status != "alive" and character.status.upper(),
    ]
    return f"{character.name}: {', '.join(str(part) for part in parts if part)}"


def screenplay(moments: Sequence[Moment[State]], state: State) -> Iterator[Element]:
    yield Element("transition", "FADE IN:")
    if shots := [shot(one) for one in state.cast.values() if one.shot]:
        yield Element("heading", "OPENING TITLES")
        yield from (Element("action", one) for one in shots)
    if state.downer:
        yield Element("speech", state.downer, "NARRATOR (V.O.)")
    yield from (one._replace(text=_RULES_TALK.sub("", one.text)) for one in body(moments, _moment))
    yield from _credits(state)


def actor(moment: Moment[State]) -> str | None:
    return next((event.who for event in moment.events if isinstance(event, _ATTEMPTS)), None)


def _moment(moment: Moment[State]) -> Iterator[Element]:
    told = moment.narrations[STORY].text if STORY in moment.narrations else ""
    # A deed alone can start a conflict. To fail or succeed, somebody has to talk about the game.
    is_a_conflict = any(isinstance(event, events.Contested) for event in moment.events)
    said = as_it_was_said(moment, actor(moment) if is_a_conflict else None, _JARGON)
    elements = [*said]
    for event in moment.events:
        if isinstance(event, _ATTEMPTS) and _is_told_already(event.doing, moment):
            elements += _event(replace(event, doing=""), moment.after, told)
            continue
        if isinstance(event, _ATTEMPTS) and told and not said:
            elements += [Element("action", line) for line in [_attempt(event, moment.after)] if line]
        elements += _event(event, moment.after, told)
    yield from elements
    if told and not any(element.text == told for element in elements):
        yield Element("action", told)


def _is_told_already(doing: str, moment: Moment[State]) -> bool:
    """By earlier prose, or by the story that came with the move."""
    with_the_move = " ".join(one.text for one in moment.passages if isinstance(one, Prose) and one.leads)
    was_set_up = any(intent.doing == doing for intent in moment.memory_before.scene.intents)
    return was_set_up or bool(doing and with_the_move and set(keys(doing)[1:]) <= set(keys(with_the_move)))


def _attempt(event: events.Failed | events.Succeeded | events.Contested, state: State) -> str:
    """What was being tried, to go before the narration of how it went."""
    who, foe = event.who or "One of the crew", opponent(state, getattr(event, "against", None))
    attempt = attempts.read(event.doing, who, tuple(state.cast))
    if foe and event.doing.lower().startswith("with "):  # a weapon, and no deed
        return f"{who} takes on {foe} {event.doing.rstrip('.')}."
    if foe:
        return f"{who} takes on {foe}{f', {attempt.doing}' if attempt else ''}."
    return f"{who} tries to {attempt.do}." if attempt else f"{who} has a go, {event.doing}." if event.doing else ""


def _event(event: Event, state: State, told: str) -> Iterator[Element]:
    match event:
        case events.SceneEnded():
            yield Element("transition", "CUT TO:")
            yield Element("heading", f"SCENE {state.scene_number}")
        case events.Returned():
            yield Element("heading", "BACK IN THE EARLIER SCENE" if state.in_the_past else "BACK IN THE PRESENT")
        case events.TrickPlayed():
            yield from _trick(event, state, told)
        case events.TwistRevealed(text) | events.NoteRevealed(text=text) | events.SecretRevealed(text=text):
            yield Element("speech", text, "NARRATOR (V.O.)")
        case events.Died(name, of_doom=True) if told and name.split()[-1] in told:
            yield Element("action", told)
        case events.WrappedUp() if told:
            yield Element("speech", told, "NARRATOR (V.O.)")
        case _ if action := (isinstance(event, _ACTIONS) and told) or _action(event, state):
            yield Element("action", action)


def _trick(played: events.TrickPlayed, state: State, told: str) -> Iterator[Element]:
    match played.trick:
        case "flip" | "flashback":
            yield Element("heading", "EARLIER" if played.trick == "flip" else "FLASHBACK")
            if played.doing:
                yield Element(
                    "action", f"We go back {played.doing.rstrip('.')}." if played.doing[0].islower() else played.doing
                )
        case "voice_over":
            yield Element("speech", told or played.doing or "You had to be there.", "NARRATOR (V.O.)")
        case "outline":
            stars = (
                state.antagonist if played.gm else series([main.name for main in state.mains if main.status != "dead"])
            )
            yield Element(
                "action", told or f"Enter {stars or 'the crew'}, against the light, taking all the time in the world."
            )
        case trick:
            yield Element("action", f"{_SHOTS[trick]}{played.doing and ': '}{played.doing.rstrip('.')}.")


def _action(event: Event, state: State) -> str:
    """For the moments that nobody narrated."""
    match event:
        case events.Failed(who, degree, fight):
            return (
                f"{_attempt(event, state)} It goes wrong for {who or 'the crew'}. {cell(degree, fight).name}.".strip()
            )
        case events.Succeeded(who):
            attempt = _attempt(event, state)
            return (
                f"{attempt[:-1]}, and does."
                if " tries to " in attempt
                else f"For once it goes right for {who or 'the crew'}."
            )
        case events.Contested(who, against, teller=teller):
            outcome = {"player": "comes out on top", "gm": "comes off worst", "both": "neither is the better for it"}
            foe = against if isinstance(against, str) else "a stranger"
            return f"{who} takes on {foe}, and {outcome[teller]}."
        case events.Saved(who, target):
            return f"By sheer stupidity, {who} {'survives' if who == target else f'saves {target}'}."
        case events.Spared(name):
            return f"{name}, against all the evidence, lives."
        case events.Died(name):
            return f"{name.upper()} is dead."
        case events.Rigged(names):
            return f"Meanwhile, we follow {series(names)}."
        case events.ShotCameTrue(name):
            return f"We have seen this before, in the titles: {name}, to the life."
    return ""


def _credits(state: State) -> Iterator[Element]:
    yield Element("transition", "FADE OUT." if state.over else "TO BE CONTINUED.")
    dead = state.named("dead")
    yield Element("card", f"BODY COUNT: {len(dead)} ({series(dead)})" if dead else "BODY COUNT: 0")
    yield Element("card", f"MISFORTUNE EARNED: {state.earned}. SPENT: {state.spent}.")
    yield Element("card", "STARRING")
    yield from (
        Element("card", one.name + (one.stereotype and f", the {one.stereotype}")) for one in state.cast.values()
    )
    yield Element("card", "Played with Collision, a game by Tim Denee")
