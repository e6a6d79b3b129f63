"""What the player might say now. Every sentence is tried against the rules before it is offered."""

from random import Random
from typing import get_args

from assistant.gamekit.directing import Advice
from assistant.games.collision.rulings import coach
from assistant.games.collision.story.solo import last_word, scenes, schemes
from assistant.games.collision.story.solo.plot import AT_THE_DOOR, DESERTERS, Beat, Clash, ambush_needs, ambush_strength
from assistant.games.collision.story.solo.take import Take
from assistant.games.collision.story.solo.upshots import LOUD, SCRAPES_THROUGH
from assistant.language.words import series
from rules.collision import RULES, chart, moves, problems
from rules.collision.state import State
from rules.core import Move

GO_ON = "go on"
_SPREAD = ((3, SCRAPES_THROUGH), (SCRAPES_THROUGH + 1, LOUD - 1), (LOUD, 18))  # one failure is offered from each
_CAN_BE_FLED = ("fight", "showdown")

Offers = list[tuple[str, Move | None, str]]  # a sentence, its move, and what comes of it


def advise(take: Take) -> Advice:
    state = take.state
    if state.over:
        return Advice("", [])
    heading, offers = _for_the_moment(take) if take.story.solo else ("", _for_a_table(take))
    legal = [(sentence, gloss) for sentence, move, gloss in offers if not move or RULES.allows(state, move)]
    if take.story.solo and not legal:
        legal = [(GO_ON, "")]
    lines = [f'"{sentence}"{gloss and ": "}{gloss}' for sentence, gloss in legal]
    return Advice("\n".join(filter(None, [heading, *lines])), [sentence for sentence, _ in legal])


def standing(take: Take) -> str:
    """How near the villain is, where the thing is, and what has been arranged."""
    plot, state = take.plot, take.state
    if not take.is_alive(take.boss):
        return take.whereabouts()
    clock = "●" * plot.heat + "○" * (AT_THE_DOOR - plot.heat)
    parts = [take.note(f"heat_{plot.heat}", clock=clock), take.whereabouts()]
    if take.is_alive(plot.patsy):
        parts.append(take.note("patsy", who=plot.patsy))
    if plot.has_proof:
        parts.append(take.note("has_proof", proof=plot.proof, fewer=DESERTERS))
    if strength := ambush_strength(plot, state):
        gang, needed = series(list(filter(take.is_alive, plot.ambushers))), ambush_needs(plot, state, take.boss)
        parts.append(take.note("ambush", gang=gang, strength=strength, needed=needed))
    return " ".join(parts)


def _for_the_moment(take: Take) -> tuple[str, Offers]:
    state, beat = take.state, take.plot.beat
    if state.in_the_past:
        back: Offers = [("back to the present", moves.FlipBack(), "")]
        return "", [*_a_problem(take, Beat(kind="own", who=scenes.lead(take)))[:2], *back]
    if doomed := state.named("doomed"):
        return "", [*_rescues(state, doomed[0]), (GO_ON, None, take.note("let_die", who=doomed[0]))]
    if all(main.status == "dead" for main in state.mains) or (beat and beat.kind == "curtain"):
        return "", [(GO_ON, None, take.note("to_the_end"))]
    if not beat:
        return _between_scenes(take)
    if beat.victims:
        return "", [(GO_ON, None, take.note("to_the_death"))]
    if beat.kind in ("last_word", "last_chance"):
        return _the_last_word(take, beat)
    stakes = take.note(f"stakes_{beat.kind}", who=beat.who, foe=beat.foe, doing=beat.doing, most=SCRAPES_THROUGH)
    return stakes, _a_clash(take, beat) if beat.kind in get_args(Clash) else _a_problem(take, beat)


def _the_last_word(take: Take, beat: Beat) -> tuple[str, Offers]:
    bought: Offers = [
        (f"take over {name}", moves.TakeOver(name), last_word.offer(take, name)) for name in last_word.for_sale(take)
    ]
    faced = _a_clash(take, beat) if beat.kind == "last_word" else []
    return f"{standing(take)}\n{last_word.stakes(take, beat)}", [
        *faced,
        *bought,
        (GO_ON, None, take.note("as_arranged")),
    ]


def _for_a_table(take: Take) -> Offers:
    """With a person as the GM: the attempt in hand, and what the pile would buy."""
    state, intent = take.state, take.story.memory.scene.intent_of(None)
    owners = problems.possible_owners(state)
    who = intent.who if intent and intent.who in owners else scenes.lead(take)
    rescues = [offer for name in state.named("doomed") for offer in _rescues(state, name)]
    bargains: Offers = [(f"take over {one.who}", moves.TakeOver(one.who), "") for one in schemes.on_offer(take)]
    attempts = _a_problem(take, Beat(kind="own", who=who or ""))
    return [*rescues, *attempts, *bargains, ("end scene", moves.EndScene(), "")]


def _between_scenes(take: Take) -> tuple[str, Offers]:
    state = take.state
    if take.plot.has_met_the_villain:
        return standing(take), [(GO_ON, None, take.note("back_to_the_finale"))]
    offers: Offers = [
        (
            f"take over {one.who}",
            moves.TakeOver(one.who),
            f"costs {state.cast[one.who].vinegar}. {schemes.purpose(take, one)}",
        )
        for one in schemes.on_offer(take)
    ]
    heading = standing(take)
    beyond = [one for one in schemes.unused(take) if state.cast[one.who].vinegar > state.pile]
    if schemes.is_the_mains_turn(take):
        heading += " " + take.note("back_to_the_mains")
    elif beyond and not offers and take.is_alive(take.boss):
        price = state.cast[beyond[0].who].vinegar
        heading += " " + take.note("save_up", who=beyond[0].who, price=price, purpose=schemes.purpose(take, beyond[0]))
    onward = take.note("to_the_finale" if scenes.is_time_for_the_finale(take) else "to_the_next_scene")
    return heading, [*offers, (GO_ON, None, onward)]


def _a_problem(take: Take, beat: Beat) -> Offers:
    who, rng = beat.who, Random(f"{take.story.seed} {take.story.now.id} degrees")
    degrees = [rng.randint(*span) for span in _SPREAD]
    is_a_main = who not in take.state.scene.rigged
    if beat.kind in ("scheme", "theft", "grab"):
        del degrees[2]
    elif not is_a_main:
        degrees[2] = chart.LETHAL_ANYWHERE
    offers: Offers = [(f"{who} succeeds".strip(), moves.Succeed(who or None), "")]
    for degree in degrees:
        gloss = take.note("kills", who=who) if degree >= chart.LETHAL_ANYWHERE else ""
        gloss = take.note("loud") if degree >= LOUD and is_a_main else gloss
        offers.append((f"{who} fails by {degree}".strip(), moves.Fail(degree, who or None), gloss))
    return offers if who else [("fail by 7", moves.Fail(7), "")]


def _a_clash(take: Take, beat: Beat) -> Offers:
    state = take.state
    if not (take.is_alive(beat.who) and take.is_alive(beat.foe)):
        return []
    who, foe, is_a_fight = state.cast[beat.who], state.cast[beat.foe], beat.kind not in ("standoff", "last_word")
    manner, piss = "" if is_a_fight else " without a fight", problems.piss_to_reach(who.vinegar, foe.vinegar + 1)
    result = "wins" if who.vinegar > foe.vinegar else "draws" if who.vinegar == foe.vinegar else "loses"
    risk = f", and {take.note('kills', who=who.name)}" if chart.is_lethal(foe.vinegar, is_a_fight) else ""
    going_for_it = moves.Conflict(foe.name, "succeed", who.name, 0, is_a_fight)
    with_piss = moves.Conflict(foe.name, "succeed", who.name, piss, is_a_fight)
    failing = moves.Conflict(foe.name, "fail", who.name, fight=is_a_fight)
    odds = f"{result}, {who.vinegar} against {foe.vinegar}"
    odds += f", {take.note(f'losing_{beat.kind}')}" if beat.kind in _CAN_BE_FLED and result == "loses" else ""
    flight = take.note(f"flees_{beat.kind}") if beat.kind == "showdown" or (beat.kind == "fight" and risk) else ""
    return [
        (f"{who.name} takes on {foe.name}{manner}", going_for_it, odds),
        *([(f"{who.name} takes on {foe.name} with {piss} piss{manner}", with_piss, "wins")] if piss else []),
        (f"{who.name} fails against {foe.name}{manner}", failing, f"earns {foe.vinegar}{risk}"),
        *([(f"{who.name} succeeds", moves.Succeed(who.name), flight)] if flight else []),
    ]


def _rescues(state: State, name: str) -> Offers:
    return [
        (f"{name} spends piss to survive" if saver == name else f"{saver} saves {name}", moves.Save(saver, name), "")
        for saver in coach.savers(state, name)
    ]
