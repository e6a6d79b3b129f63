"""The whole table in one message, which goes to every screen."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from assistant.gamekit.options import Handover
from assistant.story import threads
from assistant.table.features.help import greeting
from assistant.table.view import View
from assistant.web import models

RECENT = 30  # steps
_PASSAGES = 12  # of each
_CUTTINGS = 10


def snapshot(view: View[Any], name: str, writing: bool = False, handovers: Iterable[Handover] = ()) -> models.Snapshot:
    display, now = view.game.display, view.now
    return models.Snapshot(
        game=name,
        rules=view.game.name,
        row=view.row,
        title=view.title,
        banner=view.banner,
        greeting=greeting(view.game.name),
        state=view.summary,
        board=display.board(view.story()),
        ties=list(display.sheet(view.state).ties),
        playable=display.playable(view.state),
        place=view.memory.scene.heading,
        attempts=[intent for intent in view.memory.scene.intents if intent.doing and not view.summary["over"]],
        threads=[threads.describe(one.thread) for one in view.memory.threads],
        handovers=list(handovers),
        entries=[replace(step, passages=step.passages[-_PASSAGES:]) for step in view.history(RECENT, deeds=True)],
        cuttings=view.cuttings(_CUTTINGS),
        asides=() if now.is_fixed else view.game.rulings.word(now.before, now.events, now.after).asides,
        last_step=view.last_move.id if view.last_move else None,
        can_redo=view.next_redo is not None,
        latest=view.latest and models.Change(row=view.latest.row, text=view.latest.text, kind=view.latest.kind),
        writing=writing,
    )
