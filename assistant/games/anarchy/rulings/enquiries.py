"""Short answers to questions in people's own words. prompts/anarchy/words.toml says how each topic is known."""

from collections.abc import Callable

from assistant.gamekit.commands import Enquiry
from assistant.games.anarchy.display import documents
from assistant.games.anarchy.rulings import coach, wording
from assistant.language.words import counted, keys, series, stem
from assistant.story.moments import Story
from rules.anarchy import RULES, moves, scenes
from rules.anarchy.pools import side_pool
from rules.anarchy.state import GM, Member, State

# Words that ask for a line of the sheet by another name.
_HEADINGS = {
    "connection": "trust",
    "cross": "crossing",
    "do": "job",
    "work": "job",
    "line": "limit",
    "matter": "relationship",
}


def answer(enquiry: Enquiry, story: Story[State]) -> str | None:
    return _winner(story) if enquiry.topic == "winner" else _ANSWERS[enquiry.topic](enquiry, story.state)


def _person(enquiry: Enquiry, state: State) -> str | None:
    asked = " ".join(keys(enquiry.text))
    holders = [
        one.name
        for one in state.members.values()
        if any(" ".join(keys(name)) in asked for name in (*one.traits, *one.relationships))
    ]
    lines = []
    for name in [one for one in enquiry.people if one in state.members or one in state.npcs][:2] or holders:
        npc = state.npcs.get(name)
        lines += (
            [f"{name}, {npc.kind}: {documents.scores(npc.attributes)}."]
            if npc
            else _sheet(state.members[name], enquiry)
        )
    return "\n".join(lines) or None


def _sheet(someone: Member, enquiry: Enquiry) -> list[str]:
    """The lines that were asked for, or else all of it."""
    asked = {stem(_HEADINGS.get(stem(key), key)) for key in keys(enquiry.text)}
    standing, *lines = documents.member_lines(someone)
    sizes = ", ".join(f"{attribute} {pool.size}" for attribute, pool in someone.attributes.items())
    if not {"wont", "never", "refuse", "refuses"}.isdisjoint(keys(enquiry.text)):
        asked = {"limit"}
    wanted = [line for line in lines if stem(keys(line.partition(":")[0])[-1]) in asked]
    if asked & {"body", "intellect", "wit", "dic"} and not wanted:
        return [f"{someone.name} has {sizes}. As Anarchy/Order: {standing}."]
    return [f"{someone.name}:", *(f"  {line}" for line in wanted or [sizes, standing, *lines])]


def _pools(enquiry: Enquiry, state: State) -> str | None:
    if not state.sides:
        return _person(enquiry, state) or "No conflict is open."
    if "stak" in enquiry.text.lower() and not any(side.stakes for side in state.sides.values()):
        return f'No stakes are set. Say "{next(iter(state.sides))} wants to ...".'
    lines = []
    for name, side in state.sides.items():
        pool, wanted = side_pool(state, side), side.stakes and f", and wants: {wording.wanted(side.stakes)}"
        size = f"{counted(pool.size, 'die', 'dice')} ({pool.anarchy} Anarchy, {pool.order} Order)"
        helped = f", with help from {series(list(side.helpers))}" if side.helpers else ""
        lines.append(f"{name} has {size}{helped}{wanted}.")
    return "\n".join(lines)


def _helping(enquiry: Enquiry, state: State) -> str:
    helped = [state.members[name] for name in state.sides or enquiry.people if name in state.members]
    lines = []
    for one in helped:
        able = [
            name
            for name, points in one.connections.items()
            if points and (not state.sides or RULES.allows(state, moves.Help(name, one.name)))
        ]
        offers = [f"{name} ({counted(one.connections[name], 'die', 'dice')})" for name in able]
        lines.append(f"{one.name} can be helped by {series(offers, 'or') or 'nobody'}.")
        unable = [name for name in enquiry.people if name in state.members and name not in (one.name, *able)]
        lines += [f"{series(unable)} cannot help."] if unable and state.sides else []
    return " ".join([*lines, "A helper lends as many dice as the member has trust in them."])


def _winner(story: Story[State]) -> str:
    result = next((moment.facts for moment in story.recent if "winner" in moment.facts), None)
    return (
        f"{result['winner']} won, with {result['flavour'].title()} flavour."
        if result
        else "No conflict has been settled lately."
    )


def _turn(enquiry: Enquiry, state: State) -> str:
    framer = scenes.next_framer(state)
    spare = series([one.name for one in state.active if not one.had_a_colour_scene]) or "nobody"
    return (
        f"This is scene {state.scene.number} of session {state.session}. "
        f"The next is {'the GM' if framer == GM else framer}'s to frame."
        f" A colour scene is still open to {spare}."
    )


def _cell(enquiry: Enquiry, state: State) -> str:
    members = [f"{one.name}: {'TAKEN' if one.is_out else documents.standing(one)}." for one in state.members.values()]
    return "\n".join([*members, *(f"{npc.name}, {npc.kind}." for npc in state.npcs.values())][:16]) or "Nobody yet."


_ANSWERS: dict[str, Callable[[Enquiry, State], str | None]] = {
    "person": _person,
    "pools": _pools,
    "helping": _helping,
    "adding": lambda enquiry, state: (
        "\n".join(map(str.strip, coach.what_can_be_added(state))) or _person(enquiry, state)
    ),
    "turn": _turn,
    "cell": _cell,
    "owed": lambda _, state: coach.next_step(state) if state.owed else "Nobody has a choice to make.",
    "title": lambda _, state: f"The story is called {state.title}." if state.title else "It has no title yet.",
    "goal": lambda _, state: f"The goal: {state.goal}" if state.goal else "The cell has no goal yet.",
}
