"""Understanding a question about the game, however it is put."""

from collections.abc import Iterator, Sequence

from assistant.gamekit.commands import Enquiry
from assistant.language import frames
from assistant.language.impression import QUESTION
from assistant.language.parts import FIRST_PERSON, Parts
from assistant.table.feature import Feature, Handlers
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.rehearsal import Rehearsal
from rules.core import S

_LONGEST_QUESTION = 30  # words
_SEEMS_ONE = 0.6  # the chance of a question, for a line that has no sign of being one
# Questions that one of the manual's sentences answers.
_SENTENCES = {
    "recap": "recap",
    "threads": "threads",
    "options": "what can we do",
    "cast": "cast",
    "status": "status",
    "odds": "odds",
    "chart": "chart",
    "rung": "what would a {} look like",
}


class Enquiries(Feature[S]):
    def handlers(self) -> Handlers:
        return {}

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._question]

    def _question(self, hearing: Hearing) -> Iterator[Reading]:
        if hearing.exact or len(hearing.line) > _LONGEST_QUESTION:
            return
        parts = hearing.parts
        wants_a_sheet = parts.names("people") and parts.keys[-1] in ("stats", "sheet", "price", "cost", "status")
        seems_one = not hearing.turn.spoken and hearing.impression.chance(QUESTION) > _SEEMS_ONE
        if not (parts.is_a_question or seems_one or wants_a_sheet or (parts.has_sign("request") and not parts.cues)):
            return
        if not parts.is_anchored and _is_about_something_else(parts):
            return
        for topic in _topics(parts):
            enquiry = self._enquiry(topic, hearing)
            if sentence := _SENTENCES.get(topic):
                yield from hearing.completed(sentence.format(enquiry.number), Rank.QUESTION)
            elif self.answer_to(enquiry):
                yield Reading(enquiry, Rank.QUESTION)

    def _enquiry(self, topic: str, hearing: Hearing) -> Enquiry:
        parts, situation = hearing.parts, Rehearsal(hearing).situation()
        people = [one.text for one in parts.names("people")]
        pronouns = [one for one in parts.people if one.is_a_pronoun and one.text not in ("me",)]
        meant = [
            frames.meanings(one, parts, situation)[0] for one in pronouns if not people or one.text in FIRST_PERSON
        ]
        if len(people) == 1 and parts.keys[-1] in ("him", "her"):  # "can Otis beat him"
            people += [name for name in situation.recent if name not in people][:1]
        number = parts.numbers[0].number if parts.numbers else 0
        return Enquiry(topic, tuple(dict.fromkeys(filter(None, [*meant, *people]))), number, hearing.turn.text)


def _topics(parts: Parts) -> list[str]:
    """What a question may be about, the likeliest first. A mere keyword counts only in a question about this game."""
    cues = [cue for cue in parts.find(parts.lexicon.questions) if cue.is_sure or parts.is_anchored]
    order = list(parts.lexicon.questions.entries)
    return list(
        dict.fromkeys(cue.text for cue in sorted(cues, key=lambda cue: (not cue.is_sure, order.index(cue.text))))
    )


def _is_about_something_else(parts: Parts) -> bool:
    return len(parts.strange) > 1 + (len(parts.keys) > 6) or parts.tokens[-1].sentence > 1
