"""Short answers to questions in people's own words. prompts/collision/words.toml says how each topic is known."""

from collections.abc import Callable

from assistant.gamekit.commands import Enquiry
from assistant.games.collision.display.documents import describe
from assistant.games.collision.display.summary import banner
from assistant.games.collision.rulings import coach
from assistant.games.collision.rulings.chart import cell, words
from assistant.games.collision.story.blanks import clause
from assistant.language.words import keys, series, stem
from assistant.story.moments import Story
from rules.collision import RULES, chart, moves, problems, tricks
from rules.collision.state import Character, State, Trick

_TRICK_WORDS: dict[Trick, tuple[str, ...]] = {
    "freeze_frame": ("freeze",),
    "voice_over": ("voice", "voiceover", "voiceovers", "vo"),
    "flip": ("flip", "flipping", "flips", "chronology"),
    "flashback": ("flashback", "flashbacks"),
    "slow_mo": ("slow", "slo", "slomo", "slowmo", "slomos", "slowmos"),
    "outline": ("outline",),
    "montage": ("montage", "montages"),
    "black_and_white": ("black", "sepia"),
}
_MOST_LINKS = 4


def answer(enquiry: Enquiry, story: Story[State]) -> str | None:
    return _ANSWERS[enquiry.topic](enquiry, story.state)


def _people(enquiry: Enquiry, state: State) -> list[Character]:
    return [state.cast.get(name) or state.leaders[name] for name in enquiry.people]


def _person(enquiry: Enquiry, state: State) -> str | None:
    return "\n".join(_about(one, state) for one in _people(enquiry, state)[:3]) or None


def _about(one: Character, state: State) -> str:
    price = (
        ""
        if one.is_main or one.name == state.antagonist
        else f" The price is {one.vinegar}, and the pile is {state.pile}."
    )
    staff = [other.name for other in state.secondaries if other.works_for == one.name]
    links = [clause(link) for link in state.links if one.name in (link.source, link.target)][:_MOST_LINKS]
    lines = [*([f"Working for {one.name}: {series(staff)}"] if staff else []), *links]
    lines += [f"Roll-call: {one.shot}"] if one.shot else []
    return "\n  ".join([f"{describe(one, state)}.{price}", *(f"{line.rstrip('.')}." for line in lines)])


def _role(enquiry: Enquiry, state: State) -> str | None:
    """ "Which one is the hitman?" """
    asked = {stem(key) for key in keys(enquiry.text) if len(key) > 3}
    fitting = [one for one in state.secondaries if asked.intersection(map(stem, keys(one.stereotype)))]
    return "\n".join(f"{describe(one, state)}." for one in fitting[:3]) or None


def _everyone(enquiry: Enquiry, state: State) -> str:
    said = keys(enquiry.text)
    people = state.mains if "piss" in said or {"we", "us", "our"} & set(said) else list(state.cast.values())
    return (
        "\n".join(f"{describe(one, state)}." for one in sorted(people, key=lambda one: -one.vinegar)[:12])
        or "Nobody yet."
    )


def _afford(enquiry: Enquiry, state: State) -> str:
    for one in _people(enquiry, state):
        if one.name == state.antagonist:
            return f"No: {one.name} is untouchable, at any price."
        if not one.is_main:
            short = one.vinegar - state.pile
            verdict = f"No, it is {short} short" if short > 0 else "Yes"
            return f"{verdict}: {one.name} costs {one.vinegar}, and the pile is {state.pile}."
    if _tricks_in(enquiry):
        return f"The pile is {state.pile}. {_trick(enquiry, state)}"
    on_sale = [one for one in coach.opponents(state) if one.name != state.antagonist]
    within_reach = [f"{one.name} ({one.vinegar})" for one in on_sale if RULES.allows(state, moves.TakeOver(one.name))]
    cheapest = f"nobody yet. The cheapest is {on_sale[0].name} ({on_sale[0].vinegar})" if on_sale else "nobody"
    return f"The pile of {state.pile} buys {series(within_reach[:12], 'or') or cheapest}."


def _matchup(enquiry: Enquiry, state: State) -> str:
    people = _people(enquiry, state)
    foe = next((one for one in reversed(people) if not state.is_played(one)), None)
    if not foe:
        return (
            "There are no dice: you choose to succeed or to fail. In a conflict, the higher vinegar tells the outcome."
        )
    named = [one for one in people if state.is_played(one)]
    fighters = named or [state.cast[name] for name in problems.possible_owners(state)][:6]
    risk = ", which is lethal in a fight" if chart.is_lethal(foe.vinegar, fight=True) else ""
    return "\n".join([*(_against(one, foe) for one in fighters), f"Choosing to fail earns {foe.vinegar}{risk}."])


def _against(one: Character, foe: Character) -> str:
    draw, win = (problems.piss_to_reach(one.vinegar, foe.vinegar + lead) for lead in (0, 1))
    scores = f"{one.name} has vinegar {one.vinegar} against {foe.name}'s {foe.vinegar}"
    if not win:
        return f"Yes: {scores}, and wins."
    drawing = f" ({draw} to draw)" if draw < win else ""
    verdict = "With piss, yes" if win <= one.piss else "No"
    return f"{verdict}: {scores}. A win takes {win} piss{drawing}, and {one.name} has {one.piss}."


def _what_if(enquiry: Enquiry, state: State) -> str:
    degree = enquiry.number
    if degree not in chart.DEGREES:
        return "The chart runs from 1 to 20."
    lines = [f"A failure by {degree} adds {degree} to the pile."]
    for where, fight in (("Outside a fight", False), ("In a fight", True)):
        band, risk = cell(degree, fight), " It is lethal." if chart.is_lethal(degree, fight) else ""
        lines.append(f"{where}, {band.name.lower()} ({chart.band(degree)}): {band.means}{risk}")
    return "\n".join([*lines, f'"what would a {degree} look like" tells it.'])


def _saving(enquiry: Enquiry, state: State) -> str:
    rule = "It takes 1 piss to escape certain death, and 2 to pull another main out of it. Nobody can save a secondary."
    doomed = [
        f"{name} can be saved by {series(coach.savers(state, name), 'or') or 'the GM alone'}."
        for name in state.named("doomed")
    ]
    return " ".join([*doomed, rule, *(f"{one.name} has {one.piss}." for one in _people(enquiry, state) if one.is_main)])


def _tricks_in(enquiry: Enquiry) -> list[Trick]:
    return [trick for trick, names in _TRICK_WORDS.items() if set(names) & set(keys(enquiry.text))]


def _trick(enquiry: Enquiry, state: State) -> str:
    asked = _tricks_in(enquiry) if enquiry.topic != "tricks" else list(_TRICK_WORDS)
    if not asked:
        bonus = f"pays {tricks.ROLL_CALL_BONUS}, once" if state.roll_call_pays else "pays nothing at this table"
        shots = [f"{one.name}: {one.shot}" for one in _people(enquiry, state) if one.shot]
        return " ".join([f"A roll-call shot that comes true in play {bonus}.", *shots])
    return "\n".join(_price_of(trick, state) for trick in asked)


def _price_of(trick: Trick, state: State) -> str:
    change = tricks.PILE_CHANGE[trick]
    notes = [f"earns {change}" if change > 0 else f"costs {-change}"]
    if trick == "outline":
        notes.append(
            f"or {change + tricks.PILE_CHANGE['slow_mo']} in slow-mo (the GM's takes {tricks.GM_OUTLINE_TAKES})"
        )
    if trick in tricks.OPENED_BY_A_FREEZE_FRAME:
        notes.append("and needs a freeze frame")
    if trick == "flashback":
        notes.append("and failures in it earn nothing (0)")
    if trick in tricks.USES_A_GAME:
        notes.append(f"with {tricks.uses_left(state, trick)} left of {tricks.USES_A_GAME[trick]} a game")
    return f"{words().tricks[trick].name} {', '.join(notes)}."


def _dead(enquiry: Enquiry, state: State) -> str:
    if people := _people(enquiry, state):
        return " ".join(f"{one.name} is {one.status}." for one in people)
    groups = {"Dead": state.named("dead"), "Doomed": state.named("doomed"), "Alive": state.named("alive")[:20]}
    return "\n".join(f"{heading}: {series(names) or 'nobody'}." for heading, names in groups.items())


def _film(enquiry: Enquiry, state: State) -> str:
    known = {"The film is called": state.title, "It is set in": state.town, "Everybody is after": state.thing}
    return " ".join(f"{lead} {fact}." for lead, fact in known.items() if fact) or "The film has no title yet."


def _twist(enquiry: Enquiry, state: State) -> str:
    return f"The twist: {state.twist.text}" if state.twist and state.twist.text else "No twist has been revealed."


_ANSWERS: dict[str, Callable[[Enquiry, State], str | None]] = {
    "person": _person,
    "role": _role,
    "everyone": _everyone,
    "afford": _afford,
    "matchup": _matchup,
    "what_if": _what_if,
    "saving": _saving,
    "trick": _trick,
    "tricks": _trick,
    "dead": _dead,
    "twist": _twist,
    "film": _film,
    "downer": lambda _, state: f"The downer: {state.downer}" if state.downer else "There is no downer yet.",
    "antagonist": lambda _, state: f"The untouchable antagonist is {state.antagonist or 'not yet chosen'}.",
    "played": lambda _, state: f"The players are running {series(state.scene.rigged) or 'only the mains'}.",
    "pile": lambda _, state: f"The pile is {state.pile}: {state.earned} earned, and {state.spent} spent.",
    "scene": lambda _, state: f"We are in the {state.scene.time}: {banner(state).replace(' · ', ', ')}.",
}
