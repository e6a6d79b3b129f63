"""Sentences that hold a run of numbers, such as dice read aloud. People say them a piece at a time."""

from assistant.language.line import Line
from assistant.language.sentences import Language
from assistant.language.slots import Number
from assistant.language.template import Node, nodes
from assistant.language.walk import beginnings, walk

_FEWEST_STEPS = 2  # a name alone begins too many things


class Lists:
    def __init__(self, language: Language) -> None:
        self._slots = language.slots
        spoken = (sentence.start for sentence in language.sentences if sentence.spoken)
        self._starts = [start for start in spoken if any(map(self._is_a_repeated_number, nodes(start)))]
        self._nodes = {node for start in self._starts for node in nodes(start)}

    def __contains__(self, node: Node) -> bool:
        return node in self._nodes

    def is_under_way(self, line: Line) -> bool:
        """Whether the line is such a sentence, or the first part of one."""
        paths = (
            path for start in self._starts for at in beginnings(line) for path in walk(line, start, at, self._slots)
        )
        return any(path.at == len(line) and len(path.taken) >= _FEWEST_STEPS for path in paths)

    def _is_a_repeated_number(self, node: Node) -> bool:
        return isinstance(self._slots.get(node.kind), Number) and node in nodes(node)
