"""Answers to the player's questions about the world. What the game already holds is never left to chance."""

import re
from functools import cache
from random import Random

import prompts
from assistant.gamekit.directing import Direction
from assistant.games.collision.story import blanks, situation, world
from assistant.games.collision.story.solo import advice, scenes, schemes
from assistant.games.collision.story.solo import plot as plots
from assistant.games.collision.story.solo.cues import cue, has_cue
from assistant.games.collision.story.solo.plot import Fact
from assistant.games.collision.story.solo.take import FOLDER, Take, page
from assistant.language.words import keys, stem
from assistant.storage.records import ASIDE
from assistant.story import threads
from assistant.story.brief import clipped
from assistant.story.lines import Line
from assistant.story.moments import Story
from rules.collision.state import State

_MOST_FACTS, _MOST_LINKS = 200, 4
_TOUCHES_A_SECRET = 2  # words in common
_ODDS = 0.5  # of a yes


def answer(story: Story[State], prep: State, question: str) -> Direction:
    take = Take(story)
    named = world.mentioned(take.state, question) or _pointed_at(take, question)
    people = [name for name in named if not take.state.cast[name].is_main]
    is_of_the_thing = is_about_the_thing(take, question)
    if has_cue(question, "arrangements"):
        text = _what_is_arranged(take)
    elif has_cue(question, "reason") and take.plot.scene:
        scene = take.plot.scene
        text = take.note(f"fork_{scene.kind}", foe=scene.foe or "a stranger", place=take.place)
    elif has_cue(question, "aim"):
        text = "\n".join([take.note("aim" if take.is_alive(take.boss) else "aim_met"), advice.advise(take).text])
    elif has_cue(question, "slip") and (untold := _untold(take)):
        text = take.note("comes_out_next", who=untold[-1])
    elif has_cue(question, "closed"):
        text = _yes_or_no(take, prep, question, named, is_of_the_thing)
    elif is_of_the_thing and has_cue(question, "having"):
        text = take.whereabouts()
    elif people and has_cue(question, "appearance"):
        return _wonder_about(take, people[0], question, "looks")
    elif people and has_cue(question, "motive"):
        return _wonder_about(take, people[0], question, "motive")
    elif people:
        text = "\n".join(_dossier(take, name) for name in people[:2])
    elif has_cue(question, "standing"):
        text = advice.standing(take)
    else:
        return _look_around(take, question)
    return take.direction(answer=text)


def is_about_the_thing(take: Take, text: str) -> bool:
    return bool(
        _about(f"{plots.thing(take.state)} {situation.name_of_the_thing(take.state)}")[0] & _about(text)[0]
    ) or has_cue(text, "the_thing")


def search(take: Take, wanted: str) -> str:
    """Looking for something is asking whether it is there."""
    return _yes_or_no(take, take.state, f"Is there {wanted}?", [], is_of_the_thing=False)


def _untold(take: Take) -> list[str]:
    """Those whose secrets the crew has earned, and not yet heard."""
    secrets = take.state.secrets
    return [name for name in take.plot.cracked if name in secrets and not secrets[name].revealed]


def _what_is_arranged(take: Take) -> str:
    plot = take.plot
    lacks = {"no_ambush": not plots.ambush_strength(plot, take.state), "no_patsy": not take.is_alive(plot.patsy)}
    return " ".join([advice.standing(take), *(take.note(name) for name, is_lacking in lacks.items() if is_lacking)])


def _pointed_at(take: Take, question: str) -> list[str]:
    """ "She" is whoever the crew is facing."""
    foe = take.plot.scene.foe if take.plot.scene else ""
    if has_cue(question, "villain"):
        return [take.boss]
    return [foe] if take.is_alive(foe) and has_cue(question, "pronoun") else []


def _yes_or_no(take: Take, prep: State, question: str, named: list[str], is_of_the_thing: bool) -> str:
    plot = take.plot
    about, is_reversed = _about(question, named)
    fact = next((one for one in plot.facts if set(one.about) == about), None)
    if fact:
        return take.note("still_yes" if fact.holds != is_reversed else "still_no")
    if has_cue(question, "outcome"):
        return take.note("play_to_see")
    if is_of_the_thing and has_cue(question, "having"):
        return take.whereabouts()
    if known := _from_the_game(take, question, named):
        return known
    hidden = [note.text for note in (prep.twist, *prep.notes, *prep.secrets.values()) if note and not note.revealed]
    if has_cue(question, "secrecy") or any(_touches(take, about, text) for text in hidden):
        return take.note("cannot_tell")
    holds = Random(f"{take.story.seed} {sorted(about)}").random() < _ODDS
    word = "yes" if holds != is_reversed else "no"
    told = take.note("fact", question=clipped(question, 160), answer=word)
    plot.facts = [*plot.facts, Fact(about=sorted(about), holds=holds, told=told)][-_MOST_FACTS:]
    if holds and stem("follow") in about and not plot.is_the_finale:
        plot.is_tailed = True
        return take.words("talk.tailed.any", take.blanks(scenes.lead(take))) if word == "yes" else "No."
    return take.words(f"talk.oracle.{word}", take.blanks(scenes.lead(take)))


def _from_the_game(take: Take, question: str, named: list[str]) -> str:
    state = take.state
    if has_cue(question, "injury"):
        return _injuries(take, named)
    if named and has_cue(question, "employment"):
        boss = state.cast[named[0]].works_for
        return take.note("works_for", who=named[0], employer=boss or "nobody")
    if named[1:] and (links := [one for one in state.links if {one.source, one.target} == set(named[:2])]):
        return take.note("on_the_map", link=blanks.clause(links[0]))
    if named and has_cue(question, "presence"):
        is_here = named[0] in scenes.present(take)
        return take.note("is_here" if is_here else "is_not_here", who=named[0])
    return ""


def _injuries(take: Take, named: list[str]) -> str:
    hurts = [one.thread for one in take.story.memory.threads if one.thread.kind == "injury"]
    told = [threads.describe(hurt) for hurt in hurts if not named or hurt.whose in named]
    return " ".join(["Yes.", *told]) if told else take.note("nobody_hurt")


def _touches(take: Take, about: set[str], secret: str) -> bool:
    return len(about & _about(secret, world.mentioned(take.state, secret))[0]) >= _TOUCHES_A_SECRET


def _about(text: str, named: list[str] | None = None) -> tuple[set[str], bool]:
    """What is asked, in whatever words, and whether it is asked the other way round: "unlocked" for "locked"."""
    of_names = {stem(key) for name in named or () for key in keys(name)}
    is_reversed, about = len(cue("negation").findall(text)) % 2 == 1, set(named or ())
    for key in keys(re.sub(r"['\u2019]s\b", "", cue("negation").sub("", text))):
        word, is_opposite = _meanings().get(stem(key), (stem(key), False))
        is_reversed ^= is_opposite
        if word not in of_names and not cue("filler").fullmatch(key):
            about.add(word)
    return about, is_reversed


@cache
def _meanings() -> dict[str, tuple[str, bool]]:
    meanings: dict[str, tuple[str, bool]] = {}
    for group in prompts.data(f"{FOLDER}/cues")["meanings"]["groups"]:
        same, _, opposite = (part.split() for part in group.partition(" / "))
        meanings |= {stem(word): (stem(same[0]), word in opposite) for word in (*same, *opposite)}
    return meanings


def _dossier(take: Take, name: str) -> str:
    """What anybody in the crew's line of work would know, and what the crew has found out."""
    plot, state, one = take.plot, take.state, take.state.cast[name]
    known = [take.note("is_a", who=name, role=blanks.trade(one), vinegar=one.vinegar, status=one.status)]
    known += [take.note("works_for", who=name, employer=one.works_for)] if one.works_for else []
    known += [f"{blanks.clause(link)}." for link in state.links if name in (link.source, link.target)][:_MOST_LINKS]
    known += [take.note("wants", who=name, want=one.want.rstrip("."))] if one.want else []
    if secret := state.secrets.get(name):
        known.append(take.note("secret_known" if secret.revealed else "secret_hidden", who=name, secret=secret.text))
    known += [take.whereabouts()] if name == plot.holder and plot.holder_is_known else []
    known += [fact.told for fact in plot.facts if name in fact.about]
    if name in (take.boss, plot.patsy, *plot.ambushers):
        known.append(advice.standing(take))
    elif take.is_alive(name) and not state.scene.rigged:
        purpose = schemes.purpose(take, schemes.scheme_for(take, name))
        known.append(take.note("save_up", who=name, price=one.vinegar, purpose=purpose))
    return "\n  ".join(known)


def _wonder_about(take: Take, name: str, question: str, topic: str) -> Direction:
    """Each person has one look, however often it is asked for."""
    who = scenes.lead(take)
    values, lines = take.blanks(who, name), page(f"talk.{topic}.any")
    if topic == "looks":
        line = Random(f"{take.story.seed} looks {name}").choice(lines)
    else:
        line = take.pick([lines[:1] if has_cue(question, "wanting") else (), lines], values) or lines[-1]
    told = take.filled(line, values) if topic == "looks" else _asked(take, question, take.filled(line, values))
    take.tell("question", told, ASIDE, who, name, question)
    return take.direction(answer=take.note("sizing_up" if topic == "looks" else "asking", who=name))


def _look_around(take: Take, question: str) -> Direction:
    who, scene = scenes.lead(take), take.plot.scene
    foe = scene.foe if scene and take.is_alive(scene.foe) else ""
    values = take.blanks(who, foe)
    pages = [tuple(map(Line, take.setting.sights)), page("talk.meanwhile.any")]
    pages = pages if has_cue(question, "looking") else [page("talk.no_idea.any")]
    told = take.filled(take.pick(pages, values), values)
    told = told if has_cue(question, "looking") else _asked(take, question, told)
    take.tell("question", told, "gm" if has_cue(question, "looking") else ASIDE, who, foe, question)
    return take.direction(
        answer=take.note("looking" if has_cue(question, "looking") else "asking_in_vain", place=take.place)
    )


def _asked(take: Take, question: str, answer: str) -> str:
    """The GM remembers the answer, and so needs the question too."""
    return take.note("asked", question=clipped(question, 160), answer=answer)
