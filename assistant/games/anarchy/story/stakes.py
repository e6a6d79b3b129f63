"""What a conflict is about, in a form that a sentence can use."""

import re

from assistant.language import attempts, english
from assistant.language.attempts import DETERMINERS, Attempt
from assistant.language.words import keys
from rules.anarchy.state import OPPOSITION, Side, State

_A_WISH = re.compile(r"^(?:(?:i|we|she|he|they) )?(?:wants?|needs?|hopes?) ", re.IGNORECASE)


def opposed(state: State, winner: str) -> tuple[Side, Side]:
    """The member who won, or else the first who lost; and the side that they were up against."""
    winner_first = sorted(state.last_sides, key=lambda side: side.name != winner)
    ours = next((side for side in winner_first if side.name in state.members), winner_first[0])
    return ours, next(side for side in winner_first if side is not ours)


def called(side: Side) -> str:
    return "the state" if side.name == OPPOSITION else side.name


def aim(side: Side, state: State) -> Attempt | None:
    """From "to get away", "get away", "getting away", "the ledger" or "Omar to go free"."""
    text, names = _A_WISH.sub("", side.stakes.strip()), (*state.members, *state.npcs)
    words = keys(text)
    if not words:
        return None
    first = english.verb(words[0])
    if words[0] == "to" or english.is_ing(words[0]):
        return attempts.read(text[0].lower() + text[1:], side.name, names)
    if first and first.form == "bare":
        return attempts.read(f"to {text[0].lower()}{text[1:]}", side.name, names)
    has_a_verb = any((verb := english.verb(word)) and verb.form == "s" for word in words[1:3] if word != words[-1])
    if has_a_verb or {"is", "are", "will", "that", "not"} & set(words):
        return None
    return attempts.read(
        f"to get {text[0].lower() if words[0] in DETERMINERS else text[0]}{text[1:]}", side.name, names
    )
