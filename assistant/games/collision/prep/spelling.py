"""A setup as the sentences that would make it, and as one page for the GM."""

from collections.abc import Iterator

from assistant.gamekit import premise
from assistant.gamekit.documents import Sheet
from assistant.games.collision.display import documents
from assistant.games.collision.prep import evening
from assistant.games.collision.prep.caper import USUAL_THING, USUAL_TOWN
from assistant.games.collision.prep.worlds import every_world
from assistant.games.collision.story import situation
from assistant.language.words import keys, series
from rules.collision.cast import POINTS
from rules.collision.state import Character, State

_NOBODY_OWED = 'I cannot tell. Say "the villain is ...", or I will invent one'
_FATES = {
    "gone": "lost, or in other hands",
    "ruined": "dead or ruined",
    "spoilt": "the crew has it, but it has been {harm}",
    "held": "the crew has it",
    "wanted": "the crew has yet to get it",
    "owed": "the crew has yet to raise it",
    "unknown": 'I cannot tell. Say "it is lost", "it is ruined" or "they have it", or I will leave it open',
}


def spell(state: State) -> list[str]:
    slots = {"town": state.town, "thing": state.thing, **state.facts, "downer": state.downer, "idea": state.idea}
    slots |= {"twist": state.twist.text if state.twist else "", "opening": state.opening, "title": state.title}
    return [
        *(f"main {one.name} piss {POINTS - one.vinegar} vinegar {one.vinegar}" for one in state.mains),
        *(sentence for one in state.secondaries for sentence in _secondary(one, state)),
        *(f"link {link.source} to {link.target}: {link.label}" for link in state.links),
        *(f"{slot}: {text}" for slot, text in slots.items() if text),
        *(f"complication {number}: {text}" for number, text in enumerate(state.complications, 1)),
        *(f"note: {note.text}" for note in state.notes),
        *(f"roll call {one.name}: {one.shot}" for one in state.cast.values() if one.shot),
    ]


def gm_sheet(state: State) -> Sheet:
    public = documents.sheet(state)
    told, is_the_downer = situation.of(state), keys(state.idea) == keys(state.downer)
    setting = {"The town": state.town, "The thing": state.thing, "The deadline": told.deadline}
    if name := situation.name_of_the_thing(state):
        setting["The thing"] += f", {name}"
    setting["Where it is"] = told.kept_at
    setting["Who has the evidence" if told.fate == "ruined" else "The holder"] = evening.holder(state)
    sections = {
        "The idea, which is the downer" if is_the_downer else "The idea": [state.idea],
        "Setting": [f"{label}: {text}" for label, text in setting.items() if text],
        "The downer": [] if is_the_downer else [state.downer],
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


def _was_put_right(state: State) -> bool:
    """An idea that names a thing is never given one of ours, so another is the GM's own."""
    return bool(premise.read(state.idea).thing)


def fate_in_words(state: State) -> str:
    told = situation.of(state)
    return _FATES[told.fate].format(harm=told.harm or "damaged")


def read_back(state: State) -> list[str]:
    if not state.thing:
        return []
    told, owed = situation.of(state), situation.villain(state, state.downer)
    holder = next((one.label for one in told.people if one.has_it), "")
    others = [one.label for one in told.people if not one.has_it]
    stands = f"it is at {told.kept_at}, with {holder}" if told.kept_at else holder and f"{holder} has it"
    ours = {USUAL_THING, *(world.thing for world in every_world().values())}
    is_named = state.thing not in ours or keys(state.thing)[-1] in keys(state.idea) or _was_put_right(state)
    is_a_guess = state.town == USUAL_TOWN and USUAL_TOWN.lower() not in keys(state.idea + state.downer)
    villain = owed.label if owed.name or owed.trade else state.facts.get("villain", _NOBODY_OWED)
    return [
        f"Where: {state.town}" + (', for want of another. Say "set it in ..."' if is_a_guess else ""),
        f"What it is all about: {state.thing}" + ("" if is_named else ', at a guess. Say "the thing is ..."'),
        f"What has become of it: {stands or fate_in_words(state)}",
        *([f"What is in it: {told.contents}"] if told.contents else []),
        f"Who is owed: {villain}",
        f"The deadline: {told.deadline or 'Friday, for want of another'}",
        *([f"Where it ends: {end}"] if (end := told.occasion or told.meeting or told.destination) else []),
        *([f"Also to be cast: {series(others)}"] if others else []),
    ]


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
