"""What could come next in a line that is being typed."""

from collections.abc import Iterable
from typing import NamedTuple

from assistant.language.line import Cast, Line
from assistant.language.sentences import Language
from assistant.language.slots import Name, Number
from assistant.language.template import Node
from assistant.language.walk import beginnings, walk
from rules.names import fold


class Completion(NamedTuple):
    start: int  # where in the line the text goes; it replaces all that follows
    text: str


def complete(language: Language, text: str, cast: Cast) -> list[Completion]:
    line = Line(text, cast)
    found: dict[Completion, None] = {}
    for begin in beginnings(line):
        for sentence in language.sentences:
            for path in walk(line, sentence.start, begin, language.slots):
                if path.free_words or (path.at == len(line) and text[-1:].strip()):
                    continue
                start = line.words[path.at].start if path.at < len(line) else len(text)
                typed = fold(text[start:])
                for node in path.node.follow:
                    for stem, phrase in _offers(language, node, cast, typed):
                        if fold(stem).startswith(typed) and fold(phrase) != typed:
                            found[Completion(start, phrase)] = None
    return list(found)


def _offers(language: Language, node: Node, cast: Cast, typed: str) -> Iterable[tuple[str, str]]:
    """Pairs of what may have been begun, and what it completes to."""
    if node.word:
        words = [node.word]
        while not node.is_last and len(node.follow) == 1 and node.follow[0].word:
            words.append((node := node.follow[0]).word)
        phrase = " ".join(words) + ("" if node.is_last else node.follow[0].mark)
        return [(phrase, phrase)]
    slot = language.slots.get(node.kind)
    if isinstance(slot, Name):
        ending = "'s" if slot.possessive else ""
        return [(word, name + ending) for name in cast.roster[slot.kind] for word in (name, *name.split())]
    if slot is None or (isinstance(slot, Number) and not typed):
        return ()
    return [(phrase, phrase) for phrase in slot.phrases(cast)]
