"""Which moves are told, and the table's last word on how."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.gamekit.commands import Request, Suggestion
from assistant.language.questions import Question
from assistant.language.sentences import Language, Sentence, typed
from assistant.language.slots import Choice, Number
from assistant.language.words import keys
from assistant.storage.records import STORY, Told
from assistant.story import threads
from assistant.story.brief import Brief, Steer
from assistant.story.lines import Mood
from assistant.story.moments import Moment
from assistant.table.feature import Feature, Handlers
from assistant.table.referee import refusal
from assistant.table.replies import Commission, Verdict
from assistant.table.seats import Turn
from rules.core import Command, S

MOST_PITCHES = 5
_MANNERS = {
    **dict.fromkeys(("darker", "nastier", "grimmer", "more serious"), "darker"),
    **dict.fromkeys(("sillier", "funnier", "dafter", "lighter"), "sillier"),
    **dict.fromkeys(("shorter", "snappier"), "shorter"),
}
_MOODS: dict[str | None, Mood] = {"darker": "dark", "sillier": "silly"}
_NOTHING_TO_TELL = "Nothing has happened lately that a narrator could tell."


class Another(Request):
    guest: str = ""
    manner: Literal["darker", "sillier", "shorter"] | None = None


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
                typed(
                    "(another [one]|again|do it again) [but] with {guest:phrase} in it [{manner}]",
                    Another,
                    "another, with Slab in it",
                    "bring somebody into it",
                ),
                typed("another [one] [but] with {guest:phrase}", Another, "another with a goat", "or something"),
                Sentence(
                    "[another [one]|again] [but] [make it] [a bit] {manner}",
                    Another,
                    "darker",
                    'or "sillier" or "shorter"',
                ),
                Sentence("pitch {count:few}", Pitch, "pitch three", "several to choose from"),
                Sentence(
                    "keep ([number|pitch] {number:few}|that one|it)", Keep, "keep two", "make that pitch the story"
                ),
                Sentence(
                    "(tell it|story) : {text}", Tell, "tell it: The ladder was painted on.", "your own words instead"
                ),
            ]
        },
        {"few": Number(range(1, MOST_PITCHES + 1)), "manner": Choice(_MANNERS)},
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
        moment, brief = self._latest(turn)
        told = moment.narrations.get(brief.part)
        guest = self._guest(command.guest, brief)
        steer = Steer(guest, _MOODS.get(command.manner), command.manner == "shorter", told.text if told else "")
        text = "Another way it went:" if told else "How it went:"
        return Verdict(
            "ruled", text + _way_back(told), commission=Commission((replace(brief, steer=steer),), moment.id)
        )

    def _guest(self, asked_for: str, brief: Brief) -> str:
        found = self.table.view().cast.index("cast").find(keys(asked_for))
        if found[1:]:
            raise refusal(f"Which {asked_for}? Give more of the name.")
        if found and found[0] in brief.demands.dead:
            raise refusal(f"{found[0]} is out of the story, and stays out of it.")
        return found[0] if found else asked_for

    def _pitch(self, pitch: Pitch, turn: Turn) -> Verdict:
        self.require_a_narrator()
        if not 1 <= pitch.count <= MOST_PITCHES:
            return Verdict("refused", f'Ask for 1 to {MOST_PITCHES}, as in "pitch three".')
        moment, brief = self._latest(turn)
        text = 'Say "keep" and a number for the one you like:'
        which = Question(text, tuple(map(str, range(1, pitch.count + 1))), lambda number: Keep(int(number)))
        return Verdict(
            "ruled", text, question=which, commission=Commission((brief,) * pitch.count, moment.id, "pitches")
        )

    def _keep(self, keep: Keep, turn: Turn) -> Verdict:
        pitches = self.storyteller.pitches
        if keep.number is None:
            if pitches or not self._latest(turn)[0].narrations:
                return Verdict("refused", 'Say which pitch, as in "keep two", or "another" for a narration.')
            return Verdict("ruled", "Kept. That is the story.")
        if not 1 <= keep.number <= len(pitches):
            return Verdict("refused", f'There is no pitch {keep.number}. Say "pitch three" first.')
        replaced = self._store(pitches[keep.number - 1])
        return Verdict("ruled", f"Kept: {pitches[keep.number - 1].text}{_way_back(replaced)}")

    def _tell(self, tell: Tell, turn: Turn) -> Verdict:
        """Once the move has been undone or the scene has moved on, there is no move to tell: the words are prose."""
        latest = next((moment for moment, _ in self._tellable()), self.table.view().last_move)
        moment = self._standing(turn.about) if turn.about else latest
        if not moment or (not turn.about and self._has_moved_on_from(moment)):
            self.keep(self.prose(tell.text, turn))
            return Verdict("ruled", "Kept, as part of this scene.", {"kept": True})
        told = Told(step=moment.id, part=STORY, text=tell.text, source="player")
        replaced = self._store(threads.carried_over(moment.narrations.get(STORY), told))
        return Verdict("ruled", f'That is now the story of "{moment.said}".{_way_back(replaced)}')

    def _has_moved_on_from(self, moment: Moment[S]) -> bool:
        then, now = moment.memory, self.table.view().memory
        return (then.scenes_ended, len(then.set_aside)) != (now.scenes_ended, len(now.set_aside))

    def _idea(self, suggestion: Suggestion, turn: Turn) -> Verdict:
        self.require_a_narrator()
        story = self.table.story()
        return Verdict(
            "ruled", "How about this?", commission=Commission((suggestion.brief(story),), story.now.id, "idea")
        )

    def _standing(self, step: int) -> Moment[S] | None:
        return next((moment for moment in self.table.view().moments() if moment.id == step), None)

    def _latest(self, turn: Turn) -> tuple[Moment[S], Brief]:
        for moment, brief in self._tellable():
            if turn.about in (None, moment.id):
                return moment, replace(brief, promised=None)
        raise refusal(_NOTHING_TO_TELL)

    def _tellable(self) -> Iterator[tuple[Moment[S], Brief]]:
        for moment in self.table.story().recent:
            if not moment.is_fixed and (brief := self.table.game.story.brief(self.table.story(at=moment))):
                yield moment, brief

    def _store(self, told: Told) -> Told | None:
        """Gives the narration that it replaces."""
        with self.table.store.writing() as batch:
            if not (entry := self.table.store.timeline.find(told.step)):
                raise refusal("The move that it tells has been taken back.")
            batch.append(told)
        return entry.narrations.get(told.part)


def _way_back(replaced: Told | None) -> str:
    return ' ("put that back" restores the words that it replaces.)' if replaced and replaced.source == "player" else ""
