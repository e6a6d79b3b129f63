"""The words by which a move or a question is known, however it is put. They are data: see prompts/words.toml."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import prompts
from assistant.language.template import Node, compile_template, nodes
from assistant.language.words import listed


@dataclass(frozen=True)
class Entry:
    """Something that a line can hold: a move, a part of one, a question, or a sign that it is not meant."""

    sure: tuple[str, ...] = ()
    likely: tuple[str, ...] = ()  # these are asked about
    sentence: str = ""  # of the manual's, with blanks, if the entry is a whole move
    otherwise: str = ""  # the sentence that the same words mean when the rules do not allow the first
    described: bool = False  # words may follow it, as in "montage of the digging"
    slack: int = 0  # other words that its clause may hold
    jargon: bool = False  # its sure words belong to the game, and are worth a question in a clause of any length
    everyday: bool = False  # a story may use the same words
    is_a_hint: bool = False  # it is no cue by itself, and takes no words from one
    is_an_order: bool = False  # to the table, so that no character in the story can do it
    opens_a_scene: bool = False  # its place may follow a colon
    absorbs: tuple[str, ...] = ()  # entries that add nothing in the same line
    counts: bool = False  # its number is of something else than the move, as in "two piss"
    answer: str = ""  # to a question about the rules


@dataclass(frozen=True)
class _File:
    phrases: dict[str, str] = field(default_factory=dict)  # <name> in a pattern
    glue: str = ""
    asides: str = ""
    anchors: str = ""
    signs: dict[str, Entry] = field(default_factory=dict)
    parts: dict[str, Entry] = field(default_factory=dict)
    moves: dict[str, Entry] = field(default_factory=dict)
    questions: dict[str, Entry] = field(default_factory=dict)


class Pattern(NamedTuple):
    name: str
    start: Node
    is_sure: bool


class Patterns:
    """Compiled, and found by the word or the slot that they begin with."""

    def __init__(self, entries: dict[str, Entry], phrases: dict[str, str]) -> None:
        self.entries = entries
        self.every = [
            Pattern(name, compile_template(_expanded(pattern, phrases)), is_sure)
            for name, entry in entries.items()
            for is_sure, patterns in ((True, entry.sure), (False, entry.likely))
            for pattern in patterns
        ]
        self.by_opening: dict[str, list[Pattern]] = defaultdict(list)
        for pattern in self.every:
            for opening in {"," if node.mark else node.key or f"{{{node.kind}}}" for node in pattern.start.follow}:
                self.by_opening[opening].append(pattern)

    def words(self) -> Iterator[str]:
        return (node.key for pattern in self.every for node in nodes(pattern.start) if node.key)


@dataclass(frozen=True)
class Lexicon:
    signs: Patterns  # of supposing, denying and taking back
    cues: Patterns  # moves, and their parts
    questions: Patterns
    glue: frozenset[str]  # words that say nothing of the story
    asides: frozenset[str]  # glue that may stand between a cue and the edge of its clause
    anchors: frozenset[str]  # words that belong to this game
    spellings: frozenset[str]  # every word of the cues, for mending slips
    other_words: frozenset[str]  # of the signs and the questions


@cache
def lexicon(game: str) -> Lexicon:
    shared, own = prompts.load("words", _File), prompts.load(f"{game}/words", _File)
    phrases = shared.phrases | own.phrases
    cues = Patterns(own.parts | shared.parts | own.moves | shared.moves, phrases)
    signs, questions = Patterns(shared.signs, phrases), Patterns(own.questions | shared.questions, phrases)
    glue = listed(f"{shared.glue} {shared.asides} {own.glue}")
    return Lexicon(
        signs,
        cues,
        questions,
        glue,
        listed(shared.asides),
        listed(own.anchors),
        frozenset(cues.words()),
        frozenset({*signs.words(), *questions.words()}),
    )


def _expanded(pattern: str, phrases: dict[str, str]) -> str:
    return re.sub(r"<(\w+)>", lambda name: f"({_expanded(phrases[name[1]], phrases)})", pattern)
