"""Finding the name of something new, such as a trait, among the words of a line."""

from assistant.language.parts import Cue, Parts, Span
from assistant.language.words import listed

_CALLING = listed("called named call")
_BEFORE_A_NAME = _CALLING | listed("is be with it s of up say let please i think will him her me them slot")
_LINKS = listed("of the for in to")  # as in "Nerves of Steel"
_MOST_WORDS = 4


def beside(cue: Cue, parts: Parts) -> Span | None:
    """By its capitals or its quotes, wherever it stands. Failing those, the few words that go with the cue."""
    everywhere = [*range(cue.end, len(parts.keys)), *range(cue.end)]
    start = next((at for at in everywhere if _opens_a_name(at, parts)), None)
    if start is not None:
        rest = range(start, parts.clause(Span(start, start + 1)).stop)
        end = next((at for at in rest[1:] if not _goes_on(at, rest, parts)), rest.stop)
        return Span(start, end) if end - start <= _MOST_WORDS else None
    words = cue.bound.get("called") or _to_the_end_of_a_clause(cue, parts)
    start = next((at for at in range(words.start, words.end) if parts.keys[at] not in _BEFORE_A_NAME), None)
    if start is None or words.end - start > _MOST_WORDS or parts.keys[start] in parts.lexicon.glue:
        return None
    return Span(start, next((at for at in range(start, words.end) if parts.keys[at] == "as"), words.end))


def _to_the_end_of_a_clause(cue: Cue, parts: Parts) -> Span:
    after = range(cue.end, len(parts.keys))
    start = next((at for at in after if parts.keys[at] in _CALLING), cue.end)
    first = next((at for at in after if at >= start and parts.keys[at] not in _BEFORE_A_NAME), None)
    return Span(start, start if first is None else parts.clause(Span(first, first + 1)).stop)


def _opens_a_name(at: int, parts: Parts) -> bool:
    """Not with a capital that opens a sentence, or that belongs to somebody or something known."""
    token = parts.tokens[at]
    opens_a_sentence = not at or token.sentence != parts.tokens[at - 1].sentence
    is_known = token.key in parts.lexicon.anchors or any(one.start <= at < one.end for one in parts.people)
    is_an_ending = bool(at) and token.start == parts.tokens[at - 1].start  # the "m" of "I'm"
    is_a_term = token.key in parts.lexicon.glue and not parts.lexicon.anchors.isdisjoint(
        parts.keys[at + 1 : at + 2]
    )  # "Order trait"
    return token.is_quoted or (token.is_capitalised and not (opens_a_sentence or is_known or is_an_ending or is_a_term))


def _goes_on(at: int, words: range, parts: Parts) -> bool:
    if parts.keys[at] in _LINKS and at + 1 in words:
        return _goes_on(at + 1, words, parts)
    is_a_surname = parts.tokens[at].is_capitalised and parts.keys[at - 1] not in _LINKS and parts.keys[at] != "i"
    return is_a_surname or _opens_a_name(at, parts)
