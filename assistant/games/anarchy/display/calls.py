"""What the game is waiting for, from each player and from the GM."""

from assistant.games.anarchy.rulings import coach
from assistant.language.words import series
from assistant.story.moments import Moment
from rules.anarchy import moves, rolling, scenes
from rules.anarchy.state import GM, Attribute, Member, State


def for_the_players(state: State) -> dict[str, str]:
    return {name: call for name, someone in state.members.items() if (call := _call(state, someone))}


def for_the_gm(now: Moment[State]) -> str:
    state = now.after
    if theirs := [name for name in state.owed if coach.chooser(state.members[name]) not in state.members]:
        telling = "tell how it goes, and to " if "winner" in now.facts else ""
        return f"Yours to {telling}pick the setback for {series(theirs)}."
    if theirs := [name for name in rolling.unrolled(state) if state.is_locked and name not in state.members]:
        return f"The dice for {series(theirs)} are yours: tap Real dice, or Roll."
    return _framing(state, GM)


def _call(state: State, someone: Member) -> str:
    name, choosers = someone.name, {owing: coach.chooser(state.members[owing]) for owing in state.owed}
    if choosers.get(name) == name:
        if someone.flips_owed:
            return "Your choice: which die turns to Order?"
        if any(side.name == name for side in state.last_sides):
            return "You won. Tell how, aloud or with Edit, and choose what you gain."
        return "You won, as a helper. Choose what you gain."
    if losers := [owing for owing, chooser in choosers.items() if chooser == name]:
        return f"Your choice: the setback for {series(losers)}."
    if name in choosers:
        return f"You lost. {choosers[name] if choosers[name] in state.members else 'The GM'} picks your setback."
    if someone.is_out:
        farewell = "You have one last scene to frame: your farewell." if name in state.farewells else ""
        return f"{name} has been taken. {farewell or 'You can still add to the story in your own words.'}"
    if state.is_locked and name in rolling.unrolled(state):
        return "The pools are locked, and your dice are wanted."
    if state.owed:
        waited_for = dict.fromkeys(one if one in state.members else "the GM" for one in choosers.values())
        return f"Play goes on after a choice by {series(list(waited_for))}."
    if name in state.sides and not state.is_locked:
        return f"{'Add' if state.sides[name].stakes else 'Give your stakes, add'} any dice that fit, and then roll."
    if any(isinstance(offer.move, moves.Help) for offer in coach.additions(state, someone)):
        return "You could help, and share in what follows."
    return _framing(state, name) or ("" if state.scene.framer or state.last_sides or state.sides else _welcome(someone))


def _welcome(someone: Member) -> str:
    body = someone.attributes[Attribute.BODY]
    return (
        "The GM frames the first scene. Then say what you do, and open a conflict when somebody is in your way. "
        f"Body {body} means {body.anarchy} Anarchy and {body.order} Order dice."
    )


def _framing(state: State, name: str) -> str:
    if not state.active or state.sides or state.owed or scenes.next_framer(state) != name:
        return ""
    if state.scene.framer:
        return "When this scene is played out, the next is yours: tap New scene."
    return "The first scene is yours to frame: tap New scene."
