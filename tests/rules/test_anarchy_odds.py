from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from assistant.games.anarchy.rulings import answers
from assistant.games.anarchy.rulings.dice import roll
from rules.anarchy import RULES, events, moves
from rules.anarchy.dice import FACES, Pool
from rules.anarchy.odds import odds
from rules.anarchy.state import Attribute, Npc, Side, State
from rules.core import Refusal


def enumerated(state, dice):
    """Every roll, put to the rules themselves. A dead heat is rolled again, so it does not count."""
    results = [RULES.decide(state, moves.Roll(faces))[-1] for faces in product(FACES, repeat=dice)]
    settled = [result for result in results if isinstance(result, events.Settled)]
    wins = Counter(result.winner for result in settled)
    return [wins[name] / len(settled) for name in state.sides], sum(one.flavour == "order" for one in settled) / len(
        settled
    )


@pytest.mark.parametrize(
    "pools",
    [
        [Pool(2, 0), Pool(0, 1)],
        [Pool(1, 1), Pool(0, 2)],
        [Pool(2, 0), Pool(1, 2)],
        [Pool(1, 0), Pool(0, 1), Pool(2, 0)],
        [Pool(1, 0), Pool(0, 1), Pool(1, 0), Pool(0, 0)],
        [Pool(0, 0), Pool(0, 0)],
    ],
    ids=lambda pools: " ".join(map(str, pools)),
)
def test_the_odds_match_enumeration(pools):
    npcs = {str(at): Npc(str(at), "other", {Attribute.BODY: pool}) for at, pool in enumerate(pools)}
    state = State(npcs=npcs, sides={name: Side(name, Attribute.BODY) for name in npcs})
    wins, order = enumerated(state, sum(pool.size for pool in pools))
    exact = answers.chances(state)
    assert (exact.win, exact.order_flavour) == (pytest.approx(wins, abs=1e-12), pytest.approx(order, abs=1e-12))


def test_the_higher_attribute_takes_the_dead_heats():
    assert odds((Pool(1, 0), Pool(0, 1)), (1, 2)).win == pytest.approx([15 / 36, 21 / 36])


def test_big_equal_pools_share_the_odds():
    assert odds((Pool(10, 10),) * 3, (3,) * 3).win == pytest.approx([1 / 3] * 3)


def test_too_many_sides_are_refused_before_any_work():
    with pytest.raises(Refusal):
        odds((Pool(1, 0),) * 12, (1,) * 12)


def test_the_table_sees_what_one_more_order_trait_does(open_table):
    table = open_table(rules="anarchy")
    table.say("Ruth with body against Gaunt")
    foretold = table.say("odds").text.splitlines()[-1]
    table.say("Ruth uses Patience")
    facts = table.say("odds").facts
    assert f"wins {facts['win']['Ruth']:.1%}; Order flavour {facts['order_flavour']:.1%}" in foretold


def test_the_roller_is_fair():
    """Chi-squared at the 0.1 % level, on faces and on the first faces of rolls in a row, seeded as the table seeds."""
    state = replace(State(), sides={"x": Side("x", Attribute.BODY, Pool(order=10))})
    rolls = [roll(moves.Roll(), state, Random(f"1 dice {step}")).faces for step in range(7200)]
    faces = Counter(face for roll in rolls for face in roll)
    pairs = Counter((one[0], other[0]) for one, other in zip(rolls[::2], rolls[1::2], strict=True))
    assert sum((faces[face] - 12_000) ** 2 / 12_000 for face in FACES) < 20.5
    assert sum((pairs[pair] - 100) ** 2 / 100 for pair in product(FACES, FACES)) < 66.6
