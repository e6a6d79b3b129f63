"""Answers to questions in prep."""

import re
from collections.abc import Sequence

import prompts
from assistant.gamekit.game import Game
from assistant.gamekit.preparing import Desk
from assistant.language.names import name_index
from assistant.language.words import PLAIN_WORDS, keys, listed, stem
from assistant.table.features.prep import offers
from rules.core import S

_PRONOUNS = listed("he she him her his hes shes")
_OF_THE_MIND = re.compile(r"^(what|how) (much )?does .* (know|think|feel|suspect|believe)\b")  # which no sheet holds
_A_MEANING = re.compile(r"what(?:s| is| are| does| do)?(?: an?| the)? (\w+?)s?(?: means?| is| for| do)?(?: again)?$")
_MOST_TO_DO = 8  # topics that are listed


def answer(game: Game[S], desk: Desk[S], text: str) -> str | None:
    """From the glossary, or from whichever lines of the prep sheet the question is about."""
    state, words = offers.pending(game, desk.offer, desk.state), keys(text)
    sections = {heading: lines for heading, lines in game.prep.gm_sheet(state).sections.items() if any(lines)}
    asked_about = {stem(word) for word in words if word not in PLAIN_WORDS} | _parts_meant(words)
    parts = [line for heading in sections if asked_about & _labels(heading) for line in sections[heading]]
    labelled = [line for lines in sections.values() for line in lines if asked_about & _labels(line.partition(":")[0])]
    glossary = prompts.data("prep")["glossary"] | prompts.data(f"{game.name}/prep_talk")["glossary"]
    term = _A_MEANING.search(" ".join(words))
    meaning = term and (glossary.get(term[1]) or glossary.get(f"{term[1]}s"))
    if meaning and not ("the" in words and (parts or labelled)):
        return str(meaning)
    if people := _people_asked_about(game, desk, state, text):
        introduced = [desk.offer.intro.rpartition("? ")[2]] if desk.offer and people[0] in desk.offer.intro else []
        lines = _lines_about(people, sections)
        to_the_point = [
            line for line in lines if asked_about & _labels(line.removeprefix(f"{people[0]}: ").partition(":")[0])
        ]
        if not to_the_point and not people[1:] and _OF_THE_MIND.search(" ".join(words)):
            return None
        return "\n".join(to_the_point or [*introduced, *lines])
    if "to do" in asked_about:
        return _still_to_do(list(game.prep.agenda(desk)))
    return "\n".join(parts or labelled) or ("We have not got to that yet." if _parts_meant(words) else None)


def _parts_meant(words: Sequence[str]) -> set[str]:
    """The parts of the sheet that a question is about, though it does not name them."""
    parts = prompts.data("prep")["questions"]
    return {stem(part) if " " not in part else part for part, cue in parts.items() if re.search(cue, " ".join(words))}


def _still_to_do(topics: list[str]) -> str:
    more = f", and {len(topics) - _MOST_TO_DO} more" if topics[_MOST_TO_DO:] else ""
    shortcut = ' "do it all for me" does the rest.' if topics else ""
    return f"Still to do: {', '.join(topics[:_MOST_TO_DO]) or 'nothing'}{more}.{shortcut}"


def _labels(heading: str) -> set[str]:
    words = keys(heading.partition("(")[0])
    return (
        {stem(word) for word in words if word not in PLAIN_WORDS}
        if words[:1] in (("the",), ("where",)) or not words[1:]
        else set()
    )


def _people_asked_about(game: Game[S], desk: Desk[S], state: S, text: str) -> list[str]:
    said = f" {' '.join(keys(text))} "
    pointed = [name for words, name in game.prep.pointers(state).items() if f" {' '.join(keys(words))} " in said]
    in_focus = offers.in_focus(game, desk, state) if _PRONOUNS & set(keys(text)) else None
    return name_index(game.language.roster(state)["cast"]).mentioned(text) or pointed or [*filter(None, [in_focus])]


def _lines_about(people: list[str], sections: dict[str, Sequence[str]]) -> list[str]:
    """Those that name them all, or else each one's own."""
    lines = [
        f"{people[0]}: {line}" if heading.startswith(people[0]) else line
        for heading in sections
        for line in sections[heading]
    ]
    shared = [line for line in lines if people[1:] and all(name in line for name in people)]
    return shared or [line for line in lines if line.startswith(tuple(people))]
