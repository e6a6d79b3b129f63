"""A game written out. Only `cast` holds unrevealed prep."""

import json
from enum import StrEnum
from typing import Any

import tomli_w

from assistant.export import markdown, screenplay
from assistant.table.service import Table


class Format(StrEnum):
    CAST = "cast"
    MARKDOWN = "markdown"
    FOUNTAIN = "fountain"
    JSON = "json"
    PDF = "pdf"


def export(table: Table[Any], wanted: Format) -> bytes:
    game, timeline, state = table.game, table.store.timeline, table.state
    title, entries = game.title(state), timeline.entries[:]
    match wanted:
        case Format.CAST:
            text = tomli_w.dumps({"rules": game.name, **game.write_cast(timeline.state)})
        case Format.MARKDOWN:
            text = markdown.write(title, game.sheet(state), game.screenplay(entries, state))
        case Format.FOUNTAIN:
            text = screenplay.fountain(title, game.screenplay(entries, state))
        case Format.PDF:
            return screenplay.pdf(title, game.screenplay(entries, state))
        case Format.JSON:
            story = [entry.shown() for entry in entries if entry.notes or not entry.step.fixed]
            whole = {"rules": game.name, "title": title, "state": table.summary(), "story": story}
            text = json.dumps(whole, ensure_ascii=False, indent=2) + "\n"
    return text.encode()
