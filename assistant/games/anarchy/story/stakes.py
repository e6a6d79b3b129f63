"""What a conflict is about, in a form that a sentence can use."""

import re
from itertools import pairwise, takewhile

from assistant.language import attempts, english
from assistant.language.attempts import DETERMINERS, MOST_WORDS, PREPOSITIONS, Attempt
from assistant.language.names import name_index
from assistant.language.words import keys, listed
from rules.anarchy.state import OPPOSITION, Side, State

_A_WISH = re.compile(r"^(?:(?:i|we|she|he|they) )?(?:wants?|needs?|hopes?) ", re.IGNORECASE)
_A_SECOND_CLAUSE = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)(?<!St)[,;:.!?] | [(\u2013\u2014-]|\b(because|but|so|which)\b")
_SUBJECTS = listed("he hes i ill im it its she shes that there theres they theyre we you")
_NEVER_IN_A_THING = listed("am are can cannot cant doesnt dont has have is must never not was were will wont")
_SPEAKERS = listed("i ill im ive")


def opposed(state: State, winner: str) -> tuple[Side, Side]:
    """The member who won, or else the first who lost; and the side that they were up against."""
    winner_first = sorted(state.last_sides, key=lambda side: side.name != winner)
    ours = next((side for side in winner_first if side.name in state.members), winner_first[0])
    return ours, next(side for side in winner_first if side is not ours)


def called(side: Side) -> str:
    return "the state" if side.name == OPPOSITION else side.name


def quoted(side: Side) -> str:
    return f'"{side.stakes.rstrip(".")}"'


def aim(side: Side, state: State) -> Attempt | None:
    """From "to get away", "get away", "getting away", "the ledger" or "Omar to go free".

    Stakes that are a sentence, or more than one clause, cannot be turned without loss. They are for quoting.
    """
    text, names = _A_WISH.sub("", side.stakes.strip()), (*state.members, *state.npcs)
    words = keys(text)
    if not words or len(words) > MOST_WORDS or _A_SECOND_CLAUSE.search(text) or _SPEAKERS.intersection(words):
        return None
    lowered = text[0].lower() + text[1:]
    is_a_name = bool(name_index(names).find(words[:1]))
    first = None if is_a_name else english.verb(words[0])
    if words[0] == "to" or (english.is_ing(words[0]) and not is_a_name and _NEVER_IN_A_THING.isdisjoint(words)):
        return attempts.read(lowered, side.name, names)
    if first and first.form == "bare" and _NEVER_IN_A_THING.isdisjoint(words[1:]):
        return attempts.read(f"to {lowered}", side.name, names)
    if _is_a_thing(text):
        return attempts.read(f"to get {lowered if words[0] in DETERMINERS else text}", side.name, names)
    return None


def _is_a_thing(text: str) -> bool:
    """Only if nothing before any "to" could be the verb of a sentence."""
    words = list(takewhile(lambda word: word != "to", text.lower().split()))
    plain = ["".join(keys(word)) for word in words]
    if not plain or plain[0] in _SUBJECTS or _NEVER_IN_A_THING.intersection(plain):
        return False
    return not any(
        english.verb(word) or word.endswith(("s", "ed"))
        for before, word in pairwise(word.strip(".!") for word in words)
        if before not in DETERMINERS | PREPOSITIONS and not before.endswith(("'s", "\u2019s"))
    )
