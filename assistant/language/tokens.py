"""A line as people really put it: its words with contractions undone, cut into sentences and clauses."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import prompts
from assistant.language import english
from assistant.language.words import listed, split
from rules.names import fold

_CONTRACTION = re.compile("(.+?)(n['\u2019]t|['\u2019](?:s|ll|re|m|ve|d))", re.IGNORECASE)
_ENDINGS = {"nt": "not", "s": "s", "ll": "will", "re": "are", "m": "am", "ve": "have", "d": "would"}
_LETTERS_AND_DIGITS = re.compile(r"([a-z]+)(\d+)|(\d+)([a-z]{2,}|x|p)")
JOINTS = listed("and but so then because while cos cause")
_SIGNS = {"+": "plus", "&": "and", "*": "asterisk", "=": "is"}
_BE = listed("am is are was were s been being")


@dataclass(frozen=True)
class Token:
    key: str
    forms: frozenset[str]  # the key, and the bare verb or singular noun that it may be
    start: int
    end: int
    sentence: int
    clause: int
    stretch: int  # the clause as it was punctuated, before any was guessed
    is_quoted: bool
    is_capitalised: bool

    @property
    def is_an_initial(self) -> bool:
        return self.is_capitalised and self.end - self.start == 1 and self.key not in ("i", "a")


def tokenise(text: str) -> list[Token]:
    tokens: list[Token] = []
    sentence = clause = 0
    is_quoted = False
    for word in split(text):
        is_quoted ^= bool(len(re.findall('["\u201c\u201d]', word.gap)) % 2)
        spelling = text[word.start : word.end]
        follows_an_initial = bool(tokens) and tokens[-1].is_an_initial and word.gap == ". " and spelling.islower()
        ends_a_sentence = bool(re.search(r"[.!?;]", word.gap)) and bool(tokens) and not follows_an_initial
        sentence += ends_a_sentence
        sign = "and" if word.gap == " + " and word.key != "1" else _SIGNS.get(word.gap.strip(" ,("))
        keys = (*filter(None, [sign]), *_keys(spelling, word.key))
        clause += ends_a_sentence or bool(re.search(r"[,:()\u2013\u2014\u2026]| -|->", word.gap)) or keys[0] in JOINTS
        is_with = word.key == "w" and text[word.end : word.end + 1] == "/"
        for key in ("with",) if is_with else keys:
            place = word.start, word.end, sentence, clause, clause
            tokens.append(Token(key, forms(key), *place, is_quoted, spelling[0].isupper()))
    return tokens


@lru_cache(maxsize=4096)
def forms(key: str) -> frozenset[str]:
    verb = english.guess(key)
    bare = (
        {verb.bare, verb.bare.removesuffix("e")} if verb and not english.verb(key) else {verb.bare} if verb else set()
    )
    return frozenset({key, english.singular(key), *bare, *(["be"] if key in _BE else [])})


def _keys(spelling: str, key: str) -> tuple[str, ...]:
    if key in _shorthand() and not (len(spelling) == 1 and spelling.isupper()):  # "N" may be Nell
        return tuple(_shorthand()[key].split())
    if contraction := _CONTRACTION.fullmatch(spelling):
        return fold(contraction[1]), _ENDINGS[fold(contraction[2])]
    if re.fullmatch(r"-\d+", key):
        return "minus", key[1:]
    together = _LETTERS_AND_DIGITS.fullmatch(key)
    return tuple(_shorthand().get(part, part) for part in together.groups() if part) if together else (key,)


@cache
def _shorthand() -> dict[str, str]:
    return prompts.load("shorthand", dict[str, str])
