"""A setup as the sentences that would make it, and as one page for the GM."""

from collections.abc import Iterator

from assistant.gamekit.documents import Sheet
from assistant.games.collision.display import documents
from assistant.games.collision.prep import evening
from rules.collision.cast import POINTS
from rules.collision.state import Character, State


def spell(state: State) -> list[str]:
    plot = {"town": state.town, "thing": state.thing, "downer": state.downer}
    plot |= {"twist": state.twist.text if state.twist else "", "opening": state.opening, "title": state.title}
    return [
        *(f"main {one.name} piss {POINTS - one.vinegar} vinegar {one.vinegar}" for one in state.mains),
        *(sentence for one in state.secondaries for sentence in _secondary(one, state)),
        *(f"link {link.source} to {link.target}: {link.label}" for link in state.links),
        *(f"{slot}: {text}" for slot, text in plot.items() if text),
        *(f"complication {number}: {text}" for number, text in enumerate(state.complications, 1)),
        *(f"roll call {one.name}: {one.shot}" for one in state.cast.values() if one.shot),
    ]


def gm_sheet(state: State) -> Sheet:
    public = documents.sheet(state)
    sections = {
        "Setting": [
            f"{label}: {text}" for label, text in (("The town", state.town), ("The thing", state.thing)) if text
        ],
        "The downer": [state.downer],
        "The twist (secret)": [state.twist.text] if state.twist else [],
        "The opening scene": [state.opening],
        "How it might run": evening.outline(state),
        "Mains": [documents.describe(main, state) for main in state.mains],
        "Secondaries (vinegar is also the price)": [_in_full(one, state) for one in state.secondaries],
        "The map": public.sections["The map"],
        "Complications": [f"{number}. {text}" for number, text in enumerate(state.complications, 1)],
        "Notes": [note.text for note in state.notes],
        "Roll-call": public.sections["Roll-call"],
    }
    return Sheet(sections, public.ties)


def _secondary(one: Character, state: State) -> Iterator[str]:
    standing = (", untouchable" if one.name == state.antagonist else "") + (
        f", works for {one.works_for}" if one.works_for else ""
    )
    yield f"secondary {one.name}, {one.stereotype}, vinegar {one.vinegar}{standing}"
    if gang := one.organization:
        yield f"{one.name} runs {gang.name}{gang.size and f', {gang.size}'}"
    if one.want:
        yield f"{one.name} wants: {one.want}"
    if secret := state.secrets.get(one.name):
        yield f"secret {one.name}: {secret.text}"


def _in_full(one: Character, state: State) -> str:
    secret = state.secrets.get(one.name)
    want = one.want and f" Wants {one.want.rstrip('.')}."
    return f"{documents.describe(one, state)}.{want}" + (
        f" Secret: {secret.text.removeprefix(f'{one.name} ')}" if secret else ""
    )
