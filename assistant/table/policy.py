"""The one place that decides whether a line is obeyed, asked about, or taken for talk."""

from collections.abc import Iterable

from assistant.gamekit.commands import Request
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading


class Talk(Request):
    """A line that is no sentence."""


def choose(chain: Iterable[Interpreter], hearing: Hearing) -> Reading:
    """The highest rank wins, and among equals the interpreter that comes first."""
    readings = [reading for interpreter in chain for reading in interpreter(hearing)]
    return max(readings, key=lambda reading: reading.rank, default=Reading(Talk(), Rank.CHAT))
