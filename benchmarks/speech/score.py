"""Marking what a listener did against what was said."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from assistant.language.sentences import as_said
from assistant.storage.records import Json
from assistant.table.service import Table
from rules.core import Command

TOO_LATE_S = 3.0


class Decision(NamedTuple):
    at: float
    said: str
    command: Json | None  # None for a question
    thinking_s: float = 0.0  # spent on the chunk of sound that decided it


class Move(NamedTuple):
    start: float
    end: float
    said: str
    command: Json | None
    voice: str

    def is_answered_by(self, decision: Decision) -> bool:
        return self.start < decision.at < self.end + TOO_LATE_S


@dataclass
class Marks:
    moves: Sequence[Move]
    right: list[Move] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)  # the delays, with the time spent computing
    wrong: int = 0
    false: int = 0
    asked: int = 0  # about a move
    needless: int = 0  # about talk
    faults: list[str] = field(default_factory=list)

    def cells(self) -> list[str]:
        spans = ["{:.2f} / {:.2f}".format(*np.percentile(s, [50, 95])) if s else "-" for s in (self.delays, self.waits)]
        return [
            self._share(""),
            *map(str, (self.asked, self.wrong, self.false, self.needless)),
            *spans,
            self._share("piper:"),
        ]

    def _share(self, engine: str) -> str:
        right, said = (sum(move.voice.startswith(engine) for move in moves) for moves in (self.right, self.moves))
        return f"{right / said:.1%} of {said}" if said else "-"


def typed_meaning(table: Table[Any], text: str) -> Json | None:
    meaning = table.understand(text)
    return as_said(meaning) if isinstance(meaning, Command) else None


def labelled_moves(recording: Path, table: Table[Any]) -> list[Move]:
    """A move is heard right when it means what its script would mean typed."""
    labels = map(json.loads, recording.with_suffix(".jsonl").read_text().splitlines())
    return [
        Move(x["start"], x["end"], x["said"], typed_meaning(table, x["said"]), x["voice"])
        for x in labels
        if x["command"]
    ]


def mark(moves: Sequence[Move], decisions: Sequence[Decision]) -> Marks:
    marks, missed = Marks(moves), []
    left = [decision for decision in decisions if not _is_off_the_chart(decision.command)]
    for move in moves:
        if hit := next((d for d in left if move.is_answered_by(d) and _same(d.command, move.command)), None):
            left.remove(hit)
            marks.right.append(move)
            marks.delays.append(max(0, hit.at - move.end))
            marks.waits.append(marks.delays[-1] + hit.thinking_s)
        else:
            missed.append(move)
    for move in missed:
        if instead := next(filter(move.is_answered_by, left), None):
            left.remove(instead)
            marks.wrong += bool(instead.command)
            marks.asked += not instead.command
        marks.faults.append(
            f"{move.start:6.1f} s  {move.voice} {move.said!r} gave {_told(instead) if instead else 'nothing'}"
        )
    marks.false = sum(bool(decision.command) for decision in left)
    marks.needless = len(left) - marks.false
    marks.faults += [f"{decision.at:6.1f} s  talk gave {_told(decision)}" for decision in left]
    return marks


def _same(heard: Json | None, meant: Json | None) -> bool:
    """The words of a description or of the stakes are the narrator's business, and do not count."""
    prose = {"doing": "", "text": ""}
    return heard is not None and meant is not None and heard | prose == meant | prose


def _is_off_the_chart(command: Json | None) -> bool:
    """Such a failure is refused in every state of the game, so it does no harm."""
    return command is not None and not 1 <= command.get("degree", 1) <= 20


def _told(decision: Decision) -> str:
    return f"{'THE MOVE' if decision.command else 'a question about'} {decision.said!r}"
