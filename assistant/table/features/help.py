"""Help: a page of prose for each topic, followed by the sentences that the table lists under it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process, utils

import prompts
from assistant.gamekit.commands import Request
from assistant.language.sentences import Language, Sentence, typed
from assistant.language.words import keys
from assistant.table.feature import Feature, Handlers
from assistant.table.interpreters import Hearing, Interpreter, Rank, Reading
from assistant.table.policy import Talk
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S


class Help(Request):
    topic: str = ""


@dataclass(frozen=True)
class HelpPage:
    text: str
    also: tuple[str, ...] = ()  # other names for the topic
    greeting: str = ""


def pages(game: str) -> dict[str, HelpPage]:
    return {**prompts.load(f"{game}/help", dict[str, HelpPage]), **prompts.load("help", dict[str, HelpPage])}


def greeting(game: str) -> str:
    return pages(game)["start"].greeting


class HelpPages(Feature[S]):
    sentences = Language(
        {"questions": [typed("help [[with|on] {topic:phrase}]", Help, "help undo", "one page of help")]}, {}
    )

    def handlers(self) -> Handlers:
        return {Help: self._help}

    def interpreters(self) -> Sequence[Interpreter]:
        return [self._a_cry_for_help]

    def _a_cry_for_help(self, hearing: Hearing) -> Iterator[Reading]:
        """ "Help him out" asks for no page."""
        asked = hearing.exact
        is_about_somebody = (
            isinstance(asked, Help)
            and asked.topic
            and (hearing.parts.people or len(keys(asked.topic)) > 3 or {"us", "them", "you"} & set(keys(asked.topic)))
        )
        if is_about_somebody and hearing.line.keys != ["help", "me"] and not hearing.parts.cues[1:]:
            yield Reading(Talk(), Rank.SEVERAL)

    def _help(self, asked: Help, turn: Turn) -> Verdict:
        known = pages(self.table.game.name)
        topics = "More: " + ", ".join(f"help {topic}" for topic in known if topic != "start")
        topic = _nearest(asked.topic, known, self.language) if asked.topic else "start"
        if topic is None:
            return Verdict("ruled", f'There is no help on "{asked.topic}".\n{topics}')
        parts = [known[topic].text.strip(), _listing(self.language.topics.get(topic, ()))]
        return Verdict(
            "ruled", "\n\n".join(filter(None, [*parts, topics if topic == "start" else ""])), {"answered": True}
        )


def _nearest(asked: str, known: Mapping[str, HelpPage], language: Language) -> str | None:
    examples = {sentence.example: topic for topic, sentences in language.topics.items() for sentence in sentences}
    titles = {word: topic for topic, page in known.items() for word in (topic, *page.also)}
    for choices, scorer in ((titles, fuzz.ratio), (examples, fuzz.partial_ratio)):
        found = process.extractOne(
            asked, list(choices), scorer=scorer, processor=utils.default_process, score_cutoff=80
        )
        if found:
            return choices[found[0]]
    return None


def _listing(sentences: Sequence[Sentence]) -> str:
    width = max((len(sentence.example) for sentence in sentences if len(sentence.example) < 40), default=0)
    return "\n".join(f"  {sentence.example:{width}}   {sentence.about}" for sentence in sentences)
