"""What a settled conflict does to everyone in it, before anybody chooses anything."""

from rules.anarchy import events
from rules.anarchy.conflicts import CROSSINGS_TO_LOSE_THE_LIMIT
from rules.anarchy.dice import Colour
from rules.anarchy.evolve import Unfolding
from rules.anarchy.state import Attribute, Member, Side


def follow(story: Unfolding, settled: events.Settled) -> None:
    sides = [side for side in story.state.sides.values() if side.name in story.state.members]
    story.add(settled)
    for side in sides:
        if side.has_crossed:
            _count_the_crossing(story, side.name)
    for side in sides:
        won = side.name == settled.winner
        _reckon_with_helpers(story, side, won)
        story.add(events.ChoiceOwed(side.name, won, settled.winner, side.attribute, side.traits))
        for helper in () if won else side.helpers:
            story.add(events.ChoiceOwed(helper, won, settled.winner, side.attribute, ()))
        for name in (side.name, *side.helpers):
            _apply_flavour(story, story.state.members[name], side.attribute, settled.flavour)
    let_the_falls_run(story)


def let_the_falls_run(story: Unfolding) -> None:
    """Make every flip that leaves no choice, and take whoever that finishes, until nobody else falls."""
    while True:
        for someone in story.state.active:
            _make_forced_flips(story, someone)
        fallen = [someone.name for someone in story.state.active if not someone.anarchy_left]
        if not fallen:
            return
        story.add(*map(events.Taken, fallen))
        story.add(*(events.FlipOwed(survivor.name) for survivor in story.state.active for _ in fallen))


def _count_the_crossing(story: Unfolding, name: str) -> None:
    story.add(events.CrossingCounted(name))
    if story.state.members[name].crossings == CROSSINGS_TO_LOSE_THE_LIMIT:
        for other in story.state.members.values():
            if points := other.connections.get(name, 0):
                story.add(events.TrustChanged(other.name, name, points - 1))


def _reckon_with_helpers(story: Unfolding, side: Side, won: bool) -> None:
    for name in side.helpers:
        helper, points = story.state.members[name], story.state.members[side.name].connections.get(name, 0)
        changed = min(points + 1, helper.lowest_attribute) if won else max(points - 1, 0)
        if changed != points:
            story.add(events.TrustChanged(side.name, name, changed))
        if won and not helper.connections.get(side.name):
            story.add(events.TrustChanged(name, side.name, 1))


def _apply_flavour(story: Unfolding, someone: Member, attribute: Attribute, flavour: Colour) -> None:
    pool = someone.attributes[attribute]
    if pool.order > 1 if flavour is Colour.ANARCHY else pool.anarchy:
        story.add(events.DieTurned(someone.name, attribute, flavour, "flavour"))
    elif flavour is Colour.ORDER:
        story.add(events.FlipOwed(someone.name))


def _make_forced_flips(story: Unfolding, someone: Member) -> None:
    dice = [attribute for attribute, pool in someone.attributes.items() for _ in range(pool.anarchy)]
    if len(set(dice)) == 1 or len(dice) <= someone.flips_owed:
        forced = dice[: someone.flips_owed]
        story.add(*(events.DieTurned(someone.name, attribute, Colour.ORDER, "only choice") for attribute in forced))
