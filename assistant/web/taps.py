"""A tap is meant for the moment that its button was drawn for. Other people's unrelated moves do not spoil it."""

from itertools import islice
from typing import Any

from assistant.gamekit.options import Handover, Option
from assistant.story.moments import Moment
from assistant.table.view import View
from assistant.web.models import Button

_MOST_MISSED = 12  # moves


def last_step(view: View[Any]) -> int:
    """As `only_after` counts it."""
    return view.last_move.id if view.last_move else 0


def still_holds(button: Button, drawn_after: int, view: View[Any]) -> bool:
    """Whether the same button has been on offer ever since, in the same scene, and its character has not moved."""
    moments = _back_to(drawn_after, view)
    if not moments or any(_mover(moment) == button.character for moment in moments[:-1]):
        return False
    scenes = {(moment.memory.scenes_ended, len(moment.memory.set_aside)) for moment in moments}
    offers = {_offer(button, moment, view) for moment in moments}
    return len(scenes) == len(offers) == 1 and all(offer and offer.personal for offer in offers)


def is_unanswered(handover: Handover, put_after: int, view: View[Any]) -> bool:
    return still_holds(Button(character=handover.character, sentence=handover.sentences[0]), put_after, view)


def _back_to(step: int, view: View[Any]) -> list[Moment[Any]]:
    """The latest first, as far as that step. None at all if it has been undone, or was long ago."""
    moments = []
    for moment in islice(view.moments(), _MOST_MISSED + 1):
        moments.append(moment)
        if moment.id == step or (step == 0 and moment.is_fixed):
            return moments
    return []


def _mover(moment: Moment[Any]) -> object:
    return moment.facts.get("who") or (moment.command or {}).get("who")


def _offer(button: Button, moment: Moment[Any], view: View[Any]) -> Option | None:
    display = view.game.display
    if button.character not in display.playable(moment.after):
        return None
    offered = display.player_buttons(moment.after, button.character)
    return next((option for option in offered if option.sentence == button.sentence), None)
