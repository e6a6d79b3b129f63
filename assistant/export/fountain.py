"""The evening as a screenplay, in Fountain."""

import re
from collections.abc import Iterable

from assistant.gamekit.documents import Element

AUTHORS = "the table"

# Every element is forced by its sign, so that no text is ever taken for another kind.
_FOUNTAIN = {"heading": ".{}", "action": "!{}", "transition": "> {}", "card": "> {} <", "speech": "@{speaker}\n{}"}


def write(title: str, elements: Iterable[Element]) -> str:
    paragraphs = (_FOUNTAIN[kind].format(escape(text), speaker=escape(speaker)) for kind, text, speaker in elements)
    return "\n\n".join([f"Title: {escape(title)}\nCredit: played by\nAuthor: {AUTHORS}", *paragraphs]) + "\n"


def escape(text: str) -> str:
    """Fountain can escape emphasis, but not the doubled brackets of a note or the hashes of a scene number."""
    return re.sub(r"(?<=\[)(?=\[)|(?<=\])(?=\])", " ", re.sub(r"[\\*_]", r"\\\g<0>", text)).rstrip("#")
