"""What each event does to the state."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rules.collision import events
from rules.collision.state import Character, Link, Note, Organization, Scene, State
from rules.collision.tricks import OPENED_BY_A_FREEZE_FRAME
from rules.core import Event


def evolve(state: State, event: Event) -> State:
    if state.in_the_blast and not isinstance(event, events.SECRETS):
        state = replace(state, in_the_blast=None)
    for part in (_in_play, _in_the_cast, _in_the_plot, _behind_the_screen):
        if changed := part(state, event):
            return changed
    return state


def _in_play(state: State, event: Event) -> State | None:
    match event:
        case events.Failed(gain=gain):
            return replace(state, earned=state.earned + gain)
        case events.Contested(who=who, piss=piss) if piss:
            return _change(state, who, piss=state.cast[who].piss - piss)
        case events.Saved(who, target, piss):
            return _change(_change(state, who, piss=state.cast[who].piss - piss), target, status="alive")
        case events.Doomed(name, in_a_blast):
            return replace(_change(state, name, status="doomed"), in_the_blast=name if in_a_blast else None)
        case events.Spared(name):
            return _change(state, name, status="alive")
        case events.Died(name):
            return _unrig(_change(state, name, status="dead"), name)
        case events.SceneEnded():
            return replace(state, scene_number=state.scene_number + 1, scenes=(Scene(),))
        case events.Returned(steps):
            return replace(state, scenes=state.scenes[:-steps])
        case events.Rigged(names, free, price):
            return _change_scene(replace(state, spent=state.spent + price), rigged=names + free)
        case events.HandedBack():
            return _change_scene(state, rigged=())
        case events.TrickPlayed():
            return _trick_takes_effect(_trick_is_paid_for(state, event), event)
        case events.Unfroze():
            return _change_scene(state, frozen=False, opened=frozenset())
    return None


def _in_the_cast(state: State, event: Event) -> State | None:
    match event:
        case events.MainAdded(name, piss, vinegar):
            return replace(state, cast={**state.cast, name: Character(name, vinegar, is_main=True, piss=piss)})
        case events.SecondaryAdded(name, stereotype, vinegar):
            return replace(state, cast={**state.cast, name: Character(name, vinegar, stereotype=stereotype)})
        case events.Employed(name, boss):
            return _change(state, name, works_for=boss)
        case events.MadeUntouchable(name):
            return replace(state, antagonist=name)
        case events.Founded(name, organization, size):
            return _change(state, name, organization=Organization(organization, size))
        case events.Linked(source, target, label):
            return replace(state, links=(*state.links, Link(source, target, label)))
        case events.Unlinked(source, target):
            return _keep_links(state, lambda ends: ends != {source, target})
        case events.Edited(name, piss, vinegar, stereotype):
            return _change(state, name, piss=piss, vinegar=vinegar, stereotype=stereotype)
        case events.Renamed(name, new_name, in_shots):
            return _rename(state, name, new_name, in_shots)
        case events.Removed(name):
            return _remove(state, name)
        case events.WantSet(name, text):
            return _change(state, name, want=text)
        case events.ShotTaken(name, shot):
            return _change(state, name, shot=shot)
        case events.ShotCameTrue(name, gain):
            return replace(_change(state, name, shot_came_true=True), earned=state.earned + gain)
    return None


def _in_the_plot(state: State, event: Event) -> State | None:
    match event:
        case events.Titled(text):
            return replace(state, title=text)
        case events.IdeaSet(text):
            return replace(state, idea=text)
        case events.FactSet(about, text):
            return replace(state, facts={**state.facts, about: text})
        case events.DownerSet(text):
            return replace(state, downer=text)
        case events.ThingSet(text):
            return replace(state, thing=text)
        case events.TownSet(text):
            return replace(state, town=text)
        case events.BonusSwitched(on):
            return replace(state, roll_call_pays=on)
        case events.PlayBegan():
            return replace(state, begun=True)
        case events.WrappedUp():
            return replace(state, over=True, scenes=(Scene(),))
    return None


def _behind_the_screen(state: State, event: Event) -> State | None:
    planned = state.complications
    match event:
        case events.TwistSet(text):
            return replace(state, twist=Note(text))
        case events.TwistRevealed(text):
            return replace(state, twist=Note(text, revealed=True))
        case events.NoteAdded(text):
            return replace(state, notes=(*state.notes, Note(text)))
        case events.NoteRevealed(number, text):
            return replace(state, notes=(*state.notes[: number - 1], Note(text, revealed=True), *state.notes[number:]))
        case events.SecretSet(name, text):
            return replace(state, secrets={**state.secrets, name: Note(text)})
        case events.SecretRevealed(name, text):
            return replace(state, secrets={**state.secrets, name: Note(text, revealed=True)})
        case events.OpeningSet(text):
            return replace(state, opening=text)
        case events.ComplicationSet(number, text):
            return replace(state, complications=(*planned[: number - 1], text, *planned[number:]))
        case events.ComplicationDropped(number):
            return replace(state, complications=(*planned[: number - 1], *planned[number:]))
    return None


def _trick_is_paid_for(state: State, event: events.TrickPlayed) -> State:
    state = replace(state, earned=state.earned + max(event.change, 0), spent=state.spent + max(-event.change, 0))
    if event.gm:
        return replace(state, gm_outlined=state.gm_outlined or event.trick == "outline")
    used = {**state.tricks_used, event.trick: state.tricks_used.get(event.trick, 0) + 1}
    return _change_scene(replace(state, tricks_used=used), opened=state.scene.opened - {event.trick})


def _trick_takes_effect(state: State, event: events.TrickPlayed) -> State:
    match event.trick:
        case "freeze_frame" if not event.gm:
            return _change_scene(state, frozen=True, opened=OPENED_BY_A_FREEZE_FRAME)
        case "flip" | "flashback" as time:
            return replace(state, scenes=(*state.scenes, Scene(time)))
        case "black_and_white":
            return _change_scene(state, silent=True)
    return state


def _change(state: State, name: str, **changes: Any) -> State:
    return replace(state, cast={**state.cast, name: replace(state.cast[name], **changes)})


def _change_scene(state: State, **changes: Any) -> State:
    return replace(state, scenes=(*state.scenes[:-1], replace(state.scene, **changes)))


def _keep_links(state: State, wanted: Callable[[set[str]], bool]) -> State:
    return replace(state, links=tuple(link for link in state.links if wanted({link.source, link.target})))


def _unrig(state: State, name: str) -> State:
    scenes = (replace(scene, rigged=tuple(one for one in scene.rigged if one != name)) for scene in state.scenes)
    return replace(state, scenes=tuple(scenes))


def _remove(state: State, name: str) -> State:
    cast = {
        one.name: replace(one, works_for=None) if one.works_for == name else one
        for one in state.cast.values()
        if one.name != name
    }
    secrets = {whose: secret for whose, secret in state.secrets.items() if whose != name}
    state = replace(
        state, cast=cast, secrets=secrets, antagonist=None if state.antagonist == name else state.antagonist
    )
    return _unrig(_keep_links(state, lambda ends: name not in ends), name)


def _rename(state: State, old: str, new: str, in_shots: bool) -> State:
    def now(name: str) -> str:
        return new if name == old else name

    def renamed(one: Character) -> Character:
        """A roll-call shot cannot be taken again, so it has to follow the name."""
        name = rf"(?<!\w){re.escape(old)}(?!\w)"
        shot = re.sub(name, lambda _: new, one.shot) if one.shot and in_shots else one.shot
        return replace(one, name=now(one.name), works_for=one.works_for and now(one.works_for), shot=shot)

    cast = {now(one.name): renamed(one) for one in state.cast.values()}
    return replace(
        state,
        cast=cast,
        antagonist=state.antagonist and now(state.antagonist),
        secrets={now(whose): secret for whose, secret in state.secrets.items()},
        links=tuple(Link(now(link.source), now(link.target), link.label) for link in state.links),
        scenes=tuple(replace(scene, rigged=tuple(map(now, scene.rigged))) for scene in state.scenes),
    )
