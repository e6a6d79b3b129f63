"""Phrases that between them hold every pair of words that a template can."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, product

from assistant.language.template import Node, nodes

_FEW_WORDS = 6  # the faces of a die


def covering(start: Node, sayings: Callable[[Node], list[str]]) -> Iterator[str]:
    """Whole sentences that between them take every step of the graph, with every way of saying each step."""
    said = {node: sayings(node) for node in nodes(start)} | {start: [""]}
    onward = {node: [after for after in node.follow if said[after]] for node in said if said[node]}
    backward = defaultdict(list)
    for node, afters in onward.items():
        for after in afters:
            backward[after].append(node)
    ways_in = _shortest_ways([start], onward)
    ways_out = _shortest_ways([node for node in onward if node.is_last], backward)
    turns = {node: cycle(said[node]) for node in onward}
    for node in ways_in:
        for after in filter(ways_out.__contains__, onward[node]):
            for pair in _runs(said[node]) if after is node else _pairs(said[node], said[after]):
                before, rest = ways_in[node][:-1], ways_out[after][-2::-1]
                words = [*(next(turns[n]) for n in before), *pair, *(next(turns[n]) for n in rest)]
                yield " ".join(filter(None, words))


def _pairs(firsts: Sequence[str], seconds: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Every pair, or for two long lists enough to use all of both. Vosk allows an unlisted pair at a small cost."""
    if min(len(firsts), len(seconds)) == 1:
        return product(firsts, seconds)
    return zip(firsts, cycle(seconds)) if len(firsts) > len(seconds) else zip(cycle(firsts), seconds)


def _runs(said: Sequence[str]) -> Iterator[tuple[str, str]]:
    """In a run of dice any face follows any other. Pairing a list with itself would favour doubles."""
    usual = [word for word, times in Counter(said).items() if times > 1]
    return product(usual, usual * 2) if 0 < len(usual) <= _FEW_WORDS else _pairs(said, said)


def _shortest_ways(sources: list[Node], steps: dict[Node, list[Node]]) -> dict[Node, tuple[Node, ...]]:
    ways: dict[Node, tuple[Node, ...]] = {source: (source,) for source in sources}
    waiting = deque(sources)
    while waiting:
        node = waiting.popleft()
        for after in steps[node]:
            if after not in ways:
                ways[after] = (*ways[node], after)
                waiting.append(after)
    return ways
