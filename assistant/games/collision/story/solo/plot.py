"""Where the film stands: who has the thing, how near the villain is, and what the players have arranged.

It is stored whole after each of the GM's turns, so undo and redo carry it with them. It holds no secret of the prep.
"""

import re
from collections.abc import Iterable
from random import Random
from typing import Literal

from pydantic import BaseModel

from assistant.gamekit import details, whereabouts
from assistant.games.collision.story import situation
from assistant.storage.records import Plotted
from assistant.story.moments import Moment
from rules.collision.state import Character, State

AT_THE_DOOR = 5  # the heat at which the finale comes
NOTHING_TO_LOSE = 3  # what a secondary whose secret is out adds to an ambush
DESERTERS = 4  # how much less an ambush needs, once the crew can prove the twist

# In a "sale", somebody offers to mind the thing, and means to sell it.
SceneKind = Literal[
    "lead", "favour", "job", "sale", "repair", "squeeze", "trouble", "audience", "turn", "rigged", "finale"
]
SchemeKind = Literal["delivery", "frame", "feud", "ambush"]
Errand = Literal[
    "clue", "favour", "sale", "repair", "excuse", "getaway", "trouble", "audience", "proof"
]  # each has a page of its own
Problem = Errand | Literal["place", "thread", "tail", "theft", "own", "scheme", "grab"]
Clash = Literal["standoff", "fight", "feud", "showdown", "last_word"]
LastAim = Literal["turn", "blame", "fetch", "escape"]
Killing = Literal["patsy", "ambush", "loser", "last_stand"]  # "go on" carries it out
BeatKind = Problem | Clash | Killing | Literal["last_chance", "curtain"]

_NOUN_PHRASE = re.compile(
    r"\b(?:the|an?|their|\w+'s) ((?:(?!(?:the|an?|they|that|which|who|was|were|is|are|has|have|had|and|but|for|to|in"
    r"|on|at|of|from|with|by|went|got|turn\w*)\b)[a-z-]+ ?){1,3})",
    re.IGNORECASE,
)
_NOT_A_THING = re.compile(r"\b(crew|lads|boys|girls|gang|mains|three|four|two|weekend|night|morning)\b")


class Beat(BaseModel):
    """What the GM has put to the player."""

    kind: BeatKind
    who: str = ""
    foe: str = ""
    doing: str = ""
    thread: str = ""  # the id of the one that a success closes
    victims: list[str] = []


class Scheme(BaseModel):
    """What a rigged scene is for."""

    kind: SchemeKind
    who: str
    target: str = ""


class Outline(BaseModel):
    """A scene before it is played."""

    kind: SceneKind
    place: str
    foe: str = ""
    complication: int | None = None  # which of the prep's it plays


class Fact(BaseModel):
    """A yes or a no that has been given, and so stays true."""

    about: list[str]
    holds: bool
    told: str


class Plot(BaseModel):
    scene_number: int = 0
    scene: Outline | None = None
    agenda: list[BeatKind] = []  # still to come in this scene
    beat: Beat | None = None
    is_closed: bool = True  # the scene has run its course
    was_loud: bool = False
    bought_time: bool = False  # so this scene does not bring the villain nearer
    next_scene: Outline | None = None  # chosen by the player or an LLM
    turns: int = 0  # scenes that the mains have had
    kinds: list[SceneKind] = []  # of those scenes
    heat: int = 0
    holder: str = ""  # of the thing; nobody's name once the crew has it
    holder_is_known: bool = False
    scheme: Scheme | None = None
    rigged: list[str] = []  # so far
    rigged_in_a_row: int = 0
    patsy: str = ""
    patsy_paid: bool = False
    ambushers: list[str] = []
    proof: str = ""  # of the twist, once the crew knows what it would be
    has_proof: bool = False
    is_mended: bool = False  # if the downer spoilt the thing
    lost_nerve: bool = False  # in the finale, so only the pile can still win anybody round
    won_round: list[str] = []  # there and then, so they make no entrance
    had_last_word: bool = False
    has_a_way_out: bool = False
    waits_outside: str = ""  # whoever gave them that, and so is in no shoot-out
    went_in_person: bool = False  # a main beat the villain
    cracked: list[str] = []  # whose secrets the crew has earned
    met: list[str] = []
    places: list[str] = []
    props: list[str] = []
    is_tailed: bool = False
    facts: list[Fact] = []
    heard: list[str] = []  # the keys of problems, and of threads that have been made into one

    @property
    def crew_has_it(self) -> bool:
        return not self.holder

    @property
    def is_the_finale(self) -> bool:
        return bool(self.scene and self.scene.kind == "finale")

    @property
    def has_met_the_villain(self) -> bool:
        """It stays so through any scene that cuts away from the finale."""
        return "finale" in self.kinds

    def rename(self, old: str, new: str) -> None:
        for part in (self, self.scene, self.next_scene, self.beat, self.scheme):
            for field, value in part or ():
                if field in ("holder", "patsy", "who", "foe", "target") and value == old:
                    setattr(part, field, new)
                elif field in ("rigged", "ambushers", "cracked", "met", "victims", "won_round"):
                    setattr(part, field, [new if name == old else name for name in value])


def stored(moments: Iterable[Moment[State]]) -> Plot | None:
    """The latest. A corrected move keeps the passages of its first version, and those plots are not its own."""
    for moment in moments:
        for passage in reversed(moment.passages):
            if isinstance(passage, Plotted) and passage.step == moment.id:
                return Plot.model_validate(passage.plot)
    return None


def fresh(state: State, seed: str) -> Plot:
    """The downer may say who has the thing. A game that is under way starts with the villain some way along."""
    holders = small_fry(state) or state.secondaries
    fate = situation.of(state).fate
    named, is_in_hand = "" if fate == "ruined" else keeper(state), fate in details.IN_HAND
    named = named or (go_between(state) if _is_the_villain_s(state) else "")
    holder = named or (Random(f"{seed} holder").choice(holders).name if holders and not is_in_hand else "")
    return Plot(holder=holder, holder_is_known=bool(named), heat=min(state.scene_number - 1, AT_THE_DOOR - 2))


def named_holder(state: State) -> str:
    """The secondary who, by the downer, has the thing."""
    players = (played_by(one, state) for one in situation.of(state).people if one.has_it)
    return next((name for name in players if is_alive(state, name) and name != state.antagonist), "")


def keeper(state: State) -> str:
    """The same. A thing whose place is known needs somebody there, so failing its staff the cheapest will do."""
    place = situation.of(state).kept_at
    if (named := named_holder(state)) or not place:
        return named
    staff = whereabouts.staff_of(place)
    ranked = sorted(small_fry(state), key=lambda one: (one.stereotype not in staff, bool(one.works_for), one.vinegar))
    return ranked[0].name if ranked else ""


def go_between(state: State) -> str:
    """Who minds the thing for the villain, or has it if nobody else is said to. A cheap one, but not the cheapest."""
    fry, their_own = cheapest_first(state), from_the_downer(state)
    ours = [name for name in fry if name not in their_own]
    return "".join(ours[1:2] or fry[1:2])


def cheapest_first(state: State) -> list[str]:
    """The small fry."""
    return [one.name for one in sorted(small_fry(state), key=lambda one: one.vinegar)]


def from_the_downer(state: State) -> set[str]:
    return {played_by(one, state) for one in situation.of(state).people}


def _is_the_villain_s(state: State) -> bool:
    told = situation.of(state)
    has_it = any(one.has_it and played_by(one, state) == state.antagonist for one in told.people)
    return told.fate == "wanted" or (has_it and told.fate != "ruined")


def place_of_the_thing(plot: Plot, state: State) -> str:
    """Where the prep says that it is, until it changes hands."""
    told = situation.of(state)
    return told.kept_at if told.fate != "ruined" and plot.holder and plot.holder == keeper(state) else ""


def played_by(person: details.Person, state: State) -> str:
    """The secondary who is that person from the downer, if there is one."""
    is_them = (
        one.name
        for one in state.secondaries
        if (person.name in one.name if person.name else one.stereotype == person.trade)
    )
    return next(is_them, "")


def villain(state: State) -> Character | None:
    """The untouchable, or in a cast without one the hardest secondary."""
    if state.antagonist:
        return state.cast[state.antagonist]
    return max(state.secondaries, key=lambda one: one.vinegar, default=None)


def small_fry(state: State) -> list[Character]:
    """The living secondaries, bar the villain."""
    boss = villain(state)
    return [one for one in state.secondaries if one.status == "alive" and one is not boss]


def is_alive(state: State, name: str) -> bool:
    return name in state.cast and state.cast[name].status == "alive"


def weight(state: State, name: str) -> int:
    """What one secondary brings to an ambush."""
    secret = state.secrets.get(name)
    return state.cast[name].vinegar + (NOTHING_TO_LOSE if secret and secret.revealed else 0)


def ambush_strength(plot: Plot, state: State) -> int:
    return sum(weight(state, name) for name in plot.ambushers if is_alive(state, name))


def ambush_needs(plot: Plot, state: State, boss: str) -> int:
    return state.cast[boss].vinegar + 1 - DESERTERS * plot.has_proof


def thing(state: State) -> str:
    """A game whose prep names none takes the first thing in its downer."""
    if state.thing:
        return state.thing
    phrases = (found[1].strip() for found in _NOUN_PHRASE.finditer(state.downer))
    return next((f"the {one}" for one in phrases if one.islower() and not _NOT_A_THING.search(one)), "the goods")
