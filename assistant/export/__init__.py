"""A game written out. Only `cast` and `sheet` hold unrevealed prep."""

import json
from collections.abc import Callable
from enum import StrEnum
from typing import Any

import tomli_w
from pydantic_core import to_jsonable_python

from assistant.export import fountain, markdown, pdf
from assistant.table.view import View


class Format(StrEnum):
    CAST = "cast"
    SHEET = "sheet"
    MARKDOWN = "markdown"
    FOUNTAIN = "fountain"
    JSON = "json"
    PDF = "pdf"


def export(view: View[Any], wanted: Format, warn: Callable[[str], None] = lambda warning: None) -> bytes:
    game = view.game
    if wanted is Format.CAST:
        return tomli_w.dumps({"rules": game.name, **game.prep.write_cast(view.own_state)}).encode()
    if wanted is Format.SHEET:
        return markdown.write(view.title, game.prep.gm_sheet(view.own_state)).encode()
    if wanted is Format.JSON:
        story = to_jsonable_python(view.history())
        whole = {"rules": game.name, "title": view.title, "state": view.summary, "story": story}
        return (json.dumps(whole, ensure_ascii=False, indent=2) + "\n").encode()
    elements = game.display.screenplay(list(view.now.and_earlier())[::-1], view.state)
    if wanted is Format.PDF:
        return pdf.write(view.title, elements, warn)
    if wanted is Format.FOUNTAIN:
        return fountain.write(view.title, elements).encode()
    return markdown.write(view.title, game.display.sheet(view.state), elements).encode()
