"""Following a line through a sentence's graph."""

import heapq
from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Any, NamedTuple

from assistant.language.line import Doubt, Fill, Line
from assistant.language.slots import Slot, is_a_slip
from assistant.language.template import Node
from assistant.language.words import FILLERS

_MOST_FILLERS = 8


class Path(NamedTuple):
    """How far a line has got through a sentence, and what it has filled in on the way."""

    node: Node
    at: int
    taken: tuple[tuple[Node, Fill], ...] = ()
    doubts: tuple[Doubt, ...] = ()
    free_words: int = 0

    @property
    def guesses(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.kind != "shared name"]

    @property
    def cost(self) -> tuple[int, int, int, int]:
        """The lowest is the plainest reading."""
        slots = sum(bool(node.kind) for node, _ in self.taken)
        return len(self.guesses), self.free_words, len(self.doubts), slots

    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for node, fill in self.taken:
            if node.field_name.startswith("+"):
                values[node.field_name[1:]] = (*values.get(node.field_name[1:], ()), fill.value)
            elif node.field_name not in ("", "_"):
                values[node.field_name] = fill.value
        return values


def beginnings(line: Line) -> list[int]:
    """Where the sentence may begin: at the first word, or after any filler."""
    found = [0]
    for at in islice(found, _MOST_FILLERS):
        if at < len(line) and line.keys[at] == "well" and line.words[at].end - line.words[at].start > len("well"):
            continue  # "we'll"
        found += {end for filler in FILLERS if (end := line.after(filler, at))}.difference(found)
    return found


def walk(line: Line, start: Node, begin: int, slots: Mapping[str, Slot], guessing: bool = False) -> Iterator[Path]:
    """The cheapest path to every place that the line can reach. Each place is visited once, so no line is slow."""
    order = count()
    waiting = [((0, 0, 0, 0), next(order), Path(start, begin))]
    seen = set()
    while waiting:
        cost, _, path = heapq.heappop(waiting)
        if (place := (path.node, path.at, cost[0])) in seen:
            continue
        seen.add(place)
        yield path
        for node in path.node.follow:
            for fill in _fills(line, path, node, slots, guessing):
                doubts = (*path.doubts, fill.doubt) if fill.doubt else path.doubts
                step = Path(node, fill.end, (*path.taken, (node, fill)), doubts, path.free_words + fill.free_words)
                heapq.heappush(waiting, (step.cost, next(order), step))


def _fills(line: Line, path: Path, node: Node, slots: Mapping[str, Slot], guessing: bool) -> Iterator[Fill]:
    at = path.at
    if node.mark:
        if at == len(line) or line.words[at].follows_a_mark:
            yield Fill(at)
    elif at == len(line):
        return
    elif node.kind:
        yield from slots[node.kind].read(line, at)
        if guessing:
            yield from (fill for fill in slots[node.kind].guess(line, at) if _is_worth_guessing(path, fill))
    elif line.keys[at] == node.key:
        yield Fill(at + 1)
    elif guessing and not path.guesses and len(node.key) > 1 and is_a_slip(line.keys[at], node.key):
        yield Fill(at + 1, doubt=Doubt("misspelt", at, at + 1, (node.word,)))


def _is_worth_guessing(path: Path, fill: Fill) -> bool:
    """A near miss has one wrong word, or two unknown names. With more wrong, the line is something else."""
    kinds = [doubt.kind for doubt in (*path.guesses, fill.doubt) if doubt]
    return len(kinds) == 1 or kinds == ["unknown name", "unknown name"]
