"""Which number in a line is the degree of a failure, and which only counts something."""

from assistant.language import english
from assistant.language.parts import Cue, Parts, Span
from assistant.language.words import listed
from rules.collision.chart import DEGREES

_MARKS = listed("by of for degree worth plus minus x")
_UNITS = listed("point points pointer pts misfortune degree degrees mf")
_HEDGES = listed(
    """a an about around big cheeky fat full good just like little massive measly mere modest nice only roughly say
    solid straight whole whopping another er um uh erm oh"""
)
_MEASURES = listed(
    """times minutes hours days weeks years seconds inches feet miles quid pounds grand oclock pm am out percent thirty
    votes marks goals tonight tomorrow"""
)
_LABELS = listed(
    "the at till until since past to number room flat table platform chapter page scene aged than or turned"
)


def nearest(cue: Cue, parts: Parts) -> Span | None:
    """The number that goes with a word for failing."""
    if "n" in cue.bound:
        return cue.bound["n"]
    usable = [one for one in _unclaimed(parts) if _could_go_with(cue, one, parts)]
    return min(usable, key=lambda one: (not is_marked(one, parts), _distance(one, cue, parts)), default=None)


def unattached(parts: Parts) -> Span | None:
    """The one number that counts nothing, as in "Nell drops the crowbar, that's worth a three"."""
    free = [one for one in _unclaimed(parts) if one.number in DEGREES and _stands_free(one, parts)]
    return free[0] if len(free) == 1 else None


def is_marked(number: Span, parts: Parts) -> bool:
    return _word_before(number, parts) in _MARKS or _word_after(number, parts) in _UNITS


def is_a_score(number: Span, parts: Parts) -> bool:
    """ "A three" and "three points" are never the time, or somebody's age."""
    has_an_article = number.start > 0 and parts.keys[number.start - 1] in ("a", "an")
    return has_an_article or _word_after(number, parts) in _UNITS or _word_before(number, parts) in ("worth", "degree")


def counts_something(number: Span, parts: Parts) -> bool:
    """It runs on into a noun, as in "by one minor"."""
    after = _word_after(number, parts)
    return number.end in parts.strays(number, described=True) and after not in _UNITS and not after.endswith("ly")


def _unclaimed(parts: Parts) -> list[Span]:
    return [one for one in parts.numbers if not parts.is_counted(one) and parts.is_meant(one)]


def _could_go_with(cue: Cue, number: Span, parts: Parts) -> bool:
    after = _word_after(number, parts)
    follows_at_once = parts.keys[cue.end : number.start] == ["by"]
    is_a_count = english.is_plural(after) and after not in parts.lexicon.glue | _UNITS and not follows_at_once
    if (after in _MEASURES or is_a_count) and not after.startswith("fail"):
        return False
    if parts.keys[number.start - 2 : number.start] in (["he", "was"], ["she", "was"], ["i", "was"]):  # an age
        return False
    is_beside_it = number.start == cue.end or number.end == cue.start
    is_by_itself = cue.start not in parts.clause(number) and not parts.strays(number, described=True)
    is_an_article = is_a_score(number, parts) and (not after or after in parts.lexicon.glue)
    return is_marked(number, parts) or is_beside_it or is_an_article or is_by_itself or _stands_free(number, parts)


def _stands_free(number: Span, parts: Parts) -> bool:
    before, after = _word_before(number, parts), _word_after(number, parts)
    is_for_somebody = after in ("for", "from", "against", "on") and any(
        one.start == number.end + 1 for one in parts.people
    )
    counts_nothing = not after or after in _UNITS or after in parts.lexicon.asides or is_for_somebody
    is_described = (english.is_ing(after) or after == "for") and is_a_score(number, parts)
    is_a_pronoun = number.text == "one" and before not in _MARKS and after not in _UNITS
    return (counts_nothing or is_described or before == "minus") and before not in _LABELS and not is_a_pronoun


def _word_before(number: Span, parts: Parts) -> str:
    """Past any hedge, as in "by about a seven". A hedge may have commas round it."""
    before = parts.keys[max(0, number.start - 4) : number.start]
    if before[-2:] in (["the", "full"], ["the", "whole"], ["the", "big"]):
        before = before[:-2]
    return next((key for key in reversed(before) if key not in _HEDGES), "")


def _word_after(number: Span, parts: Parts) -> str:
    return parts.keys[number.end] if number.end in parts.clause(number) else ""


def _distance(number: Span, cue: Cue, parts: Parts) -> tuple[int, int]:
    clauses = abs(parts.tokens[number.start].clause - parts.tokens[cue.start].clause)
    return clauses, abs(number.start - cue.start)
