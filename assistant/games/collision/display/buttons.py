"""The buttons of Collision. Each is put to the rules, and only what the pile buys is shown while it is barred."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from assistant.gamekit.options import Handover, Option
from assistant.games.collision.rulings import coach
from assistant.games.collision.rulings.chart import cell, words
from assistant.language.words import series
from rules.collision import RULES, chart, events, moves, problems, scenes
from rules.collision.death import PISS_TO_SAVE_ANOTHER, PISS_TO_SURVIVE
from rules.collision.refusals import Why
from rules.collision.state import Character, State
from rules.core import Event, Move, Refusal

Offer = tuple[Move, Option]

_TRICKS = {
    "freeze frame": moves.FreezeFrame(),
    "voice over": moves.VoiceOver(),
    "flip chronology": moves.Flip(),
    "flashback": moves.Flashback(),
    "slow mo": moves.SlowMo(),
    "outline": moves.Outline(),
    "outline in slow mo": moves.Outline(slow_mo=True),
    "montage": moves.Montage(),
    "black and white": moves.BlackAndWhite(),
}
_RESUMING: dict[str, Move] = {"unfreeze": moves.Unfreeze(), "back to the present": moves.FlipBack()}
_TELLERS = {"player": "a win, for the player to tell", "gm": "a loss, for the GM to tell", "both": "a draw"}
_BARS = {
    Why.PILE_TOO_SMALL: "costs {price}: {short} short",
    Why.NEEDS_A_FREEZE_FRAME: "after a freeze frame",
    Why.TRICK_USED_UP: "used up",
    Why.NOT_IN_A_FLASHBACK: "not in a flashback",
}


def playable(state: State) -> list[str]:
    return [*(main.name for main in state.mains), *state.scene.rigged]


def for_a_player(state: State, name: str) -> Iterator[Option]:
    actor = state.cast[name]
    foes: list[Character | int] = [*coach.opponents(state), *chart.DEGREES]
    own = [*_problems(name), *(offer for foe in foes for offer in _conflicts(actor, foe))]
    personal = [(move, replace(option, personal=True)) for move, option in own]
    cuts = [_offer("Scene", move, said) for said, move in ({"end scene": moves.EndScene()} | _RESUMING).items()]
    yield from _legal(state, [*_saves(state, actor), *personal, *cuts])
    yield from _legal(state, [*_take_overs(state), *_tricks("Film tricks")], bars=_BARS)


def for_the_gm(state: State) -> Iterator[Option]:
    """Those that come and go are last, so that the rest keep their places."""
    offers = [
        *_attacks(state),
        _offer("", moves.EndScene(), "end scene"),
        *_tricks("Tricks", gm=True),
        *(_offer("Doom", moves.Doom(name), f"{name} faces certain death", name) for name in state.cast),
        *(_offer("Kill", moves.Kill(name), f"{name} dies", name) for name in state.cast),
        (moves.WrapUp(), Option("", "Wrap up", "wrap up", warning="This ends the game.")),
        *_reveals(state),
        *(
            _offer("Roll-call comes true", moves.ComesTrue(name), f"{name}'s roll call comes true", name)
            for name in state.cast
        ),
        *(_offer("", move, said) for said, move in _RESUMING.items()),
        *(_offer("", moves.Spare(name), f"GM spares {name}") for name in state.cast),
    ]
    return _legal(state, offers)


def handover(refusal: Refusal, state: State) -> Handover | None:
    """When a secondary attacks, the victim's player chooses how to meet it."""
    if refusal.why is not Why.GM_STARTS_IT:
        return None
    foe, victim = state.cast[refusal.details["name"]], state.cast[refusal.details["victim"]]
    answers = tuple(option.sentence for option in _legal(state, _answers(victim, foe)))
    return Handover(victim.name, f"{foe.name} attacks {victim.name}.", answers) if answers else None


def _offer(group: str, move: Move, sentence: str, label: str = "", detail: str = "", about: str = "") -> Offer:
    label = label or sentence
    return move, Option(group, label[0].upper() + label[1:], sentence, detail, about=about)


def _reveals(state: State) -> Iterator[Offer]:
    if state.twist:
        yield _offer("Reveal", moves.RevealTwist(), "reveal the twist", about=state.twist.text)
    for number, note in enumerate(state.notes, 1):
        yield _offer("Reveal", moves.RevealNote(number), f"reveal note {number}", about=note.text)
    for name, secret in state.secrets.items():
        yield _offer("Reveal", moves.RevealSecret(name), f"reveal {name}'s secret", about=secret.text)


def _saves(state: State, actor: Character) -> Iterator[Offer]:
    for name in state.named("doomed"):
        if name == actor.name:
            yield _offer("", moves.Save(name), f"{name} spends piss to survive", "Survive", f"{PISS_TO_SURVIVE} piss")
        else:
            yield _offer(
                "",
                moves.Save(actor.name, name),
                f"{actor.name} saves {name}",
                f"Save {name}",
                f"{PISS_TO_SAVE_ANOTHER} piss",
            )
    for one in state.secondaries if state.in_the_blast else ():
        yield _offer("Somebody dies instead", moves.DieInstead(one.name), f"{one.name} dies instead", one.name)


def _problems(name: str) -> Iterator[Offer]:
    for group, fight, manner in (("Fail", False, ""), ("Fail in a fight", True, " in a fight")):
        for degree in chart.DEGREES:
            move, sentence = moves.Fail(degree, name, fight), f"{name} fails by {degree}{manner}"
            yield move, Option(group, str(degree), sentence, cell(degree, fight).name, under=chart.band(degree))
    yield moves.Succeed(name), Option("", "Succeed", f"{name} succeeds", "free", is_an_attempt=True)


def _conflicts(actor: Character, foe: Character | int) -> Iterator[Offer]:
    """A walk-on is only a vinegar."""
    against: str | int
    if isinstance(foe, int):
        against, vinegar, called, under = foe, foe, f"vinegar {foe}", f"Somebody else\nvinegar {foe}"
    else:
        against, vinegar, called = foe.name, foe.vinegar, foe.name
        under = f"{called}, vinegar\N{NO-BREAK SPACE}{vinegar}"
    name = actor.name
    to_draw, to_win = (problems.piss_to_reach(actor.vinegar, vinegar + lead) for lead in (0, 1))
    for fight, manner in ((True, ""), (False, " without a fight")):
        for piss in sorted({0, to_draw, to_win}):
            how = f"{called}{f' with {piss} piss' if piss else ''}{manner}"
            option = Option("Take on", f"Take on {how}", f"{name} takes on {how}", under=under)
            yield moves.Conflict(against, "succeed", name, piss, fight=fight), option
    for fight, manner in ((True, ""), (False, " without a fight")):
        sentence, band = f"{name} fails against {called}{manner}", cell(vinegar, fight).name
        option = Option("Lose to", f"Lose to {called}{manner}", sentence, band, under=under)
        yield moves.Conflict(against, "fail", name, fight=fight), option


def _answers(victim: Character, foe: Character) -> Iterator[Offer]:
    """To an attack, which cannot be met without a fight except by losing."""
    offers = _conflicts(victim, foe)
    return ((move, option) for move, option in offers if option.group == "Lose to" or getattr(move, "fight", True))


def _attacks(state: State) -> Iterator[Offer]:
    """The GM's people never fail or succeed. When one of them starts something, the player says how it goes."""
    for foe in coach.opponents(state):
        for name in problems.possible_owners(state):
            for move, answer in _answers(state.cast[name], foe):
                yield move, replace(answer, group="A secondary attacks", under=f"{foe.name}\n{name}")


def _take_overs(state: State) -> Iterator[Offer]:
    if state.scene.rigged:
        yield _offer("Take over", moves.KeepThem(), "keep them", about=f"{series(state.scene.rigged)}, a scene longer")
    for one in coach.opponents(state):
        free = scenes.quote(state, [one.name]).free
        about = ", ".join(filter(None, [one.stereotype, f"with {series(free)} free" if free else ""]))
        yield _offer("Take over", moves.TakeOver(one.name), f"take over {one.name}", one.name, about=about)


def _tricks(group: str, gm: bool = False) -> Iterator[Offer]:
    for said, move in _TRICKS.items():
        trick = words().tricks[move.trick]
        about = (gm and trick.gm) or trick.means
        yield _offer(group, replace(move, gm=gm), f"GM {said}" if gm else said, said, about=about)


def _legal(state: State, offers: Iterable[Offer], bars: Mapping[Any, str] = {}) -> Iterator[Option]:
    """With those that are refused for one of `bars`."""
    for move, option in offers:
        try:
            happened = RULES.decide(state, move)
        except Refusal as refusal:
            if refusal.why in bars:
                yield replace(option, barred=bars[refusal.why].format_map(refusal.details))
            continue
        change = RULES.replay(state, happened).pile - state.pile
        tellers = [_TELLERS[event.teller] for event in happened if isinstance(event, events.Contested)]
        fates = map(_fate, happened) if isinstance(move, moves.Conflict) else ()
        detail = " · ".join(filter(None, [f"pile {change:+}" if change else "", option.detail, *tellers, *fates]))
        warning = " ".join(filter(None, [option.warning, *map(_warning, happened)]))
        yield replace(option, detail=detail, warning=warning)


def _fate(event: Event) -> str:
    if isinstance(event, events.Doomed):
        return f"dooms {event.name}"
    return f"kills {event.name}" if isinstance(event, events.Died) else ""


def _warning(event: Event) -> str:
    match event:
        case events.Doomed(name):
            return f"This dooms {name}, who dies when the scene ends unless saved."
        case events.Died(name):
            return f"This kills {name}."
        case events.HandedBack(names):
            return f"This hands {series(names)} back to the GM."
    return ""
