"""The exact odds of a conflict, with every tie-break and reroll.

Comparing dice from the highest down is the same as comparing how many sixes each side has, then how many fives, and so
on. So only the set of sides that are still tied needs following, never the rolls themselves.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import accumulate, combinations
from math import comb, prod
from typing import NamedTuple

from rules.anarchy.dice import Pool
from rules.anarchy.refusals import Why
from rules.core import require

Tied = tuple[int, ...]  # sides, by their place in the conflict
Chances = dict[int, float]

_HEAT = -1  # in place of a winner
_MOST_WORK = 600_000


class Odds(NamedTuple):
    win: list[float]
    order_flavour: float


def odds(pools: Sequence[Pool], ratings: Sequence[int]) -> Odds:
    sizes = [pool.size for pool in pools]
    require(3 ** len(pools) * max(sizes) ** 2 <= _MOST_WORK, Why.ODDS_TOO_BIG)
    everyone = tuple(range(len(pools)))
    tie_break = _TieBreak(sizes, ratings)
    outcomes: Chances = dict.fromkeys((*everyone, _HEAT), 0.0)
    order_in_a_heat = 0.0
    for successes, tied, chance in _leaders(everyone, sizes, 1 / 2):
        results = tie_break.among(tied, successes)
        for outcome, share in results.items():
            outcomes[outcome] += chance * share
        if _HEAT in results:
            leads = [_lead(pool, successes, is_exact=side in tied) for side, pool in enumerate(pools)]
            order_in_a_heat += results[_HEAT] * _order_flavour(leads)
    decisive = 1 - outcomes[_HEAT]
    order = _order_flavour([_lead(pool, pool.size + 1, is_exact=False) for pool in pools])
    return Odds([outcomes[side] / decisive for side in everyone], (order - order_in_a_heat) / decisive)


class _TieBreak:
    def __init__(self, sizes: Sequence[int], ratings: Sequence[int]) -> None:
        self._sizes, self._ratings = sizes, ratings
        self._from_face = cache(self._compare)

    def among(self, tied: Tied, successes: int) -> Chances:
        return self._from_face(tied, successes, 6, 0)

    def _compare(self, tied: Tied, successes: int, face: int, counted: int) -> Chances:
        """Who wins, given that these sides match on their `counted` dice above this face."""
        if len(tied) == 1:
            return {tied[0]: 1.0}
        if face == 0:
            best = [side for side in tied if self._ratings[side] == max(self._ratings[other] for other in tied)]
            return {_HEAT if best[1:] and counted else best[0]: 1.0}
        left = [successes - counted if face > 3 else size - counted for size in self._sizes]
        results: Chances = {}
        for count, leaders, chance in _leaders(tied, left, 1 / (face - 3 if face > 3 else face)):
            # Below the fours the number of successes no longer matters, and forgetting it lets results be shared.
            for outcome, share in self._from_face(
                leaders, successes if face > 4 else 0, face - 1, counted + count
            ).items():
                results[outcome] = results.get(outcome, 0.0) + chance * share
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
    leads: Chances = {}
    for anarchy, one in enumerate(_binomial(pool.anarchy, 1 / 2)):
        for order, other in enumerate(_binomial(pool.order, 1 / 2)):
            if anarchy + order == successes if is_exact else anarchy + order < successes:
                leads[anarchy - order] = leads.get(anarchy - order, 0.0) + one * other
    return leads


def _order_flavour(leads: Sequence[Chances]) -> float:
    return sum(chance for lead, chance in reduce(_add, leads).items() if lead <= 0)


def _add(ones: Chances, others: Chances) -> Chances:
    sums: Chances = {}
    for one, chance in ones.items():
        for other, other_chance in others.items():
            sums[one + other] = sums.get(one + other, 0.0) + chance * other_chance
    return sums
