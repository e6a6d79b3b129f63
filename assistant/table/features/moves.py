"""Making moves, correcting them, and taking them back."""

from dataclasses import replace

from assistant.gamekit.commands import Coach, Correction, Request, Status
from assistant.language.sentences import Language, Sentence
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import Command, Move, S


class Undo(Request):
    """It needs the right that the move needed."""


class Redo(Request):
    """It needs the right that the move needed."""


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
            Move: self._move,
            Correction: self.referee.correct,
            Undo: lambda undo, turn: self.referee.undo(turn),
            Redo: lambda redo, turn: self.referee.redo(turn),
        }

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A ruling or a status leaves the seat with the choice that it owes, if there is one."""
        if verdict.question or not (verdict.step or isinstance(command, Status | Coach)):
            return verdict
        return replace(verdict, question=self.table.view(turn.seat).owed_question)

    def _move(self, move: Move, turn: Turn) -> Verdict:
        owner = turn.seat.character or self._on_the_spot()
        rulings, view = self.table.game.rulings, self.table.view()
        claimed = rulings.claim(move, owner, view.state) if owner else move
        return self.referee.rule([rulings.as_intended(claimed, view.memory.scene.intent_of, view.state)], move, turn)

    def _on_the_spot(self) -> str | None:
        """Whom the assistant, as the GM, has just addressed."""
        director = self.table.game.story.director
        return director.on_the_spot(self.table.story()) if director and self.table.view().preferences.solo else None
