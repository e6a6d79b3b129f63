"""What the player's answer to a beat does to the plot. The rules have already said how it went."""

from typing import get_args

from assistant.games.collision.story.solo import finale, last_word, outlines, schemes
from assistant.games.collision.story.solo.plot import Beat, Errand, small_fry
from assistant.games.collision.story.solo.take import Take
from assistant.storage.records import ThreadClosed
from rules.collision import events

Action = events.Failed | events.Succeeded | events.Contested

SCRAPES_THROUGH = 6  # a failure up to this still gets the job done
TO_BE_FACED = ("feud", "showdown", "last_word")
_OF_THE_FINALE = ("last_word", "last_chance", "scheme", "showdown", "grab")
LOUD = 13  # from this, a main's failure reaches the villain's ears


def settle(take: Take, action: Action) -> None:
    plot, beat = take.plot, take.plot.beat
    actor = take.state.cast.get(action.who or "")
    is_loud = isinstance(action, events.Failed) and action.degree >= LOUD and actor and actor.is_main
    if beat and not beat.victims and beat.kind != "curtain" and _answers(action, beat):
        plot.beat = None
        follow = _follow_in_the_finale if plot.has_met_the_villain and beat.kind in _OF_THE_FINALE else _follow_from
        follow(take, beat.model_copy(update={"who": action.who or beat.who}), action)
    if is_loud and not (plot.was_loud or plot.is_closed or plot.is_the_finale):
        plot.was_loud = True
        take.state_that(take.words("villain.noise.any", take.blanks(action.who or "")))


def pass_the_thing_on(take: Take) -> None:
    """The dead hold nothing."""
    plot = take.plot
    if plot.crew_has_it or take.is_alive(plot.holder) or plot.has_met_the_villain:
        return
    heirs = [one.name for one in small_fry(take.state)] or [take.boss]
    foe = plot.scheme and plot.scheme.target
    at_the_death = [name for name in (*take.state.scene.rigged, foe) if name in heirs]
    late, plot.holder = plot.holder, at_the_death[0] if at_the_death else take.rng.choice(heirs)
    plot.holder_is_known = bool(at_the_death)
    if at_the_death:
        take.state_that(take.words("upshots.inherited.any", take.blanks(plot.holder, late)))


def _answers(action: Action, beat: Beat) -> bool:
    """Anything settles a problem. A clash that matters has to be faced, or fled."""
    if beat.kind == "showdown" and isinstance(action, events.Succeeded):
        return True
    if beat.kind in ("showdown", "last_word") and isinstance(action, events.Failed):
        return True
    return beat.kind not in TO_BE_FACED or getattr(action, "against", None) is not None


def _went_well(action: Action) -> bool:
    return isinstance(action, events.Succeeded) or (isinstance(action, events.Contested) and action.teller != "gm")


def _is_done(action: Action) -> bool:
    return _went_well(action) or (isinstance(action, events.Failed) and action.degree <= SCRAPES_THROUGH)


def _follow_from(take: Take, beat: Beat, action: Action) -> None:
    plot, went_well = take.plot, _went_well(action)
    is_done = _is_done(action)
    if is_done and not went_well and beat.kind in (*get_args(Errand), "theft", "scheme") and take.is_alive(beat.who):
        _say(take, "scraped.any", beat)  # the failure has been told as one, so this says why it did not matter
    match beat.kind:
        case "place" if went_well and take.setting.prop and not take.state.scene.rigged:
            plot.props.append(take.setting.prop)
            _say(take, "prop.any", beat, prop=take.setting.prop)
        case "thread" if went_well:
            take.passages.append(ThreadClosed(id=beat.thread))
        case "tail" if not is_done:
            plot.was_loud = True
        case kind if kind in get_args(Errand):
            _after_an_errand(take, beat, is_done)
        case "standoff":
            _after_a_standoff(take, beat, went_well)
        case "fight":
            _after_a_fight(take, beat, action)
        case "theft":
            plot.holder = "" if is_done else plot.holder
            _say(take, f"theft.{'clean' if went_well else 'messy' if is_done else 'botched'}", beat)
        case "scheme" if plot.scheme and is_done and take.is_alive(beat.who):
            schemes.arrange(take, plot.scheme)
        case "scheme" if take.is_alive(beat.who):
            _say(take, "arranged.nothing", beat)
        case "feud":
            _after_a_feud(take, beat, action)


def _follow_in_the_finale(take: Take, beat: Beat, action: Action) -> None:
    plot = take.plot
    if beat.kind == "showdown" or (beat.kind.startswith("last") and getattr(action, "against", None) == take.boss):
        finale.after_the_showdown(take, beat, action)
    elif beat.kind == "last_word":
        last_word.after_facing(take, beat, action)
    elif beat.kind == "grab":
        plot.holder = "" if _is_done(action) else take.boss
    elif beat.kind == "scheme" and plot.scheme and take.is_alive(beat.who):
        if not _is_done(action):
            _say(take, "arranged.nothing", beat)
            return
        if not _went_well(action):
            _say(take, "scraped.any", beat)
        last_word.win_round(take, beat.who, plot.scheme.target or beat.who)


def _after_an_errand(take: Take, beat: Beat, is_done: bool) -> None:
    plot, topic = take.plot, "done" if is_done else "botched"
    is_with_the_holder = beat.foe == plot.holder and plot.holder_is_known
    match beat.kind, is_done:
        case "favour", True if is_with_the_holder:
            plot.holder, topic = "", "repaid"
        case "repair", True:
            plot.is_mended = plot.bought_time = True
        case "getaway", True:
            plot.agenda = []
        case "getaway", False if plot.agenda:
            pass  # the fight is still to come
        case "getaway" | "sale", False if plot.crew_has_it:
            plot.holder, plot.holder_is_known, topic = beat.foe, True, "robbed"
        case "audience" | "proof", True:
            plot.bought_time, plot.has_proof = True, plot.has_proof or beat.kind == "proof"
        case "clue" | "excuse" | "trouble" | "audience" | "proof", False:
            plot.was_loud = True
    _say(take, f"{beat.kind}.{topic}", beat)
    if beat.kind == "clue" or (beat.kind == "favour" and is_done):
        _learn_who_has_it(take, beat, "overheard" if beat.kind == "clue" else "told")


def _learn_who_has_it(take: Take, beat: Beat, how: str) -> bool:
    plot = take.plot
    if plot.crew_has_it or plot.holder_is_known:
        return False
    plot.holder_is_known = True
    _say(take, f"lead.{'self' if plot.holder == beat.foe else how}", beat, holder=plot.holder)
    return True


def _after_a_standoff(take: Take, beat: Beat, went_well: bool) -> None:
    """Win or lose, anybody who is not hunting the thing says who has it. Only a win gets at a secret."""
    plot = take.plot
    if beat.foe in outlines.heavies(take):
        _say(take, f"excuse.{'done' if went_well else 'cowed'}", beat)
    elif not _learn_who_has_it(take, beat, "told" if went_well else "taunted"):
        if not went_well:
            _say(take, "lead.nothing", beat)
        elif beat.foe not in take.state.secrets:
            _say(take, "lead.warning", beat)
    if went_well and beat.foe in take.state.secrets and beat.foe not in plot.cracked:
        plot.cracked.append(beat.foe)
        _say(take, "lead.secret", beat)


def _after_a_fight(take: Take, beat: Beat, action: Action) -> None:
    plot = take.plot
    if isinstance(action, events.Contested) and action.teller == "player":
        plot.cracked += [beat.foe] if beat.foe not in plot.cracked else []
        _say(take, "fight.won", beat)
    elif not _went_well(action) and plot.crew_has_it and take.is_alive(beat.foe):
        plot.holder, plot.holder_is_known = beat.foe, True
        _say(take, "fight.robbed", beat)


def _after_a_feud(take: Take, beat: Beat, action: Action) -> None:
    """It is to the death, unless the caller loses and lives. Then the one who was called on blames the villain."""
    foe = str(getattr(action, "against", beat.foe))
    if foe not in take.state.cast or foe == take.boss:
        return
    beat.foe = foe
    if isinstance(action, events.Contested):
        victims = {"player": [foe], "gm": [beat.who], "both": [beat.who, foe]}[action.teller]
        take.plot.beat = Beat(kind="loser", victims=victims)
        winner = beat.who if action.teller != "gm" else foe
        topic = "both" if action.teller == "both" else "one"
        take.state_that(take.words(f"killings.feud.{topic}", take.blanks(winner, victims[-1])))
    else:
        schemes.join_the_ambush(take, foe)
        _say(take, "arranged.provoked", beat)


def _say(take: Take, name: str, beat: Beat, **more: str) -> None:
    take.state_that(take.words(f"upshots.{name}", take.blanks(beat.who, beat.foe, **more)))
