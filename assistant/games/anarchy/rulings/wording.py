"""A ruling in words: what happened to the dice, and what is owed next."""

import re
from collections.abc import Iterator, Sequence

from assistant.gamekit.game import Wording
from assistant.games.anarchy.display import documents, summary
from assistant.games.anarchy.rulings import coach
from assistant.language.words import counted, series
from assistant.storage.records import Json
from rules.anarchy import RULES, events
from rules.anarchy.conflicts import CROSSINGS_TO_LOSE_THE_LIMIT
from rules.anarchy.dice import Colour, Faces
from rules.anarchy.state import GM, OPPOSITION, State
from rules.core import Event

_BUILDING = (events.TraitUsed, events.RelationshipUsed, events.SecretProtected, events.Helped, events.BowedOut)
_STEPS = (
    events.Rolled,
    events.ChoiceMade,
    events.DieTurned,
    events.ConflictDropped,
    events.SessionBegan,
    events.Settled,
)
_MARGINS = {
    "successes": "",
    "dice": " on the higher dice",
    "attribute": " on the higher attribute",
    "named first": ", being named first",
}
_NEARLY_TAKEN = 3
_NO_DIE_BACK = "No die comes back, since that takes a pool with two Order dice or more."
_WANTING = re.compile(r"^(?:(?:i|we|she|he|they) (?:wants?|needs?|would like)|wants?) (?=\S)", re.IGNORECASE)


def word(before: State, happened: Sequence[Event], after: State) -> Wording:
    lines: list[str] = []
    on_show: list[str] = []  # with a settled conflict's dice, or on the sheets
    for event, state in RULES.unfold(before, happened):
        line = _conflict(event, state) or _consequence(event, state) or _setup(event, state)
        lines.insert(0 if isinstance(event, events.Settled | events.DeadHeat) else len(lines), line)
        on_show += [line] if isinstance(event, events.Rolled | events.TrustChanged) else []
        on_show += [_colouring(event, state)] if isinstance(event, events.Settled) else []
    facts = {name: fact for event in happened for name, fact in _facts(event).items()}
    advice = list(filter(None, _advice(happened, after)))
    is_a_menu = after.owed or any(isinstance(event, events.ConflictOpened) for event in happened)
    asides = (*(on_show if "winner" in facts else ()), *(advice if is_a_menu else ()))
    return Wording("\n".join(filter(None, [*lines, *advice])), facts, asides=asides)


def _advice(happened: Sequence[Event], after: State) -> Iterator[str]:
    if any(isinstance(event, events.ConflictOpened) for event in happened):
        if first := next((name for name in after.sides if name in after.members), None):
            yield f'What is at stake? Say "{first} wants to ...".'
        yield 'Add what the table agrees is relevant, then say "odds" or "roll".'
        yield from coach.what_can_be_added(after)
    elif after.sides and any(isinstance(event, _BUILDING) for event in happened):
        yield f"Now {summary.pools(after)}."
    if any(
        isinstance(event, _STEPS) or (isinstance(event, events.SceneFramed) and event.farewell) for event in happened
    ):
        yield coach.next_step(after)


def warning(happened: Sequence[Event], before: State) -> str:
    """A roll can take somebody too, but nobody knows that beforehand."""
    taken = series([event.who for event in happened if isinstance(event, events.Taken)])
    is_by_choice = not any(isinstance(event, events.Rolled) for event in happened)
    return f"That gives {taken} up to Order." if taken and is_by_choice else ""


def wanted(stakes: str) -> str:
    """As they read after "wants:"."""
    return _WANTING.sub("", stakes)


def _facts(event: Event) -> Json:
    match event:
        case events.Settled(winner, flavour):
            return {"winner": winner, "flavour": flavour.value}
        case events.DeadHeat():
            return {"reroll": True}
        case events.SceneFramed(framer, colour):
            return {"framer": framer, "colour": colour}
    return {}


def _called(name: str) -> str:
    return f"The {name}" if name in (GM, OPPOSITION) else name


def _faces(faces: Faces) -> str:
    shown = {"Anarchy": faces.anarchy, "Order": faces.order}
    return ", ".join(f"{colour} {' '.join(map(str, dice))}" for colour, dice in shown.items() if dice)


def _colouring(settled: events.Settled, state: State) -> str:
    teller = f"{settled.winner}'s player" if settled.winner in state.members else "The GM"
    meaning = "the cause gains ground" if settled.flavour is Colour.ANARCHY else "the authorities get closer"
    return f"{settled.flavour.title()} flavour: {meaning}. {teller} tells how."


def _conflict(event: Event, state: State) -> str:
    match event:
        case events.ConflictOpened(sides):
            attributes = series(list(dict.fromkeys(side.attribute for side in sides)))
            changes = [
                f"{side.name}'s pool is {why}." for side in sides if (why := summary.why_changed(state, side.name))
            ]
            return " ".join([f"A conflict of {attributes}: {summary.pools(state)}.", *changes])
        case events.StakesSet(who, text):
            return f"{_called(who)} wants: {wanted(text)}"
        case events.TraitUsed(who, name) | events.RelationshipUsed(who, name):
            return f"{who} draws on {name}."
        case events.SecretProtected(who):
            return f"{who} has a Secret to protect."
        case events.Helped(who, target, dice):
            return f"{who} lends {target} {counted(dice.size, 'die', 'dice')} ({dice}), and shares in what follows."
        case events.LineCrossed(who):
            return f"{who} crosses the line, and will roll half as many dice next time."
        case events.BowedOut(who):
            pools = series([f'"{offer.sentence}"' for offer in coach.flips(state, state.members[who])], "or")
            back = f"That may win a die back: {pools}." if pools else _NO_DIE_BACK
            return f"{who} will not cross the line, and bows out. {back}"
        case events.ConflictDropped():
            return "The conflict is over, with no winner."
        case events.Rolled(who, faces):
            return f"{_called(who)}: {_faces(faces)} ({counted(faces.successes.size, 'success', 'successes')})."
        case events.DeadHeat():
            return "A dead heat. Everyone rolls the same pool again."
        case events.Settled(winner, margin=margin):
            return f"{_called(winner)} wins{_MARGINS[margin]}. {_colouring(event, state)}"
    return ""


def _consequence(event: Event, state: State) -> str:
    match event:
        case events.CrossingCounted(who):
            crossings = state.members[who].crossings
            is_gone = " The Limit is gone." if crossings == CROSSINGS_TO_LOSE_THE_LIMIT else ""
            return f"That is crossing {crossings} of {CROSSINGS_TO_LOSE_THE_LIMIT} for {who}.{is_gone}"
        case events.TrustChanged(who, target, points):
            return f"{who}'s trust in {target} is now {points}."
        case events.DieTurned(who, attribute, to):
            left = state.members[who].anarchy_left
            warning = f" Only {left} left before Order takes {who}." if 0 < left <= _NEARLY_TAKEN else ""
            pool = state.members[who].attributes[attribute]
            return f"A die of {who}'s {attribute} turns to {to.title()}: {pool}.{warning}"
        case events.Taken(who):
            others = " Everyone else loses a die to Order." if state.active else ""
            return f"{who} has no Anarchy left, and is TAKEN.{others}"
        case events.TraitGained(who, name, colour):
            return f"{who} has the {colour.title()} trait {name}."
        case events.RelationshipGrew(who, name):
            return f"{who}'s relationship with {name} is now {state.members[who].relationships[name]}."
        case events.Shifted(who, attribute, by):
            return f"{who} has one die {'more' if by > 0 else 'less'} at the next use of {attribute}."
        case events.Converted(who, name):
            return f"{who}'s {name} counts as {state.members[who].counts_as(name).title()} at its next use."
        case events.SceneFramed(framer, colour, farewell):
            kind = (
                "a farewell: show beyond doubt that the state has won"
                if farewell
                else "a colour scene, with no conflict"
            )
            framing = kind if colour else "it, heading for a conflict"
            return f"Scene {state.scene.number}. {_called(framer)} frames {framing}."
        case events.SessionBegan():
            return f"Session {state.session} begins, and everyone has a colour scene again."
    return ""


def _setup(event: Event, state: State) -> str:
    match event:
        case events.MemberAdded(name, attributes):
            return f"{name} joins the cell: {documents.scores(attributes)}."
        case events.NpcAdded(name, kind, attributes):
            return f"{name}, {kind}: {documents.scores(attributes)}."
        case events.Edited(who, attributes):
            return f"{who} now has {documents.scores(attributes)}."
        case events.Answered(who, topic, text):
            return f"{who}'s {topic}: {text}"
        case events.Erased(who, name):
            return f"{name} is off {who}'s sheet."
        case events.Renamed(who, new_name):
            return f"{who} now answers to {new_name}."
        case events.Removed(who):
            return f"{who} is out of the story."
        case events.IdeaSet():
            return "The idea is kept, at the head of the prep sheet."
        case events.FactSet(about, text):
            return f"The {about}: {text}"
        case events.NoteAdded():
            return "Noted on the prep sheet."
        case events.GoalSet(text):
            return f"The goal: {text}"
        case events.Titled(text):
            return f"The title: {text}"
    return ""
