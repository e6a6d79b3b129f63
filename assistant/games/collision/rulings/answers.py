"""Answers to the table's questions."""

from assistant.gamekit.checklist import word_checklist
from assistant.gamekit.commands import Checklist, Coach, Query, ShowCast
from assistant.gamekit.game import Wording
from assistant.games.collision.display import summary
from assistant.games.collision.display.documents import describe, sheet
from assistant.games.collision.language.commands import Chart, Secrets
from assistant.games.collision.rulings import coach, secrets
from assistant.games.collision.rulings.chart import cell
from assistant.games.collision.rulings.setup_wording import whose_shot
from assistant.language.words import series
from rules.collision import chart, plot
from rules.collision.state import State


def answer(query: Query, state: State) -> Wording:
    match query:
        case ShowCast():
            return Wording(sheet(state).as_text() or 'Nobody yet. Say "prep" to make a cast, or see "help setup".')
        case Checklist():
            return _checklist(state)
        case Coach():
            return Wording(coach.advise(state))
        case Chart():
            return Wording(_chart())
        case Secrets():
            return Wording("\n".join(secrets.listed(state)) or 'The GM has no secrets yet. See "help secrets".')
    return Wording(_status(state))


def _status(state: State) -> str:
    dead = [one.name for one in state.secondaries if one.status == "dead"]
    lines = [f"The {summary.banner(state).replace(' · ', ', ').replace('pile', 'pile is', 1)}."]
    lines += [f"  {describe(main, state)}" for main in state.mains]
    return "\n".join([*lines, f"Also dead: {series(dead)}."] if dead else lines)


def _checklist(state: State) -> Wording:
    linked = len(plot.linked_secondaries(state))
    items = {
        "main": ("a main", "main Nell piss 3 vinegar 7"),
        "downer": ("a downer", "downer: ..."),
        "secondaries": (f"six secondaries with a link (there are {linked})", "link Ivor to Nell: ..."),
        "antagonist": ("an antagonist", "Maureen is untouchable"),
        "twist": ("a twist", "twist: ..."),
    }
    roll_call = f'A roll-call next, if you like: {whose_shot(state)} has a shot. See "help roll-call".'
    done = plot.checklist(state)
    return word_checklist(done, items, roll_call if all(done.values()) and not state.begun else "")


def _chart() -> str:
    lines = []
    for heading, fight in (("Outside a fight", False), ("In a fight", True)):
        cells = ((chart.band(degree), cell(degree, fight)) for degree in chart.DEGREES[::3])
        lines += [heading, *(f"  {band:6} {one.name}: {one.means}" for band, one in cells)]
    return "\n".join(lines)
