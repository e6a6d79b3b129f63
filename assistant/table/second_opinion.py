"""Holding the moves that a line's parts spell against the impression that its words give.

The two go wrong in different ways: the parts are better at who and how much, and the impression at what is meant.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from assistant.language.frames import Found
from assistant.language.hunches import Hunches
from assistant.language.impression import TALK, Impression, Marks, marks_of
from assistant.table.rehearsal import Rehearsal
from rules.core import Command, Move

# The support that a move needs to be considered at all, by how it was found.
_PLAINLY_SAID, _GUESSED, _ONE_OF_SEVERAL, _BESIDE_ANOTHER = 0.02, 0.08, 0.15, 0.5
_CLEARLY_LIKELIER = 0.3  # by which a hunch must lead, to replace what the parts spelt
_SHORT = 10  # words
_MOST_LIKE_TALK = 0.3  # for a hunch about a line that has nothing of this game's in it


@dataclass(frozen=True)
class Candidate:
    found: Found
    command: Command
    is_legal: bool

    @property
    def marks(self) -> Marks:
        return marks_of([self.command])

    @property
    def owner(self) -> str | None:
        return getattr(self.command, "who", None)

    def is_done_to(self, name: str) -> bool:
        return name != self.owner and name in self.found.sentence


@dataclass(frozen=True)
class SecondOpinion:
    rehearsal: Rehearsal
    impression: Impression
    spelt: list[Candidate]

    @property
    def is_wanted(self) -> bool:
        """Not of a kind of move that was never fitted, nor of a short line whose every word is accounted for."""
        hearing, spelt = self.rehearsal.hearing, self.spelt
        if not all(self.impression.knows(move.command.tag) for move in spelt):
            return False
        if not spelt:
            return not hearing.near_miss or bool(hearing.parts.strange)
        is_plain = all(move.found.is_sure and move.is_legal for move in spelt) and not self.leaves_out_a_name(spelt)
        return not (is_plain and (self._is_a_name_and_own_words or (self.is_short and not hearing.parts.unexplained)))

    @property
    def _is_a_name_and_own_words(self) -> bool:
        """As "Ruth wants to ..." is, which the table itself asks for."""
        parts, (cue, *others) = self.rehearsal.hearing.parts, self.spelt[0].found.spans
        is_named = any((name.start, name.end) == (0, cue.start) for name in parts.names("people"))
        takes_the_rest = any(span.start < cue.end < span.end == len(parts.keys) for span in others)
        return is_named and takes_the_rest and parts.tokens[-1].stretch == 0

    @property
    def is_short(self) -> bool:
        return len(self.rehearsal.hearing.line) <= _SHORT

    @property
    def is_plainly_said(self) -> bool:
        return all(move in self.spelt and move.found.is_sure for move in self.moves)

    @cached_property
    def moves(self) -> list[Candidate]:
        """Those that the line most likely holds, in its order."""
        kept = [self._corrected(move) for move in self.spelt if self._is_borne_out(move)]
        added = self._further(kept) if kept else _supported(self.hunches, self.impression, _GUESSED)
        return sorted([*kept, *added], key=lambda move: move.found.spans[0].start) if added else kept

    @cached_property
    def hunches(self) -> list[Candidate]:
        parts = self.rehearsal.hearing.parts
        is_likely_talk = not self.is_short or self.impression.chance(TALK) > _MOST_LIKE_TALK
        return [] if is_likely_talk and not parts.is_anchored else self._hunches(self.impression, [])

    def leaves_out_a_name(self, moves: Iterable[Candidate]) -> bool:
        parts, said = self.rehearsal.hearing.parts, " ".join(move.found.sentence for move in moves)
        return any(name.text not in said for name in (*parts.names("people"), *parts.names("assets")))

    def impression_beside(self, moves: Iterable[Candidate]) -> Impression:
        """Of the clauses that they leave."""
        return self.impression.within(set(range(len(self.rehearsal.hearing.parts.keys))) - self._clauses(moves))

    def _clauses(self, moves: Iterable[Candidate]) -> set[int]:
        parts = self.rehearsal.hearing.parts
        return {at for move in moves for span in move.found.spans for at in parts.clause(span)}

    def _further(self, moves: list[Candidate]) -> list[Candidate]:
        """In the clauses that these leave, or else by the whole line."""
        rest = self.impression_beside(moves)
        in_the_rest = [one for one in _supported(self._hunches(rest, moves), rest, _BESIDE_ANOTHER) if self._has(one)]
        unspelt = [one for one in self.hunches if not alike(one, moves) and not _is_within(one, moves)]
        further = in_the_rest or _supported(unspelt, self.impression, _BESIDE_ANOTHER)
        if not all(isinstance(one.command, Move) for one in (*moves, *further)):
            return []  # an undo or a question is never one of several
        return [one for one in further if not any(_repeats(one, move) for move in moves)]

    def _has(self, move: Candidate) -> bool:
        """The whole line has some air of this move, as one of several."""
        return self.impression.chance(move.command.tag) > _ONE_OF_SEVERAL

    def _is_borne_out(self, move: Candidate) -> bool:
        kind = frozenset([move.command.tag])
        if len(self.spelt) == 1:
            return self.impression.support(kind) > (_PLAINLY_SAID if move.found.is_sure else _GUESSED)
        by_its_clauses = self.impression.within(self._clauses([move])).support(kind)
        return self._has(move) or (move.is_legal and by_its_clauses > _BESIDE_ANOTHER)

    def _corrected(self, move: Candidate) -> Candidate:
        """By a hunch of its kind that has likelier choices, or an owner, or is legal."""
        hunch = next(iter(alike(move, self.hunches)), None)
        if not hunch or len(alike(move, self.spelt)) > 1:
            return move
        is_likelier = self.impression.fit(hunch.marks) > self.impression.fit(move.marks) + _CLEARLY_LIKELIER
        names_the_owner = hunch.found.is_sure and hunch.marks == move.marks and hunch.owner and not move.owner
        return hunch if is_likelier or names_the_owner or not move.is_legal else move

    def _hunches(self, impression: Impression, after: list[Candidate]) -> list[Candidate]:
        hearing, situation = self.rehearsal.hearing, self.rehearsal.situation()
        situation.earlier.extend(move.found.sentence for move in after)
        found = list(Hunches(hearing.view.game.name, hearing.parts, impression, situation))
        return candidates([*(move.found for move in after), *found], self.rehearsal)[len(after) :]


def candidates(found: list[Found], rehearsal: Rehearsal) -> list[Candidate]:
    played = rehearsal.played([one.sentence for one in found])
    return [Candidate(one, command, is_legal) for one, (command, is_legal, _) in zip(found, played, strict=False)]


def alike(move: Candidate, others: list[Candidate]) -> list[Candidate]:
    return [other for other in others if other.command.tag == move.command.tag]


def _supported(hunches: list[Candidate], impression: Impression, bar: float) -> list[Candidate]:
    return [one for one in hunches if impression.support(one.marks) > bar]


def _is_within(hunch: Candidate, moves: list[Candidate]) -> bool:
    """As "certain death" is within "escapes certain death"."""
    return any(span.overlaps(hunch.found.spans[0]) for move in moves for span in move.found.spans)


def _repeats(hunch: Candidate, move: Candidate) -> bool:
    """A second move of one kind needs somebody of its own."""
    return hunch.command.tag == move.command.tag and (not hunch.found.is_sure or hunch.owner == move.owner)
