"""Marking what a listener did against what was said."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from assistant.language.sentences import as_said
from assistant.storage.records import Json
from assistant.table.service import Table
from rules.core import Command

TOO_LATE_S = 3.0
WONDERS = re.compile(
    r"(?i)(okay |so )?(what|how|who|where|why|can|could|shall|should|is|does|do|have|explain)\b(?! a )"
)
ANSWER: Json = {"move": "an answer"}


class Decision(NamedTuple):
    at: float
    said: str
    command: Json | None  # None for a question
    thinking_s: float = 0.0  # spent on the chunk of sound that decided it
    amends: bool = False
    is_an_answer: bool = False


class Move(NamedTuple):
    start: float
    end: float
    said: str
    command: Json | None
    voice: str

    def is_answered_by(self, decision: Decision) -> bool:
        return self.start < decision.at < self.end + TOO_LATE_S

    def is_met_by(self, decision: Decision) -> bool:
        return decision.is_an_answer if self.command is ANSWER else _same(decision.command, self.command)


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
        shares = [self._share(of_questions) for of_questions in (False, True)]
        return [*shares, *map(str, (self.asked, self.wrong, self.false, self.needless)), *spans]

    def _share(self, of_questions: bool) -> str:
        right, said = (sum((one.command is ANSWER) == of_questions for one in of) for of in (self.right, self.moves))
        return f"{right / said:.1%} of {said}" if said else "-"


def labels_of(recording: Path) -> list[Json]:
    return list(map(json.loads, recording.with_suffix(".jsonl").read_text().splitlines()))


def meaning_of(label: Json, table: Table[Any]) -> Command | None:
    """A move is heard right when it means what its label would mean typed."""
    meaning = table.understand(label["means"][0]) if label["means"] else None
    return meaning if isinstance(meaning, Command) else None


def labelled_moves(recording: Path, table: Table[Any]) -> list[Move]:
    """A question to the table is one too, which any answer gets right."""
    return [
        Move(x["start"], x["end"], x["said"], as_said(meant) if (meant := meaning_of(x, table)) else ANSWER, x["voice"])
        for x in labels_of(recording)
        if x["means"] or x["asks"]
    ]


def wonderings(recording: Path) -> list[Move]:
    asking = (x for x in labels_of(recording) if WONDERS.match(x["said"]))
    return [Move(x["start"], x["end"], x["said"], ANSWER, x["voice"]) for x in asking]


def standing(decisions: Iterable[Decision]) -> list[Decision]:
    """An amendment takes the place of the ruling before it, and keeps that one's time if the move is the same."""
    kept: list[Decision] = []
    for decision in decisions:
        first = next((one for one in reversed(kept) if one.command), None) if decision.amends else None
        if first:
            kept.remove(first)
        kept.append(first if first and _same(first.command, decision.command) else decision)
    return kept


def mark(moves: Sequence[Move], decisions: Sequence[Decision], wonderings: Sequence[Move] = ()) -> Marks:
    """Talk that wonders may fairly get an answer."""
    marks, missed = Marks(moves), []
    left = [decision for decision in standing(decisions) if not _is_off_the_chart(decision.command)]
    for move in moves:
        if hit := next((d for d in left if move.is_answered_by(d) and move.is_met_by(d)), None):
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
    left = [one for one in left if not (one.is_an_answer and any(talk.is_answered_by(one) for talk in wonderings))]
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
