"""Whom "I" and "my" stand for, in what a player has told."""

import re

from assistant.storage.records import Prose

_QUOTED = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d')
_ONESELF = re.compile(r"\b(i|me|my|myself|we|us|our|ourselves)\b", re.IGNORECASE)


def is_in(text: str) -> bool:
    """Outside anything that it quotes."""
    return bool(_ONESELF.search(_QUOTED.sub("", text)))


def speaker(prose: Prose) -> str:
    """The character whose player wrote it, if it makes no sense without them."""
    return prose.right.character or "" if is_in(prose.text) else ""


def naming(character: str | None, text: str) -> str:
    """With "me" and "my" put as anybody else would put them."""
    swaps = {"me": character, "my": f"{character}'s"} if character else {}
    return " ".join(swaps.get(word) or word for word in text.split())
