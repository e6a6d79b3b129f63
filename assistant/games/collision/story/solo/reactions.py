"""What the GM makes of the player's prose: a new scheme, a change of scene, an attempt, or a word with somebody."""

import re

from assistant.gamekit.directing import Direction
from assistant.games.collision.story.solo import advice, beats, oracle, outlines, scenes, schemes
from assistant.games.collision.story.solo.cues import cue, has_cue
from assistant.games.collision.story.solo.plot import Beat, Outline, SceneKind, Scheme, SchemeKind
from assistant.games.collision.story.solo.take import Take, page, places
from assistant.storage.records import Intent, Placed, Prose
from assistant.story.lines import Line
from assistant.story.moments import Story
from rules.collision import problems
from rules.collision.state import State

_QUOTED = re.compile(r'["\u201c][^"\u201d]*["\u201d]?')
_DESTINATION = re.compile(
    r"\b(?:to|for) ((?:the|an?|(?:[A-Z]\w+ )?\w+'s) [\w' -]{3,38}?)(?=[,.;!]|$| (?:and|to|with|for|where|in)\b)"
)


def react(story: Story[State], prose: Prose) -> Direction:
    take = Take(story)
    deeds = _QUOTED.sub("", prose.text)
    named = [name for name in prose.mentions if take.is_alive(name) and not take.state.is_played(take.state.cast[name])]
    if has_cue(prose.text, "verdict"):
        return take.direction(answer=take.note("by_how_much"))
    if named and not take.state.scene.rigged and (wish := cue("wish").match(deeds)) and wish[1] in named[0]:
        return take.direction(answer=_how_to_rig(take, named[0]))
    if wanted := cue("search").search(deeds):
        return take.direction(answer=oracle.search(take, wanted[1]))
    is_open = not (take.state.in_the_past or take.state.named("doomed") or (take.plot.beat and take.plot.beat.victims))
    if is_open and _is_a_surrender(take, deeds, named):
        return _give_it_back(take)
    is_taken_up = is_open and (
        _change_the_scheme(take, prose, deeds, named)
        or _go_to_the_villain(take, deeds, named)
        or _travel(take, deeds, named)
        or _attempt(take, prose, named)
    )
    if not is_taken_up:
        _converse(take, prose, named)
    return take.direction(advice.advise(take).text if is_taken_up else "")


def _how_to_rig(take: Take, who: str) -> str:
    if who == take.state.antagonist:
        return take.note("never_yours", who=who)
    return take.note("take_them_over", who=who, price=take.state.cast[who].vinegar, pile=take.state.pile)


def _change_the_scheme(take: Take, prose: Prose, deeds: str, named: list[str]) -> bool:
    """In a rigged scene, the player's own plan takes the place of the GM's."""
    plot = take.plot
    if not plot.scheme or plot.is_closed or plot.has_met_the_villain or plot.scheme.who not in take.state.scene.rigged:
        return False
    who = next((name for name in prose.mentions if name in take.state.scene.rigged), plot.scheme.who)
    mark = next((name for name in named if name != take.boss), "")
    fits: dict[SchemeKind, object] = {
        "frame": mark,
        "ambush": take.boss in named and not mark,
        "feud": mark,
        "delivery": who == plot.holder and plot.holder_is_known,
    }
    kind = next((kind for kind, could in fits.items() if could and has_cue(deeds, kind)), None)
    if not kind:
        return False
    plot.scheme = Scheme(kind=kind, who=who, target=mark if kind in ("frame", "feud") else "")
    plot.agenda, plot.beat = ["scheme"], None
    beats.carry_on(take)
    take.state_that(take.note("new_scheme", purpose=schemes.purpose(take, plot.scheme)), "gm")
    return True


def _go_to_the_villain(take: Take, deeds: str, named: list[str]) -> bool:
    """There is only one meeting with the villain, and this brings it forward."""
    is_meant = named == [take.boss] or (not named and has_cue(deeds, "villain"))
    if not (is_meant and has_cue(deeds, "travel")) or take.plot.is_the_finale or take.state.scene.rigged:
        return False
    if _DESTINATION.search(deeds) and not has_cue(deeds, "meeting"):  # only to somewhere of theirs
        return False
    _ask_for_a_meeting(take)
    return True


def _is_a_surrender(take: Take, deeds: str, named: list[str]) -> bool:
    """Whether the crew means to hand the villain the thing, ahead of the finale."""
    is_to_the_villain = named == [take.boss] or (not named and has_cue(deeds, "villain"))
    given = cue("surrender").search(deeds)
    if not (given and is_to_the_villain and take.is_alive(take.boss)) or take.plot.is_the_finale:
        return False
    is_the_thing = given[1].lower() in ("it", "them") or oracle.is_about_the_thing(take, given[1])
    return is_the_thing and not has_cue(deeds, "negation")


def _give_it_back(take: Take) -> Direction:
    """It changes hands only in the finale, so the player is told that it has not, and why."""
    if not take.plot.crew_has_it:
        return take.direction(answer=f"{take.note('nothing_to_give')} {take.whereabouts()}")
    if take.state.scene.rigged:
        return take.direction(answer=take.note("not_their_scene", who=take.state.scene.rigged[0]))
    _ask_for_a_meeting(take)
    return take.direction(advice.advise(take).text, answer=take.note("in_person"))


def _ask_for_a_meeting(take: Take) -> None:
    who = scenes.lead(take)
    take.plot.next_scene = Outline(kind="finale", place=outlines.last_place(take), foe=take.boss)
    take.plot.agenda, take.plot.beat = [], None
    take.tell("setting_off", take.words("talk.summons.any", take.blanks(who)), who=who)
    scenes.close_scene(take, in_passing=True)


def _travel(take: Take, deeds: str, named: list[str]) -> bool:
    """Between scenes it chooses the next. In one, the scene moves, since only a move may end it."""
    plot, found = take.plot, _DESTINATION.search(deeds)
    host = next((name for name in named if name != take.boss), "")
    if not (has_cue(deeds, "travel") and (found or host) and plot.scene) or plot.has_met_the_villain:
        return False
    if (found and has_cue(found[1], "fitting")) or (take.state.scene.rigged and not plot.is_closed):
        return False
    likeliest = outlines.candidates(take)[0]
    place = next((name for name in places() if found and name.endswith(found[1].partition(" ")[2])), "")
    place = place or (found[1] if found else likeliest.place)
    kind: SceneKind = "job" if host == plot.holder and plot.holder_is_known else "lead"
    who = scenes.lead(take)
    if plot.is_closed:
        plot.next_scene = (
            Outline(kind=kind, place=place, foe=host) if host else likeliest.model_copy(update={"place": place})
        )
        take.tell("setting_off", take.words("talk.setting_off.any", take.blanks(who) | {"place": place}), who=who)
        return True
    plot.scene = Outline(kind=kind if host else plot.scene.kind, place=place, foe=host or plot.scene.foe)
    plot.agenda = ["place", *(["theft" if kind == "job" else "standoff"] if host else plot.agenda)]
    plot.beat, take.has_moved = None, True
    plot.places.append(place)
    take.passages.append(Placed(place=place))
    take.tell("scene", take.words("talk.arriving.any", take.blanks(who)), who=who)
    beats.carry_on(take)
    return True


def _attempt(take: Take, prose: Prose, named: list[str]) -> bool:
    """It takes the place of the GM's idea of how to go about things, and the stakes stay as they were.

    But going straight for the thing, where it is to be had, is the theft itself.
    """
    plot, owners = take.plot, problems.possible_owners(take.state)
    intent = next((one for one in reversed(prose.intents) if one.who in (None, *owners)), None)
    if not intent or (has_cue(intent.doing.split()[0], "idling") and not has_cue(intent.doing, "request")):
        return False
    beat = plot.beat or Beat(kind="own")
    beat.who = intent.who or beat.who or scenes.lead(take)
    if beat.kind in ("curtain", "last_chance") or not beat.who:
        return False
    if "theft" in plot.agenda and has_cue(intent.doing, "theft") and oracle.is_about_the_thing(take, intent.doing):
        plot.agenda.remove("theft")
        beat.kind, beat.foe = "theft", plot.holder
    beat.doing, plot.beat = intent.doing, beat
    take.intents.append(Intent(who=beat.who, doing=intent.doing))
    foe = next(iter(named), beat.foe)
    words = take.words(f"talk.attempt.{'watched' if foe else 'any'}", take.blanks(beat.who, foe))
    take.tell("attempt", words, who=beat.who, foe=foe, said=prose.text)
    return True


def _converse(take: Take, prose: Prose, named: list[str]) -> None:
    speakers = [name for name in problems.possible_owners(take.state) if prose.text.startswith(name.split()[0])]
    who, there = next(iter(speakers), scenes.lead(take)), take.plot.scene.foe if take.plot.scene else ""
    is_speech = _QUOTED.search(prose.text) or has_cue(prose.text, "speech")
    foe = next(iter(named), there if is_speech and take.is_alive(there) else "")
    values = take.blanks(who, foe)
    is_a_new_name = take.story.memory.scene.cast[-1:] == (foe,) and is_speech
    if foe and foe not in scenes.present(take, only_spoken_of=foe if is_a_new_name else ""):
        pages = [page("talk.absent.any")]
    elif foe:
        manner = next((one for one in ("threat", "plea", "offer", "question") if has_cue(prose.text, one)), "any")
        pages = [page(f"talk.retort.{manner}"), page("talk.retort.any")]
    else:
        pages = [tuple(map(Line, take.setting.sights)), page("talk.meanwhile.any")]
    take.tell("reply", take.filled(take.pick(pages, values), values), who=who, foe=foe, said=prose.text)
