"""The buttons of Collision. Each is offered only if the rules would allow its move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from assistant.gamekit.options import Option
from assistant.games.collision.rulings import coach
from assistant.games.collision.rulings.chart import cell
from assistant.language.words import series
from rules.collision import RULES, chart, events, moves, problems
from rules.collision.death import PISS_TO_SAVE_ANOTHER, PISS_TO_SURVIVE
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
_SCENES = {"unfreeze": moves.Unfreeze(), "end scene": moves.EndScene(), "back to the present": moves.FlipBack()}
_TELLERS = {"player": "you tell it", "gm": "the GM tells it", "both": "a draw"}


def playable(state: State) -> list[str]:
    return [*(main.name for main in state.mains), *state.scene.rigged]


def for_a_player(state: State, name: str) -> Iterator[Option]:
    actor = state.cast[name]
    own = [*_problems(name), *(offer for foe in coach.opponents(state) for offer in _conflicts(actor, foe))]
    personal = [(move, replace(option, personal=True)) for move, option in own]
    return _legal(state, [*_saves(state, actor), *personal, *_spending(state)], _TELLERS)


def for_the_gm(state: State) -> Iterator[Option]:
    offers = [
        *_attacks(state),
        *(_offer("", move, said) for said, move in _SCENES.items()),
        _offer("Reveal", moves.RevealTwist(), "reveal the twist"),
    ]
    offers += [_offer("Reveal", moves.RevealNote(n), f"reveal note {n}") for n in range(1, len(state.notes) + 1)]
    offers += [_offer("Reveal", moves.RevealSecret(name), f"reveal {name}'s secret") for name in state.secrets]
    offers += [_offer("Tricks", replace(move, gm=True), f"GM {said}", said) for said, move in _TRICKS.items()]
    for name in state.cast:
        offers += [
            _offer("", moves.Spare(name), f"GM spares {name}"),
            _offer("Doom", moves.Doom(name), f"{name} faces certain death", name),
            _offer("Kill", moves.Kill(name), f"{name} dies", name),
            _offer("Roll-call comes true", moves.ComesTrue(name), f"{name}'s roll call comes true", name),
        ]
    wrap_up = Option("", "Wrap up", "wrap up", warning="This ends the game.")
    return _legal(state, [*offers, (moves.WrapUp(), wrap_up)], _TELLERS | {"player": "the player tells it"})


def _offer(group: str, move: Move, sentence: str, label: str = "", detail: str = "") -> Offer:
    label = label or sentence
    return move, Option(group, label[0].upper() + label[1:], sentence, detail)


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
    yield _offer("", moves.Succeed(name), f"{name} succeeds", "Succeed", "free")


def _conflicts(actor: Character, foe: Character) -> Iterator[Offer]:
    name = actor.name
    to_draw, to_win = (problems.piss_to_reach(actor.vinegar, foe.vinegar + lead) for lead in (0, 1))
    for piss in sorted({0, to_draw, to_win}):
        spent = f" with {piss} piss" if piss else ""
        move = moves.Conflict(foe.name, "succeed", name, piss)
        sentence = f"{name} takes on {foe.name}{spent}"
        yield _offer("Take on", move, sentence, foe.name + spent, f"vinegar {foe.vinegar}")
    for fight, manner in ((True, ""), (False, " without a fight")):
        move = moves.Conflict(foe.name, "fail", name, fight=fight)
        sentence = f"{name} fails against {foe.name}{manner}"
        yield _offer("Lose to", move, sentence, foe.name + manner, cell(foe.vinegar, fight).name)


def _attacks(state: State) -> Iterator[Offer]:
    """The GM's people never fail or succeed. When one of them starts something, the player says how it goes."""
    for foe in coach.opponents(state):
        for name in problems.possible_owners(state):
            for move, answer in _conflicts(state.cast[name], foe):
                label, under = f"{answer.group} {answer.label}", f"{foe.name}\n{name}"
                yield move, replace(answer, group="A secondary attacks", label=label, under=under)


def _spending(state: State) -> Iterator[Offer]:
    yield _offer("Take over", moves.KeepThem(), "keep them")
    for one in coach.opponents(state):
        yield _offer("Take over", moves.TakeOver(one.name), f"take over {one.name}", one.name)
    yield from (_offer("Film tricks", move, said) for said, move in _TRICKS.items())
    yield from (_offer("Scene", move, said) for said, move in _SCENES.items())


def _legal(state: State, offers: Iterable[Offer], who_tells: dict[str, str]) -> Iterator[Option]:
    for move, option in offers:
        try:
            happened = RULES.decide(state, move)
        except Refusal:
            continue
        change = RULES.replay(state, happened).pile - state.pile
        tellers = [who_tells[event.teller] for event in happened if isinstance(event, events.Contested)]
        fates = map(_fate, happened) if isinstance(move, moves.Conflict) else ()
        detail = " · ".join(filter(None, [f"{change:+}" if change else "", option.detail, *tellers, *fates]))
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
