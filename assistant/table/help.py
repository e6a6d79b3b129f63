"""Help: a page of prose for each topic, followed by the sentences that the table lists under it."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process, utils

import prompts
from assistant.language.sentences import Language, Sentence


def pages(game: str) -> dict[str, dict[str, str]]:
    return {**prompts.data(f"{game}/help"), **prompts.data("help")}


def greeting(game: str) -> str:
    return pages(game)["start"]["greeting"]


def help_page(game: str, language: Language, asked: str) -> str:
    known = pages(game)
    topics = "More: " + ", ".join(f"help {topic}" for topic in known if topic != "start")
    topic = _nearest(asked, known, language) if asked else "start"
    if topic is None:
        return f'There is no help on "{asked}".\n{topics}'
    parts = [known[topic]["text"].strip(), _listing(language.topics.get(topic, ()))]
    return "\n\n".join(filter(None, [*parts, topics if topic == "start" else ""]))


def _nearest(asked: str, known: dict[str, dict[str, str]], language: Language) -> str | None:
    topics = {sentence.example: topic for topic, sentences in language.topics.items() for sentence in sentences}
    titles = {word: topic for topic, page in known.items() for word in (topic, *page.get("also", ()))}
    for choices, scorer in ((titles, fuzz.ratio), (topics, fuzz.partial_ratio)):
        if found := process.extractOne(
            asked, list(choices), scorer=scorer, processor=utils.default_process, score_cutoff=80
        ):
            return choices[found[0]]
    return None


def _listing(sentences: Sequence[Sentence]) -> str:
    width = max((len(sentence.example) for sentence in sentences if len(sentence.example) < 40), default=0)
    return "\n".join(f"  {sentence.example:{width}}   {sentence.about}" for sentence in sentences)
