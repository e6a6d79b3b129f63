"""The one view that goes to every screen. It starts from the players' view, so it can hold no secret."""

from typing import Any

from assistant.table.help import greeting
from assistant.table.service import Table
from assistant.web import models

RECENT = 30


def history(table: Table[Any], count: int, before: int | None = None) -> list[models.Entry]:
    found: list[models.Entry] = []
    with table.store.lock:
        for entry in reversed(table.store.timeline.entries):
            if len(found) == count:
                break
            if entry.id < (before or entry.id + 1) and (entry.notes or not entry.step.fixed):
                found.append(models.Entry.model_validate(entry.shown()))
    return found[::-1]


def snapshot(table: Table[Any], name: str) -> models.Snapshot:
    game, timeline = table.game, table.store.timeline
    with table.store.lock:
        state = table.state
        return models.Snapshot(
            game=name,
            rules=game.name,
            row=timeline.last_row,
            title=game.title(state),
            banner=game.banner(state),
            greeting=greeting(game.name),
            state=game.summary(state),
            board=game.board(table.storyteller.story()),
            ties=list(game.sheet(state).ties),
            playable=game.playable(state),
            entries=history(table, RECENT),
            last_step=timeline.last.id if timeline.last else None,
            can_redo=bool(timeline.undone),
            latest=timeline.latest and models.Change(row=timeline.latest[0], text=timeline.latest[1]),
        )
