"""What can be said in prep."""

from functools import partial

from assistant.gamekit.commands import THE_GM, Request
from assistant.gamekit.preparing import Proposal, Revision
from assistant.language.sentences import Language, typed
from assistant.storage.records import Json
from assistant.table.policy import Talk


class Prep(Request):
    right = THE_GM
    on: bool = True


class DoItAll(Request):
    right = THE_GM


class PrepSheet(Request):
    right = THE_GM


class InPrep(Request):
    right = THE_GM


class Agree(InPrep):
    def as_said(self) -> Json:
        return {"move": "accept"}


class Pick(InPrep):
    number: int


class Again(InPrep):
    steer: str = ""


class Amend(InPrep):
    pass


class Skip(InPrep):
    pass


class NoteIt(InPrep):
    pass


class GoBack(InPrep):
    pass


class Revise(InPrep):
    change: Revision | Proposal

    def as_said(self) -> Json:
        return {"move": self.tag}


class Explain(InPrep):
    answer: str

    def as_said(self) -> Json:
        return {"move": self.tag}


class Hesitate(Talk):
    pass


class Chat(Talk):
    """The GM's own answer to the question, or else talk for the LLM."""


SENTENCES = Language(
    {
        "prep": [
            typed("(prep|propose)", Prep, "prep", "be led through whatever the setup lacks"),
            typed(
                "(stop (prep|prepping)|play|done)",
                partial(Prep, on=False),
                "stop prep",
                "no more proposals",
                takes_filler=False,
            ),
            typed(
                "[just|you] (do (it all|everything|the rest)|fill in the rest|finish it [off]) [for me]",
                DoItAll,
                "do it all for me",
                "fill in and accept the rest",
            ),
            typed("[show [me] [the]] prep sheet", PrepSheet, "prep sheet", "the GM's one page, secrets and all"),
        ]
    },
    {},
)
