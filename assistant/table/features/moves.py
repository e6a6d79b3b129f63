"""Making moves, correcting them, and taking them back."""

from dataclasses import replace

from assistant.gamekit.commands import Coach, Correction, Request, Status
from assistant.language.sentences import Language, Sentence, as_said
from assistant.storage.records import Json
from assistant.table.feature import Feature, Handlers
from assistant.table.referee import Declined
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from assistant.table.view import View
from rules.core import Command, Move, S


class Undo(Request):
    """It needs the right that the move needed."""


class Redo(Request):
    """It needs the right that the move needed."""


class Several(Request):
    """Moves in people's own words, which are one step, with whatever else the line told. Each needs its own right."""

    moves: tuple[Move, ...]
    prose: str = ""

    def as_said(self) -> Json:
        return (
            as_said(self.moves[0])
            if len(self.moves) == 1
            else {"move": self.tag, "moves": list(map(as_said, self.moves))}
        )


class Moves(Feature[S]):
    sentences = Language(
        {
            "undo": [
                Sentence("[no] (undo [that]|scratch that)", Undo, "undo", "take back the last move"),
                Sentence("redo [that]", Redo, "redo", "bring it back"),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            Move: lambda move, turn: self._make(Several((move,)), turn),
            Several: self._make,
            Correction: self.referee.correct,
            Undo: lambda undo, turn: self.referee.undo(turn),
            Redo: lambda redo, turn: self.referee.redo(turn),
        }

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A ruling or a status leaves the seat with the choice that it owes, if there is one."""
        if verdict.question or not (verdict.step or isinstance(command, Status | Coach)):
            return verdict
        return replace(verdict, question=self.table.view(turn.seat).owed_question)

    def _make(self, several: Several, turn: Turn) -> Verdict:
        rulings, view = self.table.game.rulings, self.table.view(before=turn.amends)
        owner = turn.seat.character or self._on_the_spot(view)
        claimed = [rulings.claim(move, owner, view.state) if owner else move for move in several.moves]
        meant = [rulings.as_intended(move, view.memory.scene.intent_of, view.state) for move in claimed]
        told = [self.prose(several.prose, turn, leads=True)] if several.prose else []
        try:
            return self.referee.rule(meant, several, turn, passages=told)
        except Declined as declined:
            if "handover" in declined.verdict.facts and not turn.spoken:
                self.keep(self.prose(turn.text, turn))  # the story needs to say who started it
            raise

    def _on_the_spot(self, view: View[S]) -> str | None:
        """Whom the assistant, as the GM, has just addressed."""
        director = self.table.game.story.director
        return director.on_the_spot(view.story(self.table.rng)) if director and view.preferences.solo else None
