"""The evening as a screenplay, in Fountain or as a PDF."""

import io
import re
from collections.abc import Iterable

from assistant.errors import UserError
from assistant.gamekit.documents import Element

_AUTHORS = "the table"

# Every element is forced by its sign, so that no text is ever taken for another kind.
_FOUNTAIN = {"heading": ".{}", "action": "!{}", "transition": "> {}", "card": "> {} <", "speech": "@{speaker}\n{}"}


def fountain(title: str, elements: Iterable[Element]) -> str:
    paragraphs = (_FOUNTAIN[kind].format(_escape(text), speaker=_escape(speaker)) for kind, text, speaker in elements)
    return "\n\n".join([f"Title: {_escape(title)}\nCredit: played by\nAuthor: {_AUTHORS}", *paragraphs]) + "\n"


def pdf(title: str, elements: Iterable[Element]) -> bytes:
    try:
        from screenplain import types
        from screenplain.export.pdf import to_pdf
        from screenplain.richstring import plain
    except ImportError:
        raise UserError('A PDF needs the "pdf" extra. In the project\'s folder: pip install ".[pdf]"') from None

    def paragraph(element: Element) -> object:
        text = plain(element.text)
        match element.kind:
            case "heading":
                return types.Slug(text)
            case "transition":
                return types.Transition(text)
            case "speech":
                return types.Dialog(plain(element.speaker), [text])
        return types.Action([text], centered=element.kind == "card")

    title_page = {"Title": [_escape(title)], "Credit": ["played by"], "Author": [_AUTHORS]}
    to_pdf(types.Screenplay(title_page, [*map(paragraph, elements)]), document := io.BytesIO())
    return document.getvalue()


def _escape(text: str) -> str:
    """Fountain can escape emphasis, but not the doubled brackets of a note or the hashes of a scene number."""
    return re.sub(r"(?<=\[)(?=\[)|(?<=\])(?=\])", " ", re.sub(r"[\\*_]", r"\\\g<0>", text)).rstrip("#")
