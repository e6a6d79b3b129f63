"""Every sentence of Anarchy."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, get_args

from assistant.games.anarchy.language.commands import MakeItColour, Odds, ShowSheet, Suggest
from assistant.language.description import NewName, Wanted
from assistant.language.names import Roster
from assistant.language.sentences import COMMON_SLOTS, Language, Sentence, typed
from assistant.language.slots import Choice, Name, Number
from rules.anarchy import events, moves
from rules.anarchy.dice import FACES, Colour, Pool
from rules.anarchy.state import GM, OPPOSITION, Attribute, Kind, State, Topic
from rules.core import Event
from rules.names import fold

END_OF_THE_DICE = object()

DICE = "{+parts:count} [{+parts:colour} [[die|dice] and {+parts:count} {+parts:colour}]] {+parts:dice}"
SIDE = f"({{+parts:who}} [with {{+parts:attribute}}]|{DICE})"
SCORES = "[,] body {body:number} [,] intellect {intellect:number} [,] [and] wits {wits:number}"
MIXED_SCORES = " ".join(f"[,] {name} {{+{name}:number}} [{{+{name}:number}}]" for name in Attribute)
ANARCHY_FACES, ORDER_FACES = "({+anarchy:face})+", "order ({+order:face})+"


def conflict(parts: tuple[Any, ...]) -> moves.Conflict:
    sides: list[moves.Entrant] = []
    for part in _with_pools(parts):
        if isinstance(part, Attribute):
            sides[-1] = moves.Entrant(sides[-1].who, part)
        else:
            sides.append(moves.Entrant(part))
    return moves.Conflict(tuple(sides))


def helps(who: str, target: str, parts: tuple[Any, ...] = ()) -> moves.Help:
    return moves.Help(who, target, next(_with_pools(parts), None))


def npc(name: str, kind: Kind, **scores: tuple[int, ...]) -> moves.AddNpc:
    return moves.AddNpc(name, kind, **{key: Pool(*dice) if dice[1:] else dice[0] for key, dice in scores.items()})


def _with_pools(parts: tuple[Any, ...]) -> Iterator[Any]:
    """The parts, with each run like 1, anarchy, 3, order, dice made into a pool. Dice of no colour are Order's."""
    pool, count = Pool(), 0
    for part in parts:
        if isinstance(part, int):
            count = part
        elif isinstance(part, Colour):
            pool, count = pool + Pool.of(part, count), 0
        elif part is END_OF_THE_DICE:
            yield pool + Pool(order=count)
            pool, count = Pool(), 0
        else:
            yield part


CONFLICTS = [
    Sentence(
        f"{SIDE} (against {SIDE})+",
        conflict,
        "Ruth with wits against Gaunt",
        'open one; a side may be "4 order dice", and there may be more than two',
    ),
    typed(
        "{who:side} wants : {text}", moves.Stakes, "Ruth wants: the ledger", "the stakes, which the story is then about"
    ),
    Sentence("stakes for {who:side} [{text:aim}]", moves.Stakes, "stakes for Ruth to get away", "the same, aloud"),
    Sentence("{who} uses [her|his|their] {name:asset}", moves.Use, "Ruth uses Shorthand", "a trait or a relationship"),
    Sentence(
        f"{{who}} helps {{target:who}} [with {DICE}]",
        helps,
        "Omar helps Ruth",
        'add "with 2 anarchy dice" to choose the colours',
    ),
    Sentence(
        "{who} (protects|uses) (her|his|their|the) secret", moves.ProtectSecret, "Ruth protects her secret", "3 dice"
    ),
    Sentence("{who} crosses (the|her|his|their) line", moves.CrossLine, "Ruth crosses the line", "break the Limit"),
    Sentence("{who} bows out", moves.BowOut, "Ruth bows out", "concede sooner than break it"),
]

ROLLING = [
    Sentence("[what are the] odds", Odds, "odds", "the exact chances"),
    Sentence("roll [the dice]", moves.Roll, "roll", "the assistant rolls for whoever has not"),
    Sentence(
        f"{{who:side}} rolls ([anarchy] {ANARCHY_FACES} [[and] {ORDER_FACES}]"
        f"|{ORDER_FACES} [[and] anarchy {ANARCHY_FACES}])",
        moves.GiveFaces,
        "Ruth rolls 6 5 2 order 4 1",
        "real dice: the Anarchy faces, then the Order faces",
    ),
]

CONSEQUENCES = [
    Sentence(
        "{who} gains [a|the] [new] trait [{name:new}]", moves.GainTrait, "Ruth gains trait Cool Head", "a new trait"
    ),
    Sentence(
        "{who} gains [a|the] [new] relationship [[with] {name:new}]",
        moves.GainRelationship,
        "Ruth gains relationship Stan",
        "a new one, of one die",
    ),
    Sentence("{who} deepens {name:asset}", moves.Deepen, "Ruth deepens Father", "one more die on a relationship"),
    Sentence(
        "{who} shifts ([the] attribute|{_:attribute})",
        moves.Shift,
        "Ruth shifts attribute",
        "one die more or less, next time",
    ),
    Sentence("{who} converts {name:asset}", moves.Convert, "Ruth converts Shorthand", "the other colour, next time"),
    Sentence("{who} flips {attribute}", moves.Flip, "Ruth flips wits", "the pool in which a die turns"),
]

SCENES = [
    Sentence("next scene", moves.NextScene, "next scene", "to whoever's turn or farewell it is"),
    Sentence(
        "{who:framer} frames a [{colour:is_colour}] scene",
        moves.Frame,
        "Omar frames a colour scene",
        'in turn or out of it; "GM" too',
    ),
    typed("make (that|this|it) a colour scene", MakeItColour, "make it a colour scene", "the one just framed"),
    Sentence("new session", moves.NewSession, "new session", "another evening"),
]

BLANKS = [
    Sentence(
        "{who} fills [an] {colour} trait [{name:new}]",
        moves.FillTrait,
        "Joyce fills order trait Driving",
        "a starting trait",
    ),
    Sentence(
        "{who} fills [an] {colour} relationship [{name:new}]",
        moves.FillRelationship,
        "Joyce fills anarchy relationship Stan",
        "one starting relationship die",
    ),
]

SETUP = [
    typed(
        f"member {{name:phrase}} {SCORES}",
        moves.AddMember,
        "member Ivy body 2 intellect 5 wits 3",
        "ten points, 1 to 5 each",
    ),
    typed(
        f"{{kind}} {{name:phrase}} {MIXED_SCORES}",
        npc,
        "official Major Frost body 3 intellect 4 wits 1/3",
        'or "anarchist" or "other"; a mix is anarchy/order',
    ),
    typed(
        "{who:whose} {topic} : {text}",
        moves.Answer,
        "Ruth's limit: I will not lie to my father.",
        "also job, people, recruitment, method and secret",
    ),
    typed("{who} trusts {target:who} [:] {points:number}", moves.Trust, "Ruth trusts Omar 2", "a connection"),
    typed("idea : {text}", moves.SetIdea, "idea: Two clerks find the lists.", "what prep grows from"),
    typed("town : {text}", partial(moves.SetFact, about="town"), "town: Hull", "where it happens"),
    typed("base : {text}", partial(moves.SetFact, about="base"), "base: the sorting office", "where the cell works"),
    typed(
        "discovery : {text}",
        partial(moves.SetFact, about="discovery"),
        "discovery: The lists are forged.",
        "what the state is hiding",
    ),
    typed("deadline : {text}", partial(moves.SetFact, about="deadline"), "deadline: Sunday", "when time runs out"),
    typed("plan : {text}", partial(moves.SetFact, about="plan"), "plan: Get Frank out.", "the kind of job, for prep"),
    typed("note : {text}", moves.AddNote, "note: Gaunt keeps bees.", "anything else for the prep sheet"),
    typed("goal : {text}", moves.SetGoal, "goal: Get the lists to the families.", "what the cell is for"),
    typed("title : {text}", moves.SetTitle, "title: Curfew", "name the story"),
    typed(
        f"(change|edit) {{who}} [to] {SCORES}", moves.Edit, "change Omar body 4 intellect 3 wits 3", "other attributes"
    ),
    typed("{who} erases {name:asset}", moves.Erase, "Ruth erases Shorthand", "leave it blank again"),
    typed("rename {who} (to|as|:) {new_name:phrase}", moves.Rename, "rename Omar to Omar Shah", "a new name"),
    typed("remove {who}", moves.Remove, "remove Gaunt", "cut a character"),
]

LANGUAGE = Language(
    {
        "conflicts": CONFLICTS,
        "dice": ROLLING,
        "consequences": CONSEQUENCES,
        "scenes": SCENES,
        "blanks": BLANKS,
        "setup": SETUP,
        "questions": [
            typed("(sheet [for] {who:member}|{who:whose_sheet} sheet)", ShowSheet, "sheet Ruth", "one member, in full")
        ],
        "narration": [
            typed(
                "(suggest|propose|pitch) [a|an] {moment} [for {who:member}]",
                Suggest,
                "suggest a trait for Ruth",
                "or an opening, a colour scene or a farewell",
            )
        ],
    },
    {
        **COMMON_SLOTS,
        "who": Name("cast"),
        "whose": Name("cast", possessive=True),
        "member": Name("members"),
        "whose_sheet": Name("members", possessive=True),
        "side": Name("people"),
        "framer": Name("framers"),
        "asset": Name("assets", asking="Which trait or relationship?"),
        "new": NewName(),
        "aim": Wanted(),
        "face": Number(FACES),
        "count": Number(range(1, 11)),
        "attribute": Choice({attribute.value: attribute for attribute in Attribute}),
        "colour": Choice({colour.value: colour for colour in Colour}),
        "dice": Choice(dict.fromkeys(("dice", "die"), END_OF_THE_DICE)),
        "is_colour": Choice({"colour": True, "color": True}),
        "kind": Choice({kind: kind for kind in get_args(Kind)}),
        "topic": Choice({topic: topic for topic in get_args(Topic)}),
        "moment": Choice(
            {"trait": "trait", "farewell": "farewell", "opening": "opening", "scene": "opening"}
            | {"colour scene": "colour", "color scene": "colour"}
        ),
    },
)


def roster(state: State) -> Roster:
    cast = (*state.members, *state.npcs)
    assets = {fold(name): name for one in state.members.values() for name in (*one.traits, *one.relationships)}
    return {
        "cast": cast,
        "members": tuple(state.members),
        "people": (*cast, OPPOSITION),
        "framers": (*cast, GM),
        "assets": tuple(assets.values()),
    }


def in_the_spotlight(state: State) -> list[str]:
    return [*state.owed, *(name for name in state.sides if name in state.members)]


def renames(happened: Sequence[Event]) -> list[tuple[str, str]]:
    return [(event.who, event.new_name) for event in happened if isinstance(event, events.Renamed)]
