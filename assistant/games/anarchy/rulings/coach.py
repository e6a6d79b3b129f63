"""What is owed next, and what may be done. Every offer is put to the rules first."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.language.questions import Question
from assistant.language.words import series
from rules.anarchy import RULES, choices, moves, rolling, scenes
from rules.anarchy.dice import Colour
from rules.anarchy.pools import side_pool
from rules.anarchy.state import GM, Attribute, Member, State
from rules.core import Move


class Offer(NamedTuple):
    label: str
    move: Move
    sentence: str
    detail: str = ""


def next_step(state: State) -> str:
    if question := owed_question(state):
        return question.text
    if state.sides:
        waiting = series(list(rolling.unrolled(state)))
        return f'Still to roll: {waiting}. Read the dice out, or say "roll".' if state.is_locked else ""
    if state.farewells:
        return f'The next scene is {state.farewells[0]}\'s farewell. Say "next scene".'
    if state.over:
        return "The cell is gone, and the game is over."
    framer = scenes.next_framer(state)
    return f"The next scene is {'the GM' if framer == GM else framer}'s."


def owed_question(state: State, character: str | None = None) -> Question | None:
    """For a character's player, only a choice that is theirs to make."""
    owing = [state.members[name] for name in state.owed]
    someone = next((one for one in owing if character in (None, chooser(one))), None)
    if not someone:
        return None
    offers = {offer.label: offer for offer in owed_offers(state, someone)}
    listed = (f"  {number}. {offer.label} ({offer.detail})" for number, offer in enumerate(offers.values(), 1))
    return Question("\n".join([_asking(state, someone), *listed]), tuple(offers), lambda label: offers[label].move)


def chooser(someone: Member) -> str:
    """Who makes the choice that this member owes next."""
    is_a_setback = someone.choice and not someone.choice.won and not someone.flips_owed
    return someone.choice.winner if someone.choice and is_a_setback else someone.name


def owed_offers(state: State, someone: Member) -> Iterator[Offer]:
    """A turned die comes first, since it can end in a fall that cancels the rest."""
    name, choice = someone.name, someone.choice
    if someone.flips_owed or not choice:
        yield from flips(state, someone)
        return
    colour = choices.colour_of(choice).title()
    yield Offer("new trait", moves.GainTrait(name), f"{name} gains trait", colour)
    yield Offer("new relationship", moves.GainRelationship(name), f"{name} gains relationship", f"one {colour} die")
    for other in choices.can_deepen(someone, choice):
        yield Offer(f"deepen {other}", moves.Deepen(name, other), f"{name} deepens {other}", f"one more {colour} die")
    change = f"one die {'more' if choice.won else 'less'} next time"
    yield Offer(f"shift {choice.attribute}", moves.Shift(name), f"{name} shifts attribute", change)
    for trait in choices.can_convert(someone, choice):
        yield Offer(f"convert {trait}", moves.Convert(name, trait), f"{name} converts {trait}", f"{colour} next time")


def flips(state: State, someone: Member) -> Iterator[Offer]:
    for attribute in Attribute:
        if RULES.allows(state, move := moves.Flip(someone.name, attribute)):
            yield Offer(
                attribute.value, move, f"{someone.name} flips {attribute}", f"now {someone.attributes[attribute]}"
            )


def additions(state: State, someone: Member) -> Iterator[Offer]:
    """What a member could still put into the open conflict."""
    name = someone.name
    candidates: list[tuple[str, Move, str, str]] = [
        *(
            (asset, moves.Use(name, asset), f"{name} uses {asset}", name)
            for asset in (*someone.traits, *someone.relationships)
        ),
        ("the Secret", moves.ProtectSecret(name), f"{name} protects their secret", name),
        *((f"help {side}", moves.Help(name, side), f"{name} helps {side}", side) for side in state.sides),
    ]
    for label, move, sentence, side in candidates:
        if RULES.allows(state, move):
            after = RULES.play(state, move)
            added = side_pool(after, after.sides[side]) - side_pool(state, state.sides[side])
            dice = [f"+{added.count(colour)} {colour.title()}" for colour in Colour if added.count(colour)]
            yield Offer(label, move, sentence, ", ".join(dice) or "no dice")


def what_can_be_added(state: State) -> list[str]:
    offers = {
        someone.name: [f"{one.label} ({one.detail})" for one in additions(state, someone)] for someone in state.active
    }
    return [f"  {name}: {', '.join(listed)}" for name, listed in offers.items() if listed]


def _asking(state: State, someone: Member) -> str:
    if someone.flips_owed or not someone.choice:
        return f"{someone.name} must turn an Anarchy die to Order. In which pool?"
    if someone.choice.won:
        return f"{someone.name} won, and takes one:"
    winner = someone.choice.winner
    return f"{winner if winner in state.members else 'The GM'} picks one for {someone.name}:"
