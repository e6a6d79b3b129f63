"""Where the commas would go in a line that has none, as speech and quick typing have none."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from assistant.language import english
from assistant.language.attempts import PREPOSITIONS
from assistant.language.numbers import read_number
from assistant.language.tokens import JOINTS, Token
from assistant.language.words import listed

_SUBJECTS = listed("i we he she they")
_POINTERS = listed("that it there let")  # subjects only in "that's", "it was" and the like
_AFTER_A_POINTER = listed("s is was will would should")
# After one of these, what follows belongs to it: "I don't think she fails".
_LEADS_ON = JOINTS | listed(
    """after am are as before believe bet can could did do does doubt guess had has have hope how if is know like may
    maybe mean might or perhaps reckon said say says shall should since suppose sure than that think thinks thought
    till time unless until was way were what when where whether which who why will wish would"""
)
_SHORTEST_CLAUSE = 2  # words


def in_clauses(tokens: list[Token], names: Mapping[int, int], asides: Collection[str]) -> list[Token]:
    """A clause begins where a second subject does. `names` has where each name ends, by where it starts."""
    keys = [token.key for token in tokens]
    parted, breaks, length = [], 0, 0
    for at, token in enumerate(tokens):
        if at and token.clause != tokens[at - 1].clause:
            length = 0
        elif length >= _SHORTEST_CLAUSE and keys[at - 1] not in _LEADS_ON and _is_a_subject(keys, at, names):
            breaks, length = breaks + 1, 0
        length += token.key not in asides
        parted.append(replace(token, clause=token.clause + breaks))
    return parted


def _is_a_subject(keys: list[str], at: int, names: Mapping[int, int]) -> bool:
    after = "".join(keys[names.get(at, at + 1) :][:1])
    if at in names:
        before, verb = english.verb(keys[at - 1]), english.guess(after)
        is_an_object = keys[at - 1] in PREPOSITIONS or (before and before.form != "bare")
        return bool(verb and verb.form == "s") and not is_an_object
    if keys[at] in ("call", "make") and after in ("it", "that"):
        return any(read_number([key], 0) for key in keys[at + 2 : at + 4])
    return keys[at] in _SUBJECTS or (keys[at] in _POINTERS and after in _AFTER_A_POINTER)
