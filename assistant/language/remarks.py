"""Telling a remark about a move from the move. "That was a great montage" calls for none."""

from assistant.language import english
from assistant.language.parts import Parts, Span
from assistant.language.tokens import JOINTS
from assistant.language.words import listed

_ARTICLES = listed("the that this a")
_PRAISE = listed("good nice lovely great brilliant beautiful excellent cracking terrible rubbish best worst")
_OF_LONG_AGO = listed("was were had did")


def is_no_move(cue: Span, parts: Parts) -> bool:
    is_an_order = parts.lexicon.cues.entries[cue.text].is_an_order
    return is_only_talked_about(cue, parts) or (is_an_order and _is_a_deed_in_the_story(cue, parts))


def is_only_talked_about(cue: Span, parts: Parts) -> bool:
    tests = (
        _is_the_subject,
        _is_praised,
        _describes_something_else,
        _is_one_of_many,
        _is_one_of_a_choice,
        _is_looked_back_on,
    )
    return any(test(cue, parts) for test in tests)


def _is_a_deed_in_the_story(cue: Span, parts: Parts) -> bool:
    """ "Nell takes it back" and "I undo the rope" take no move back."""
    verb, after = english.guess(parts.keys[cue.start]), parts.keys[cue.end : cue.end + 1]
    is_told = verb and verb.form in ("s", "past") and verb.bare != "do"
    has_an_object = after in (["the"], ["my"]) and cue.end + 1 in parts.strays(cue)
    return bool(is_told or has_an_object)


def _is_the_subject(cue: Span, parts: Parts) -> bool:
    """ "The montage was fun", "a flashback gives us two"."""
    before, after = _words_before(cue, parts), parts.tokens[cue.end : parts.clause(cue).stop]
    verb = english.guess(after[0].key) if after else None
    has_a_verb = (verb and verb.form == "s") or any("be" in one.forms or english.is_past(one.key) for one in after)
    is_a_gerund = english.is_ing(parts.keys[cue.end - 1]) and bool(
        verb and verb.form == "s"
    )  # "Rita succeeding is dull"
    return is_a_gerund or (len(before) == 1 and before[0] in _ARTICLES and bool(has_a_verb))


def _is_praised(cue: Span, parts: Parts) -> bool:
    """ "Nice flashback"."""
    before = _words_before(cue, parts)
    return len(before) == 1 and before[0] in _PRAISE


def _describes_something_else(cue: Span, parts: Parts) -> bool:
    """ "The dog is black and white", "it's all black and white", "she eats in slow motion"."""
    before = _words_before(cue, parts)
    has_another_subject = any(at < cue.start for at in parts.strays(cue))
    is_a_manner = before[-1:] == ["in"] and len(before) == 3 and before[0] in ("he", "she", "they")
    follows_be = bool(before) and "be" in parts.tokens[cue.start - 1].forms
    return (has_another_subject and follows_be) or before[-2:] in (["s", "all"], ["is", "all"]) or is_a_manner


def _is_one_of_many(cue: Span, parts: Parts) -> bool:
    """ "It gives me flashbacks", but not "Nell montages"."""
    is_plural = cue.end - cue.start == 1 and english.is_plural(parts.keys[cue.start])
    return is_plural and _words_before(cue, parts)[-1:] in (["me"], ["us"], ["you"], ["of"], ["the"], ["no"])


def _is_one_of_a_choice(cue: Span, parts: Parts) -> bool:
    """ "Flashback or montage"."""
    ors = {at for one in parts.every_cue if one != cue for at in (one.start - 1, one.start - 2, one.end)}
    return any(at in ors and parts.keys[at : at + 1] == ["or"] for at in (cue.start - 1, cue.start - 2, cue.end))


def _is_looked_back_on(cue: Span, parts: Parts) -> bool:
    """ "That was a good flashback", "we had a montage once"."""
    before = _words_before(cue, parts)
    return any(
        key in _OF_LONG_AGO and not _ARTICLES.isdisjoint(before[at + 1 : at + 2]) for at, key in enumerate(before)
    )


def _words_before(cue: Span, parts: Parts) -> list[str]:
    return [key for key in parts.keys[parts.clause(cue).start : cue.start] if key not in parts.lexicon.asides | JOINTS]
