"""A scribe's slips: a word that is one slip from a name, or from a word of the lexicon, is taken for it."""

from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.language import english
from assistant.language.lexicon import Lexicon
from assistant.language.line import Cast
from assistant.language.numbers import read_number
from assistant.language.tokens import JOINTS, Token, forms
from assistant.language.words import keys

_LONGEST_LINE = 18  # words: shorthand is short
_SHORTEST_SWAPPED = 4  # letters
_SHORTEST_CLIPPED = 6


def mended(tokens: list[Token], cast: Cast, lexicon: Lexicon) -> list[Token]:
    spellings = (spelling for kind in cast.roster for spelling in cast.index(kind).spellings)
    names = {word for spelling in spellings for word in spelling.lower().split()}
    tokens = list(_with_initials_spelt_out(tokens, cast))
    known = names | (lexicon.spellings - lexicon.glue) | lexicon.anchors
    return [
        meant
        for token in tokens
        for meant in (
            _meant(token, names, known)
            if len(tokens) <= _LONGEST_LINE and _is_unknown(token, lexicon, names)
            else [token]
        )
    ]


def _with_initials_spelt_out(tokens: list[Token], cast: Cast) -> Iterator[Token]:
    """ "O fails by 4" is Otis, if nobody else's name begins so."""
    for before, token, following in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        opens_a_clause = not before or before.clause != token.clause or before.key in JOINTS
        is_a_subject = token.is_an_initial and opens_a_clause and following and _may_follow_a_name(following)
        people = cast.roster.get("people", ()) if is_a_subject else ()
        owners = [name for name in people if any(key.startswith(token.key) for key in keys(name))]
        yield from (_as(token, key) for key in keys(owners[0])) if len(owners) == 1 else [token]


def _may_follow_a_name(token: Token) -> bool:
    return token.key.isdigit() or (token.key.endswith("s") and bool(english.verb(token.key)))


def _is_unknown(token: Token, lexicon: Lexicon, names: set[str]) -> bool:
    is_a_word = english.verb(token.key) or english.classes_of(token.key) or token.key in lexicon.glue
    is_a_word = is_a_word or token.key in lexicon.other_words
    return (
        not (is_a_word or read_number([token.key], 0))
        and token.key not in names
        and token.forms.isdisjoint(lexicon.spellings)
    )


def _meant(token: Token, names: set[str], known: set[str]) -> Iterator[Token]:
    if token.key.endswith("s") and token.key[:-1] in names:  # "ritas piss"
        yield from (_as(token, token.key[:-1]), _as(token, "s"))
        return
    for form in sorted(token.forms):
        near = process.extract(form, known, scorer=OSA.distance, score_cutoff=1, limit=None)
        slips = [word for word, _, _ in near if _is_a_typing_slip(form, word)]
        if len(slips) == 1:
            yield _as(token, slips[0])
            return
    yield token


def _as(token: Token, key: str) -> Token:
    return replace(token, key=key, forms=forms(key))


def _is_a_typing_slip(typed: str, meant: str) -> bool:
    """Letters swapped, dropped or doubled. One letter for another too often makes a different word."""
    if typed[0] != meant[0]:
        return False
    if len(typed) == len(meant):
        return len(meant) >= _SHORTEST_SWAPPED and sorted(typed) == sorted(meant)
    is_doubled = len(typed) > len(meant) >= _SHORTEST_SWAPPED and set(typed) == set(meant)
    return is_doubled or len(meant) >= _SHORTEST_CLIPPED
