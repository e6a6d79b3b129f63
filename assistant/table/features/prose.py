"""What people tell: typed talk is kept as the story's prose. Overheard talk never is."""

import re
from collections.abc import Iterator

from assistant.gamekit.commands import Query, Request
from assistant.language.lexicon import lexicon
from assistant.language.line import Line
from assistant.language.parser import what_spoils
from assistant.language.parts import Parts
from assistant.language.questions import YES, Question, is_no
from assistant.language.sentences import Language, Sentence, typed
from assistant.language.words import FILLERS, keys
from assistant.storage.records import Cutting, Prose, ThreadClosed, Told
from assistant.storage.timeline import Stored
from assistant.story.brief import clipped
from assistant.table.feature import Feature, Handlers
from assistant.table.policy import Talk
from assistant.table.referee import refusal
from assistant.table.replies import Verdict
from assistant.table.seats import Answering, Turn
from rules.core import Command, S

_MOST_LISTED = 10
_MORE_THAN_A_SLIP = 3  # words
_LOOKED_BACK = 200  # steps
_NOISES = {word for filler in (*FILLERS, *YES, "lol", "haha", "thanks") for word in keys(filler)} - {"i", "it", "the"}
_A_PROTEST = re.compile(r"(no,? no|no,? (not|wait|i meant)|hang on|hold on|wait|oops|i meant)\b", re.IGNORECASE)
_SET_FREE = re.compile(
    r"\b(released|let (out|go)|bailed|on bail|sprung|escape[sd]|breaks out|broke out|discharge[sd]|walks free|is free"
    r"|(out of|leaves|left) (the )?(hospital|custody|prison|jail|cells?|nick))\b"
)


class Strike(Request):
    pass


class Cuttings(Request):
    pass


class Restore(Request):
    number: int = 1


class ProseKeeper(Feature[S]):
    sentences = Language(
        {
            "story": [
                Sentence("strike (that|it|the last line)", Strike, "strike that", "take the latest prose out"),
                typed("cuttings", Cuttings, "cuttings", "your own words that were struck, replaced or undone"),
                typed(
                    "(restore [cutting] {number}|restore (that|it)|put (that|it) back|unstrike [that])",
                    Restore,
                    "restore 1",
                    'bring one back; "put that back" is the latest',
                ),
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {Talk: self._talk, Strike: self._strike, Cuttings: self._list, Restore: self._restore}

    def leave_behind(self, line: str, instead: Command | Question, turn: Turn) -> None:
        """It is prose after all. If it is being put another way, it must tell more than a slip would."""
        if self._tells_something(line, 1 if isinstance(instead, Talk | Query) else _MORE_THAN_A_SLIP):
            self.keep(self.prose(line, turn))

    def _tells_something(self, line: str, words: int = 1) -> bool:
        """Beyond those of a move."""
        return len(Parts(line, self.table.view().cast, lexicon(self.table.game.name)).unexplained) >= words

    def _talk(self, talk: Talk, turn: Turn) -> Verdict:
        mode, text = turn.seat.mode, turn.text
        if isinstance(mode, Answering) and is_no(text):
            return (
                Verdict("talk", "Kept as story, then.", {"kept": True})
                if self._tells_something(mode.about)
                else Verdict("talk", "Never mind, then.")
            )
        if turn.spoken or is_no(text) or _NOISES.issuperset(keys(text)):
            return Verdict("talk", 'Nothing was ruled. Say "help" for the moves.')
        if text.endswith("?") and not re.search(r'[.!"\u201d] ', text):
            return Verdict("talk", 'I have no answer to that. "what can we do" and "help" may have one.')
        return self._kept(text, turn)

    def _kept(self, text: str, turn: Turn) -> Verdict:
        prose = self.prose(text, turn)
        self.keep(prose, *self._releases(prose))
        return Verdict("talk", f"Kept as story. {self._afterthought(prose)}".strip(), {"kept": True})

    def _afterthought(self, prose: Prose) -> str:
        if spoiler := what_spoils(self.language, Line(prose.text, self.table.view().cast)):
            return f'If a move was meant, "{clipped(spoiler, 60)}" is no part of one.'
        if _A_PROTEST.match(prose.text) and not self.table.view().now.is_fixed:
            return 'If the last move was wrong, say "undo", and then the move afresh.'
        return " ".join(f"{one.who} is {one.doing}." for one in prose.intents if one.who)

    def _releases(self, prose: Prose) -> Iterator[ThreadClosed]:
        memory = self.table.view().memory
        for name in prose.mentions if _SET_FREE.search(prose.text) else ():
            if held := memory.holding(name):
                yield ThreadClosed(id=held.id)

    def _strike(self, strike: Strike, turn: Turn) -> Verdict:
        entries = zip(range(_LOOKED_BACK), self.table.store.timeline.head.and_earlier(), strict=False)
        passages = (stored for _, entry in entries for stored in reversed(entry.passages))
        latest = next((stored for stored in passages if self._is_theirs(stored, turn)), None)
        if not latest:
            return Verdict("refused", 'There is no prose of yours to strike. "undo" takes back a move.')
        self._cut(Cutting(kind="strike", row=latest.row))
        return Verdict("ruled", f'Struck: "{clipped(_words(latest))}" Say "put that back" to have it again.')

    def _list(self, command: Cuttings, turn: Turn) -> Verdict:
        cuttings = [one.text for one in self.table.view().cuttings()]
        if not cuttings:
            return Verdict("ruled", "Nobody's words have been cut.", {"cuttings": []})
        listed = [f"  {number}. {text}" for number, text in enumerate(cuttings[:_MOST_LISTED], 1)]
        text = "\n".join([f'{len(cuttings)} cut, the latest first. "restore 1" brings one back.', *listed])
        return Verdict("ruled", text, {"cuttings": cuttings})

    def _restore(self, restore: Restore, turn: Turn) -> Verdict:
        cuttings = self.table.store.timeline.cuttings
        if not 1 <= restore.number <= len(cuttings):
            return Verdict("refused", 'There is no such cutting. "cuttings" lists them.')
        stored = cuttings[restore.number - 1]
        if isinstance(stored.record, Prose):
            self.referee.require(stored.record.right, turn, "bring back")
        self._cut(Cutting(kind="restore", row=stored.row))
        return Verdict("ruled", f'Back in the story: "{clipped(_words(stored))}"')

    def _is_theirs(self, stored: Stored, turn: Turn) -> bool:
        return isinstance(stored.record, Prose) and turn.seat.holds(stored.record.right, solo=False)

    def _cut(self, cutting: Cutting) -> None:
        known = self.table.store.timeline
        with self.table.store.writing() as batch:
            if self.table.store.timeline is not known:
                raise refusal("Another screen has just changed the story. Say it again.")
            batch.append(cutting)


def _words(stored: Stored) -> str:
    return stored.record.text if isinstance(stored.record, Prose | Told) else ""
