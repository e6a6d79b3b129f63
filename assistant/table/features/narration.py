"""Which moves are told, and the table's last word on how."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.gamekit.commands import Request, Suggestion
from assistant.language.questions import Question
from assistant.language.sentences import Language, Sentence, typed
from assistant.language.slots import Number
from assistant.storage.records import STORY, Told
from assistant.story.brief import Brief
from assistant.story.moments import Moment
from assistant.table.feature import Feature, Handlers
from assistant.table.referee import refusal
from assistant.table.replies import Commission, Verdict
from assistant.table.seats import Turn
from rules.core import Command, S

MOST_PITCHES = 5
_NOTHING_TO_TELL = "Nothing has happened lately that a narrator could tell."


class Another(Request):
    pass


class Pitch(Request):
    count: int = 3


class Keep(Request):
    number: int | None = None


class Tell(Request):
    text: str


class Narrating(Feature[S]):
    sentences = Language(
        {
            "narration": [
                Sentence("(another|narrate [that|it])", Another, "another", "a new narration of the latest moment"),
                Sentence("pitch {count:few}", Pitch, "pitch three", "several to choose from"),
                Sentence(
                    "keep ([number|pitch] {number:few}|that one|it)", Keep, "keep two", "make that pitch the story"
                ),
                typed(
                    "(tell it|story) : {text}", Tell, "tell it: The ladder was painted on.", "your own words instead"
                ),
            ]
        },
        {"few": Number(range(1, MOST_PITCHES + 1))},
    )

    def handlers(self) -> Handlers:
        return {Another: self._another, Pitch: self._pitch, Keep: self._keep, Tell: self._tell, Suggestion: self._idea}

    def follow(self, verdict: Verdict, command: Command, turn: Turn) -> Verdict:
        """A move that is told without being asked for, unless that has been done already."""
        if not self.is_untold(verdict.step):
            return verdict
        story = self.table.story()
        brief = self.table.game.story.brief(story)
        return replace(verdict, commission=Commission((brief,), story.now.id)) if brief and brief.unasked else verdict

    def _another(self, command: Another, turn: Turn) -> Verdict:
        self.require_a_narrator()
        moment, brief = self._latest()
        text = "Another way it went:" if STORY in moment.narrations else "How it went:"
        return Verdict("ruled", text, commission=Commission((brief,), moment.id))

    def _pitch(self, pitch: Pitch, turn: Turn) -> Verdict:
        self.require_a_narrator()
        if not 1 <= pitch.count <= MOST_PITCHES:
            return Verdict("refused", f'Ask for 1 to {MOST_PITCHES}, as in "pitch three".')
        moment, brief = self._latest()
        text = 'Say "keep" and a number for the one you like:'
        which = Question(text, tuple(map(str, range(1, pitch.count + 1))), lambda number: Keep(int(number)))
        return Verdict(
            "ruled", text, question=which, commission=Commission((brief,) * pitch.count, moment.id, "pitches")
        )

    def _keep(self, keep: Keep, turn: Turn) -> Verdict:
        pitches = self.storyteller.pitches
        if keep.number is None:
            if pitches or STORY not in self._latest()[0].narrations:
                return Verdict("refused", 'Say which pitch, as in "keep two", or "another" for a narration.')
            return Verdict("ruled", "Kept. That is the story.")
        if not 1 <= keep.number <= len(pitches):
            return Verdict("refused", f'There is no pitch {keep.number}. Say "pitch three" first.')
        self._store(pitches[keep.number - 1])
        return Verdict("ruled", f"Kept: {pitches[keep.number - 1].text}")

    def _tell(self, tell: Tell, turn: Turn) -> Verdict:
        moment = next((moment for moment, _ in self._tellable()), self.table.view().last_move)
        if not moment:
            return Verdict("refused", _NOTHING_TO_TELL)
        self._store(Told(step=moment.id, part=STORY, text=tell.text, source="player"))
        return Verdict("ruled", f'That is now the story of "{moment.said}".')

    def _idea(self, suggestion: Suggestion, turn: Turn) -> Verdict:
        self.require_a_narrator()
        story = self.table.story()
        return Verdict(
            "ruled", "How about this?", commission=Commission((suggestion.brief(story),), story.now.id, "idea")
        )

    def _latest(self) -> tuple[Moment[S], Brief]:
        for found in self._tellable():
            return found
        raise refusal(_NOTHING_TO_TELL)

    def _tellable(self) -> Iterator[tuple[Moment[S], Brief]]:
        for moment in self.table.story().recent:
            if not moment.is_fixed and (brief := self.table.game.story.brief(self.table.story(at=moment))):
                yield moment, brief

    def _store(self, told: Told) -> None:
        with self.table.store.writing() as batch:
            if not self.table.store.timeline.find(told.step):
                raise refusal("The move that it tells has been taken back.")
            batch.append(told)
