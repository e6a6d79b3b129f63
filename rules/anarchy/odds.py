"""The exact odds of a conflict, with every tie-break and reroll.

Comparing dice from the highest down is the same as comparing how many sixes each side has, then how many fives, and so
on. So only the set of sides that are still tied needs following, never the rolls themselves.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import accumulate, combinations
from math import comb, prod
from typing import NamedTuple

from rules.anarchy.dice import Pool
from rules.anarchy.refusals import Why
from rules.core import require

Tied = tuple[int, ...]  # sides, by their place in the conflict
Chances = dict[int, float]

_MOST_WORK = 400_000  # a second or so


class Odds(NamedTuple):
    win: list[float]
    order_flavour: float


@lru_cache(maxsize=64)
def odds(pools: tuple[Pool, ...], ratings: tuple[int, ...]) -> Odds:
    sizes = tuple(pool.size for pool in pools)
    require(len(pools) * 3 ** len(pools) * (max(sizes) + 2) ** 2 <= _MOST_WORK, Why.ODDS_TOO_BIG)
    wins, order_in_a_heat = [0.0] * len(pools), 0.0
    for successes, tied, chance in _leaders(tuple(range(len(pools))), sizes, 1 / 2):
        heat = 0.0
        for level, share in _level_on_every_die(tied, sizes, successes):
            best = [side for side in level if ratings[side] == max(ratings[other] for other in level)]
            if best[1:] and sizes[best[0]]:
                heat += share
            else:
                wins[best[0]] += chance * share
        if heat:
            leads = [_lead(pool, successes, is_exact=side in tied) for side, pool in enumerate(pools)]
            order_in_a_heat += heat * _order_flavour(leads)
    decisive = sum(wins)  # a dead heat is rolled again, so only the other rolls count
    order = _order_flavour([_lead(pool, pool.size + 1, is_exact=False) for pool in pools])
    return Odds([win / decisive for win in wins], (order - order_in_a_heat) / decisive)


def _level_on_every_die(tied: Tied, sizes: Sequence[int], successes: int) -> Iterator[tuple[Tied, float]]:
    """Who is still in front once the successes, and then the misses, have been compared."""
    for level, chance in _still_level(tied, (successes,) * len(sizes), faces=3).items():
        for still, share in _still_level(level, tuple(size - successes for size in sizes), faces=3).items():
            yield still, chance * share


@lru_cache(maxsize=20_000)
def _still_level(tied: Tied, dice: tuple[int, ...], faces: int) -> dict[Tied, float]:
    """Who is in front after each side's dice, which show any of so many faces, are compared from the highest down."""
    if len(tied) == 1 or not faces:
        return {tied: 1.0}
    results: dict[Tied, float] = defaultdict(float)
    for count, leaders, chance in _leaders(tied, dice, 1 / faces):
        for level, share in _still_level(leaders, tuple(left - count for left in dice), faces - 1).items():
            results[level] += chance * share
    return results


def _leaders(sides: Tied, dice: Sequence[int], chance: float) -> Iterator[tuple[int, Tied, float]]:
    """Each highest count of hits, each set of sides that could share it, and how likely that is."""
    exactly = {side: _binomial(dice[side], chance) for side in sides}
    under = {side: [0.0, *accumulate(exactly[side])] for side in sides}
    for count in range(max(dice[side] for side in sides) + 1):
        able = [side for side in sides if count <= dice[side] and exactly[side][count]]
        for size in range(1, len(able) + 1):
            for leaders in combinations(able, size):
                if likelihood := prod(
                    exactly[side][count] if side in leaders else under[side][min(count, dice[side] + 1)]
                    for side in sides
                ):
                    yield count, leaders, likelihood


@cache
def _binomial(dice: int, chance: float) -> list[float]:
    return [comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]


def _lead(pool: Pool, successes: int, is_exact: bool) -> Chances:
    """How far Anarchy leads Order in a pool's successes, among rolls with exactly that many, or else with fewer."""
    leads: Chances = defaultdict(float)
    for anarchy, one in enumerate(_binomial(pool.anarchy, 1 / 2)):
        for order, other in enumerate(_binomial(pool.order, 1 / 2)):
            if anarchy + order == successes if is_exact else anarchy + order < successes:
                leads[anarchy - order] += one * other
    return leads


def _order_flavour(leads: Sequence[Chances]) -> float:
    return sum(chance for lead, chance in reduce(_add, leads).items() if lead <= 0)


def _add(ones: Chances, others: Chances) -> Chances:
    sums: Chances = defaultdict(float)
    for one, chance in ones.items():
        for other, other_chance in others.items():
            sums[one + other] += chance * other_chance
    return sums
