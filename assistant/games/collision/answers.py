"""Answers to the table's questions."""

from assistant.games.collision import coach, views
from assistant.games.collision.commands import Chart, Secrets
from assistant.games.collision.fills import clause
from assistant.games.collision.setup_wording import whose_shot
from assistant.games.collision.wording import cell
from assistant.language.words import series
from assistant.table.commands import Cast, Checklist, Coach
from assistant.table.game import Query, Wording
from rules.collision import chart, plot
from rules.collision.state import Character, State


def answer(query: Query, state: State) -> Wording:
    match query:
        case Cast():
            return Wording(_cast(state))
        case Checklist():
            return Wording(_checklist(state), {"complete": all(plot.checklist(state).values())})
        case Coach():
            return Wording(coach.advise(state))
        case Chart():
            return Wording(_chart())
        case Secrets():
            return Wording(_secrets(state))
    return Wording(_status(state))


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


def _status(state: State) -> str:
    dead = [one.name for one in state.secondaries if one.status == "dead"]
    lines = [f"The {views.banner(state).replace(' · ', ', ').replace('pile', 'pile is', 1)}."]
    lines += [f"  {describe(main, state)}" for main in state.mains]
    return "\n".join([*lines, f"Also dead: {series(dead)}."] if dead else lines)


def _cast(state: State) -> str:
    sections = {
        "Mains": [describe(main, state) for main in state.mains],
        "Secondaries (vinegar is also the price)": [describe(one, state) for one in state.secondaries],
        "The map": [clause(link) for link in state.links],
        "The downer": [state.downer],
        "The twist": [state.twist.text] if state.twist else [],
    }
    shown = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if any(lines)]
    return "\n".join(shown) or 'Nobody yet. Try "main Nell piss 3 vinegar 7", or "help setup".'


def _checklist(state: State) -> str:
    linked = min(len(plot.linked_secondaries(state)), plot.LINKED_SECONDARIES)
    items = {
        "main": ("a main", "main Nell piss 3 vinegar 7"),
        "downer": ("a downer", "downer: ..."),
        "secondaries": (f"six secondaries with a link ({linked} so far)", "link Ivor to Nell: ..."),
        "antagonist": ("an antagonist", "Maureen is untouchable"),
        "twist": ("a twist", "twist: ..."),
    }
    done = plot.checklist(state)
    lines = [f"  [x] {what}" if done[item] else f'  [ ] {what}, as in "{how}"' for item, (what, how) in items.items()]
    if not all(done.values()):
        return "\n".join(["The setup is not complete, though you can play all the same.", *lines])
    roll_call = (
        [] if state.begun else [f'A roll-call next, if you like: {whose_shot(state)} has a shot. See "help roll-call".']
    )
    return "\n".join(["The setup is complete.", *lines, *roll_call])


def _chart() -> str:
    lines = []
    for heading, fight in (("Outside a fight", False), ("In a fight", True)):
        cells = ((chart.band(degree), cell(degree, fight)) for degree in chart.DEGREES[::3])
        lines += [heading, *(f"  {band:6} {words['name']}: {words['means']}" for band, words in cells)]
    return "\n".join(lines)


def _secrets(state: State) -> str:
    labelled = {"Twist": state.twist, **{f"Note {number}": note for number, note in enumerate(state.notes, 1)}}
    lines = [f"{label}{' (revealed)' * note.revealed}: {note.text}" for label, note in labelled.items() if note]
    return "\n".join(lines) or 'The GM has no secrets yet. See "help secrets".'
