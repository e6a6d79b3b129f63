"""The buttons of Anarchy. Each is offered only if the rules would allow its move."""

from collections.abc import Iterator

from assistant.gamekit.options import Option
from assistant.games.anarchy.rulings import coach
from assistant.language.words import counted, series
from rules.anarchy import RULES, cell, moves, rolling
from rules.anarchy.dice import Colour, Pool
from rules.anarchy.pools import attribute_pool
from rules.anarchy.refusals import Why
from rules.anarchy.state import GM, Attribute, Member, State
from rules.core import Move, Refusal

_CIRCUMSTANCES = {counted(dice, "order die", "order dice"): Pool(order=dice) for dice in range(1, 7)}


def playable(state: State) -> list[str]:
    return list(state.members)


def for_a_player(state: State, name: str) -> Iterator[Option]:
    someone = state.members[name]
    for owing in map(state.members.__getitem__, state.owed):
        if coach.chooser(owing) == name:
            yield from _owed(state, owing, group="Choose" if owing is someone else f"Pick for {owing.name}")
    if not someone.flips_owed:
        yield from (
            Option("", f"Win back {one.label}", one.sentence, one.detail) for one in coach.flips(state, someone)
        )
    for one in coach.additions(state, someone):
        helps = isinstance(one.move, moves.Help)
        group = "Help" if helps else "Add dice"
        yield Option(group, one.label, one.sentence, one.detail, personal=True, combines=not helps)
    yield from _second_anarchy_traits(state, someone)
    yield from _allowed(state, _in_a_conflict(state, someone) | _openings(state, someone) | _scenes(name))
    yield from _dice(state, name)
    yield from _blanks(state, someone)


def for_the_gm(state: State) -> Iterator[Option]:
    for name in state.owed:
        yield from _owed(state, state.members[name], group=f"Pick for {name}")
    new_session: dict[Move, Option] = {
        moves.NewSession(): Option(
            "New scene", "New session", "new session", about="Everyone has a colour scene again."
        )
    }
    yield from _allowed(state, _threats(state) | _stakes(state) | _scenes(GM) | new_session)
    yield from _dice(state, GM)


def _allowed(state: State, offers: dict[Move, Option]) -> Iterator[Option]:
    return (option for move, option in offers.items() if RULES.allows(state, move))


def _second_anarchy_traits(state: State, someone: Member) -> Iterator[Option]:
    for trait in someone.traits:
        try:
            RULES.decide(state, moves.Use(someone.name, trait))
        except Refusal as refusal:
            if refusal.why is Why.ONE_ANARCHY_TRAIT:
                yield Option("Add dice", trait, f"{someone.name} uses {trait}", barred="one Anarchy trait only")


def _owed(state: State, someone: Member, group: str) -> Iterator[Option]:
    for offer in coach.owed_offers(state, someone):
        needs_a_name = isinstance(offer.move, moves.GainTrait | moves.GainRelationship)
        label = f"Turn {offer.label}" if isinstance(offer.move, moves.Flip) else offer.label
        blank = "What is it called?" if needs_a_name else ""
        yield Option(group, label, offer.sentence, offer.detail, blank=blank, personal=True, any_time=needs_a_name)


def _in_a_conflict(state: State, someone: Member) -> dict[Move, Option]:
    name, limit = someone.name, someone.answers.get("limit", "")
    warning = f"{limit} Breaking it halves your next conflict's dice."
    conceding = f"{limit} Keeping to it gives up this conflict, and what is at stake in it."
    return {
        moves.Stakes(name, "anything"): Option(
            "", "Stakes", f"{name} wants:", blank=f"What does {name} want?", any_time=True
        ),
        moves.CrossLine(name): Option("", "Cross the line", f"{name} crosses the line", warning=warning.strip()),
        moves.BowOut(name): Option("", "Bow out", f"{name} bows out", "concede", warning=conceding.strip()),
    }


def _openings(state: State, someone: Member) -> dict[Move, Option]:
    foes: dict[str, str | Pool] = {name: name for name in (*state.npcs, *state.members)}
    foes |= _CIRCUMSTANCES
    return {
        moves.Conflict((moves.Entrant(someone.name, attribute), moves.Entrant(foe))): Option(
            f"{attribute.title()} conflict",
            f"against {label}",
            f"{someone.name} with {attribute} against {label}",
            any_time=True,
        )
        for attribute in Attribute
        for label, foe in foes.items()
    }


def _threats(state: State) -> dict[Move, Option]:
    """Conflicts that the GM opens."""
    foes: dict[str, str | Pool] = {name: name for name in state.npcs}
    return {
        moves.Conflict((moves.Entrant(someone.name, attribute), moves.Entrant(foe))): Option(
            "Open a conflict",
            f"{someone.name} with {attribute}",
            f"{someone.name} with {attribute} against {label}",
            str(attribute_pool(someone, attribute)),
            under=f"against {label}",
            any_time=True,
        )
        for label, foe in (foes | _CIRCUMSTANCES).items()
        for someone in state.active
        for attribute in Attribute
    }


def _stakes(state: State) -> dict[Move, Option]:
    return {
        moves.Stakes(name, "anything"): Option(
            "Stakes", name, f"{name} wants:", blank=f"What does {name} want?", any_time=True
        )
        for name in state.sides
    }


def _scenes(framer: str) -> dict[Move, Option]:
    return {
        moves.NextScene(): Option("New scene", "Next scene", "next scene", about="It goes to whoever's turn it is."),
        moves.Frame(framer): Option(
            "New scene",
            "Frame a scene",
            f"{framer} frames a scene",
            about="Yours, heading for a conflict.",
            asks_where=True,
        ),
        moves.Frame(framer, colour=True): Option(
            "New scene",
            "Colour scene",
            f"{framer} frames a colour scene",
            about="Yours, with no conflict in it.",
            asks_where=True,
        ),
    }


def _dice(state: State, roller: str) -> Iterator[Option]:
    for name, pool in rolling.unrolled(state).items():
        if roller in (name, GM):
            opening = f"{name} rolls" if pool.anarchy else f"{name} rolls order"
            yield Option("Real dice", name, opening, str(pool), blank=f"The faces of {pool}", any_time=True)
    if state.sides:
        silent = [side.name for side in state.sides.values() if side.name in state.members and not side.stakes]
        others = [name for name in silent if name != roller and not state.is_locked]
        doubt = f"No stakes have been written for {series(others)}. After the roll it is too late." if others else ""
        yield Option("", "Roll", "roll", "for everyone", doubt=doubt)


def _blanks(state: State, someone: Member) -> Iterator[Option]:
    blanks = {"trait": cell.blank_traits(someone), "relationship": cell.blank_relationships(someone)}
    for part, pool in blanks.items() if not (state.sides or someone.is_out) else ():
        for colour in (colour for colour in Colour if pool.count(colour)):
            yield Option(
                "Fill a blank",
                f"{colour} {part}",
                f"{someone.name} fills {colour} {part}",
                blank="What is it called?",
                any_time=True,
            )
