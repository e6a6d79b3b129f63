"""From a line to the command that it means, a question about it, or nothing when it is only talk."""

from collections.abc import Iterator
from typing import NamedTuple

from assistant.language import english
from assistant.language.description import Description
from assistant.language.line import Doubt, Line
from assistant.language.questions import Question
from assistant.language.sentences import Language, Sentence
from assistant.language.slots import Text
from assistant.language.template import Node
from assistant.language.walk import Path, beginnings, walk
from assistant.language.words import AFTERTHOUGHTS, PLAIN_WORDS, listed, series
from rules.core import Command

_JOINTS = ("and", "then")
_SHORTEST_LONE_SLIP = 3  # letters
_COMMON = PLAIN_WORDS | listed(
    "one none gone more other mother anther red under unto case cost past last fast cat hell held game same"
)


class Match(NamedTuple):
    sentence: Sentence
    path: Path


def understand(language: Language, line: Line) -> Command | Question | None:
    return exact(language, line) or near_miss(language, line)


def exact(language: Language, line: Line) -> Command | Question | None:
    """A whole sentence. It may still need a question, such as which of two people a name means."""
    whole = _plainest([match for match in _matches(language, line, guessing=False) if _is_whole(line, match.path)])
    if not whole:
        return None
    sentence, path = whole
    if path.doubts:
        return _ask_about(line, path.doubts[0])
    return _ask_for_one_at_a_time(language, line, path) or sentence.build(**path.values())


def near_miss(language: Language, line: Line) -> Question | None:
    """A sentence with a slip in it, or without its end. Speech gets no such benefit of the doubt."""
    if line.spoken:
        return None
    guessed = [match for match in _matches(language, line, guessing=True) if _is_near_miss(line, match.path)]
    if near := _plainest([match for match in guessed if match.path.guesses]):
        return _ask_about(line, near.path.guesses[0])
    begun = [match for match in _matches(language, line, guessing=False) if _is_unfinished(line, match.path)]
    unfinished = _plainest(begun)
    return _ask_for_the_rest(language, line, unfinished) if unfinished else None


def what_spoils(language: Language, line: Line) -> str | None:
    """For talk that begins as a sentence of several words, the words that turn it into talk."""
    ends = [path.at for path in sentences_within(language, line) if len(path.taken) > 2 and path.at < len(line)]
    return line.quote(max(ends), len(line)) if ends else None


def sentences_within(language: Language, line: Line) -> list[Path]:
    """Every whole sentence that the line begins with, leaving out those that take words on trust."""
    return [path for _, path in _matches(language, line, guessing=False) if path.node.is_last and not path.free_words]


def lead_ups_to_text(language: Language, line: Line) -> list[Path]:
    """Every beginning of the line that free text may follow, as it does "cut to"."""

    def takes_text(node: Node) -> bool:
        return any(
            takes_text(one) if one.mark else isinstance(language.slots.get(one.kind), Text) for one in node.follow
        )

    paths = (path for _, path in _matches(language, line, guessing=False))
    return [path for path in paths if path.node.word and len(path.taken) > 1 and takes_text(path.node)]


def is_under_way(language: Language, line: Line) -> bool:
    """Whether the line breaks off in the middle of a sentence."""
    paths = [path for _, path in _matches(language, line, guessing=False) if path.at == len(line)]
    return any(len(path.taken) > 1 and not path.free_words and not path.node.is_last for path in paths)


def _matches(language: Language, line: Line, guessing: bool) -> Iterator[Match]:
    for begin in beginnings(line):
        for sentence in language.sentences if guessing else _could_begin(language, line, begin):
            if (sentence.spoken or not line.spoken) and (sentence.takes_filler or not begin):
                for path in walk(line, sentence.start, begin, language.slots, guessing):
                    yield Match(sentence, path)


def _could_begin(language: Language, line: Line, at: int) -> list[Sentence]:
    """Most sentences fail at their first word, and need no walk to show it."""
    if at == len(line):
        return []
    here = {
        line.keys[at],
        *(f"{{{kind}}}" for kind in language.opening_kinds if any(language.slots[kind].read(line, at))),
    }
    return [sentence for sentence in language.sentences if not here.isdisjoint(sentence.openings)]


def _plainest(matches: list[Match]) -> Match | None:
    def cost(match: Match) -> tuple[int, ...]:
        guesses, *rest = match.path.cost
        strangers = [doubt.end - doubt.start for doubt in match.path.guesses if not doubt.options]
        return guesses, sum(strangers), -match.path.at, *rest

    return min(matches, key=cost, default=None)


def _is_whole(line: Line, path: Path) -> bool:
    return path.node.is_last and all(key in AFTERTHOUGHTS for key in line.keys[path.at :])


def _is_near_miss(line: Line, path: Path) -> bool:
    """Not if the slip is itself a word, or if all that is left of the sentence is words taken on trust."""
    if not _is_whole(line, path):
        return False
    slips = [line.keys[doubt.start] for doubt in path.guesses if doubt.kind == "misspelt"]
    others = [fill for node, fill in path.taken if not fill.doubt and not fill.free_words and not node.mark]
    is_a_word = any(english.verb(slip) or english.classes_of(slip) or slip in _COMMON for slip in slips)
    if PLAIN_WORDS.intersection(slips):  # "we'll have Sheila" saves nobody
        return False
    if slips and not others:
        return not is_a_word and len(slips[0]) >= _SHORTEST_LONE_SLIP and (not path.free_words or ":" in line.text)
    has_a_stranger = any(doubt.kind == "unknown name" and not doubt.options for doubt in path.guesses)
    if (has_a_stranger or is_a_word) and path.free_words and len(others) < 2:
        return False
    return any(_is_telling(node.key) for node, _ in path.taken)


def _is_unfinished(line: Line, path: Path) -> bool:
    names = (fill for _, fill in path.taken if fill.free_words)
    is_prose = any(
        line.keys[fill.end - fill.free_words] in ("him", "her", "them", "it") for fill in names
    )  # "runs him over"
    is_telling = any(_is_telling(node.key) for node, _ in path.taken)
    return path.at == len(line) and bool(path.node.follow) and is_telling and not (path.doubts or is_prose)


def _is_telling(key: str) -> bool:
    return len(key) > 2 and key not in PLAIN_WORDS


def _ask_for_one_at_a_time(language: Language, line: Line, path: Path) -> Question | None:
    """A description must not swallow a second move, as in "fail by three and end scene"."""
    described = (fill for node, fill in path.taken if isinstance(language.slots.get(node.kind), Description))
    joints = [
        at for fill in described for at in range(fill.end - fill.free_words, fill.end - 1) if line.keys[at] in _JOINTS
    ]
    for at in joints[:3]:
        rest = Line(line.quote(at + 1, len(line)), line.cast, line.spoken)
        if any(_is_whole(rest, match.path) and match.sentence.spoken for match in _matches(language, rest, False)):
            return Question(f'One move at a time: first "{line.quote(0, at)}", and then "{rest.text}".')
    return None


def _ask_about(line: Line, doubt: Doubt) -> Question:
    def resolve(answer: str) -> str:
        return line.replaced(doubt.start, doubt.end, answer)

    typed, options = line.quote(doubt.start, doubt.end).rstrip(".!?"), series(doubt.options, "or")
    match doubt.kind:
        case "shared name":
            text = f"Which {typed}: {options}?"
        case "misspelt" if len(doubt.options) == 1:
            text = f'Did you mean "{resolve(options)}"?'
        case "misspelt":
            text = f"Did you mean {options}?"
        case "not a number":
            text = f'"{typed}" is not a whole number. How many?'
        case "no number":
            text = f'How many? "{resolve("...")}"'
        case _ if options:
            text = f'I don\'t know "{typed}" here. Did you mean {options}?'
        case _:
            text = f'I don\'t know "{typed}" here. Give another name, or see who there is with "cast".'
    return Question(text, doubt.options, resolve, is_open=not line.spoken)


def _ask_for_the_rest(language: Language, line: Line, match: Match) -> Question:
    example = f'For example: "{match.sentence.example}".'
    node, stem = match.path.node, line.text.rstrip(" .!?,:")
    if node.follow[0].mark and not match.path.free_words:
        node = node.follow[0]
    elif node.follow[0].word and not match.path.free_words:
        node, stem = node.follow[0], f"{stem} {node.follow[0].word}"
    if blank := next((following for following in node.follow if following.kind and following.is_last), None):
        slot = language.slots[blank.kind]
        return Question(
            f"{slot.asking} {example}",
            resolve=lambda answer: f"{stem}{node.mark} {answer}",
            is_open=True,
            wants_prose=isinstance(slot, Text) and bool(node.mark),
        )
    return Question(f"That sentence needs more. {example}")
