"""The consequences that somebody must choose."""

from rules.anarchy import aftermath, events, moves
from rules.anarchy.dice import Colour
from rules.anarchy.evolve import Unfolding
from rules.anarchy.refusals import Why, member, on_the_sheet, require_new_to
from rules.anarchy.state import Choice, Member, State
from rules.core import Event, Refusal, require


def colour_of(choice: Choice) -> Colour:
    return Colour.ANARCHY if choice.won else Colour.ORDER


def can_deepen(someone: Member, choice: Choice) -> list[str]:
    return [name for name, pool in someone.relationships.items() if pool.count(colour_of(choice))]


def can_convert(someone: Member, choice: Choice) -> list[str]:
    """After a win, an Order trait that was not used. After a loss, an Anarchy trait that was."""
    return [
        name
        for name, colour in someone.traits.items()
        if colour is not colour_of(choice)
        and (name in choice.traits_used) != choice.won
        and name not in someone.converted
    ]


def gain_trait(state: State, move: moves.GainTrait) -> list[Event]:
    someone, choice = _owing(state, move.who)
    require_new_to(someone, move.name)
    return [events.TraitGained(move.who, move.name, colour_of(choice)), events.ChoiceMade(move.who)]


def gain_relationship(state: State, move: moves.GainRelationship) -> list[Event]:
    someone, choice = _owing(state, move.who)
    require_new_to(someone, move.name)
    return [events.RelationshipGrew(move.who, move.name, colour_of(choice)), events.ChoiceMade(move.who)]


def deepen(state: State, move: moves.Deepen) -> list[Event]:
    someone, choice = _owing(state, move.who)
    name, allowed = on_the_sheet(someone, move.name), can_deepen(someone, choice)
    require(name in allowed, Why.CANNOT_DEEPEN, colour=colour_of(choice), names=allowed)
    return [events.RelationshipGrew(move.who, name, colour_of(choice)), events.ChoiceMade(move.who)]


def shift(state: State, move: moves.Shift) -> list[Event]:
    _, choice = _owing(state, move.who)
    return [events.Shifted(move.who, choice.attribute, 1 if choice.won else -1), events.ChoiceMade(move.who)]


def convert(state: State, move: moves.Convert) -> list[Event]:
    someone, choice = _owing(state, move.who)
    name, allowed = on_the_sheet(someone, move.name), can_convert(someone, choice)
    require(name in allowed, Why.CANNOT_CONVERT, names=allowed)
    return [events.Converted(move.who, name), events.ChoiceMade(move.who)]


def flip(state: State, move: moves.Flip) -> list[Event]:
    someone = member(state, move.who)
    pool = someone.attributes[move.attribute]
    if someone.flips_owed:
        require(pool.anarchy, Why.NO_ANARCHY_DIE, who=move.who, attribute=move.attribute)
        story = Unfolding(state)
        story.add(events.DieTurned(move.who, move.attribute, Colour.ORDER, "choice"))
        aftermath.let_the_falls_run(story)
        return story.events
    require(someone.may_flip_back, Why.NO_FLIP, name=move.who)
    require(pool.order > 1, Why.LAST_ORDER_DIE, who=move.who, attribute=move.attribute, pool=pool)
    return [events.DieTurned(move.who, move.attribute, Colour.ANARCHY, "bowing out")]


def _owing(state: State, name: str) -> tuple[Member, Choice]:
    someone = member(state, name)
    if someone.choice is None:
        raise Refusal(Why.NO_CHOICE, name=name)
    return someone, someone.choice
