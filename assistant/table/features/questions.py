"""Questions about the game, which the game itself answers."""

from assistant.gamekit.commands import THE_GM, Checklist, Coach, Enquiry, Query, ShowCast, Status
from assistant.language.sentences import Language, Sentence, typed
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import Refusal, S

_ANSWERED = {"answered": True}


class Questions(Feature[S]):
    sentences = Language(
        {
            "questions": [
                Sentence("status", Status, "status", "where things stand"),
                Sentence(
                    "(what can (we|I) do|what are our options)", Coach, "what can we do", "the moves open to you now"
                ),
                typed("[show [the]] cast", ShowCast, "cast", "who there is"),
                Sentence("checklist", Checklist, "checklist", "what the setup still lacks"),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {
            Query: self._answer,
            Enquiry: lambda enquiry, turn: Verdict("ruled", self.answer_to(enquiry) or "", _ANSWERED),
        }

    def _answer(self, query: Query, turn: Turn) -> Verdict:
        view, is_private = self.table.view(turn.seat), query.right == THE_GM
        state = view.own_state if is_private else view.state
        try:
            answer = self.table.game.rulings.answer(query, state)
        except Refusal as why:
            raise self.referee.refuse(why, state) from None
        return Verdict("ruled", answer.text, answer.facts | _ANSWERED, answer.question, private=is_private)
