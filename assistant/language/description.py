"""What may follow a move. "... stealing the car" describes it; "... would be daft" shows that it was only talk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.language.line import Fill, Line
from assistant.language.numbers import read_number
from assistant.language.slots import Slot
from assistant.language.words import FILLERS, SMALL_WORDS, listed

SPOKEN_OPENERS = listed("while whilst to with")
_TYPED_OPENERS = SPOKEN_OPENERS | listed(
    """about across after along and armed as at because before behind by down during for from he in inside into near
    of on onto outside over she the they through under up when where"""
)
_NOT_VERBS = listed("anything everything king nothing something thing being having")

# A verb of its own makes the move the subject of a remark, unless a new clause has begun.
_VERDICTS = listed("is isnt was wasnt would wouldnt could couldnt might should means sounds seems gets gives")
_NEW_CLAUSE = listed("after and as because before he if she so that they until when where which while whilst who")
_MOST_WORDS_IN_A_NAME = 3
_NEVER_IN_A_NAME = (SMALL_WORDS | {*FILLERS, "unk"}) - listed("a my of will")
_CANNOT_END_ON = listed("be being get getting not")


@dataclass(frozen=True)
class Description(Slot):
    """`never` holds words of the rules, which a description must not swallow."""

    never: frozenset[str] = frozenset()
    openers: frozenset[str] = _TYPED_OPENERS

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        in_a_clause = ":" in line.words[at].gap
        if not (in_a_clause or _opens(line, at, SPOKEN_OPENERS if line.spoken else self.openers)):
            return
        for end in range(at + 1, len(line) + 1):
            key = line.keys[end - 1]
            if key in self.never or (key in _VERDICTS and not in_a_clause):
                return
            in_a_clause = in_a_clause or key in _NEW_CLAUSE
            is_whole = end > at + 1 or key not in _TYPED_OPENERS
            if is_whole and (end == len(line) or key not in _CANNOT_END_ON):
                yield Fill(end, line.quote(at, end).rstrip(".!?"), free_words=end - at)


class Wanted(Description):
    """Words without which the move is not complete, so that a listener waits for them."""


class NewName(Wanted):
    """A name for something new, to the end of the line. Aloud it is taken down as a description is, by dictation."""

    asking = "What is it called?"

    def read(self, line: Line, at: int) -> Iterator[Fill]:
        is_a_lead_in = line.quote(at, at + 1) == "called" and at + 1 < len(line)  # and "Called Up" is a name
        name = line.quote(at + is_a_lead_in, len(line)).strip('.!?"\u201c\u201d')
        if not line.spoken:
            yield Fill(len(line), name, free_words=len(line) - at)
        elif sounds_like_a_name(line.keys[at:]):
            yield Fill(len(line), name.title(), free_words=len(line) - at)


def sounds_like_a_name(words: Sequence[str]) -> bool:
    return 0 < len(words) <= _MOST_WORDS_IN_A_NAME and _NEVER_IN_A_NAME.isdisjoint(words)


def _opens(line: Line, at: int, openers: frozenset[str]) -> bool:
    key = line.keys[at]
    rest = line.keys[at + 1 :]
    is_a_prefix = rest and (key.endswith("ly") or line.words[at + 1].gap == "-")  # "quietly leaving", "hot-wiring"
    if (verb := rest[0] if is_a_prefix else key).endswith("ing"):
        return verb not in _NOT_VERBS
    number = read_number(rest, 0)
    only_changes_the_number = rest == ["a", "half"] or bool(number and number[1] == len(rest))
    only_adds_a_name = key == "and" and line.cast.index("cast").find(rest)
    return key in openers and not (only_changes_the_number or only_adds_a_name)
