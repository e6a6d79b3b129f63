"""Every sentence of Collision."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from assistant.gamekit.commands import Status
from assistant.games.collision.language.commands import Chart, Correct, Secrets
from assistant.games.collision.story.ladder_requests import Ladder
from assistant.games.collision.story.suggestions import Suggest
from assistant.language.description import Description
from assistant.language.names import Roster
from assistant.language.questions import Question
from assistant.language.sentences import COMMON_SLOTS, Language, Sentence, typed
from assistant.language.slots import Choice, Name, Number
from assistant.language.words import keys, listed
from rules.collision import events, moves
from rules.collision.state import State
from rules.core import Command, Event

WE = "(I|we|I'll|we'll|I will|we will|I'm going to|we're going to)"
FAILS = f"({{who}} (fails|chooses to fail)|{{who:whose}} goons fail|[{WE} [choose to]] fail)"
OPPONENT = "({against:opponent}|vinegar {against:number})"
MANNER = "[{fight}] [{doing} [{fight}]]"
WITH_PISS = "(with|spending|and [spends]) ({piss:points}|{piss:a}) [(point|points) of] piss"
TAKES_ON = f"({{who}} (takes on|attacks)|{WE} take on) {OPPONENT}"
GM = "[{gm}]"
SLOW_MO = "(slow mo|slow motion|slowmo|slo mo)"
ROLL_CALL = "(roll call|rollcall)"
FIGHTING_WORDS = listed("fight fights fighting fought brawl brawling gunfight shootout combat punch scrap")
FIGURES_OF_SPEECH = listed(
    "embarrassment shame laughter laughing boredom stage inside fright envy curiosity mortification"
)
NO_ORGANIZATION = listed("him her them his their way to into through past towards errand errands bath tap risk")
IN_A_FIGHT = ("in a fight", "in the fight", *(f"in a {kind} fight" for kind in ("knife", "gun", "fist", "bar", "pub")))
NO_FIGHT = ("without a fight", "not in a fight", "not a fight", "no fight")
EXTRA = "[[,] {untouchable}] [[,] works for {works_for:who}] [[,] {untouchable}]"


def take_over(targets: tuple[str, ...]) -> moves.TakeOver:
    return moves.TakeOver(targets=targets) if targets[1:] else moves.TakeOver(targets[0])


def literally(who: str, how: str) -> moves.Kill | None:
    """Nobody dies of embarrassment."""
    return moves.Kill(who) if FIGURES_OF_SPEECH.isdisjoint(keys(how)) else None


def organization(name: str, organization: str, size: str = "") -> moves.Found | None:
    """ "Slab leads them to the van" founds nothing."""
    words = keys(organization)
    is_a_name = any(map(str.isupper, organization)) or (len(words) <= 3 and words[0] == "the")
    return moves.Found(name, organization, size) if is_a_name and NO_ORGANIZATION.isdisjoint(words) else None


def unless_it_might_be_a_fight(build: Callable[..., Command], **given: Any) -> Command | Question:
    """A fight can kill, so a description that hints at one, or at none, is asked about."""
    if "fight" in given or FIGHTING_WORDS.isdisjoint(keys(given.get("doing", ""))):
        return build(**given)
    return Question("Is it a fight: yes or no?", ("yes", "no"), lambda answer: build(**given, fight=answer == "yes"))


SETUP = [
    typed(
        "main {name:phrase} ([with] piss {piss:number} [and] vinegar {vinegar:number}"
        "|[with] vinegar {vinegar:number} [and] piss {piss:number})",
        moves.AddMain,
        "main Bev piss 4 vinegar 6",
        "a main character: ten points in all",
    ),
    typed(
        "[new|add [a]] (secondary|npc) [:|,] {name:phrase} , {stereotype:phrase} [,] (vinegar|vin) {vinegar:number} "
        + EXTRA,
        moves.AddSecondary,
        "secondary Norman Overcoat, forger, vinegar 6, works for Ivor",
        'one of the GM\'s; add "untouchable" for the antagonist',
    ),
    typed("{name:who} works for ({works_for:who}|nobody)", moves.Employ, "Derek works for Ivor", "an associate"),
    typed(
        "{name:who} is (untouchable|the untouchable|the antagonist)",
        moves.MakeUntouchable,
        "Slab is untouchable",
        "choose or change the antagonist",
    ),
    typed(
        "{name:who} (runs|leads) {organization:proper} [, {size:text}]",
        organization,
        "Sheila runs the Dinner Ladies, about nine",
        "an organization, and its size if you like",
    ),
    typed(
        "link {source:who} (to|and|with) {target:who} : {label:text}",
        moves.AddLink,
        "link Otis to Slab: sold a hot tub to",
        "a line on the map",
    ),
    typed("unlink {source:who} (from|and) {target:who}", moves.Unlink, "unlink Nell from Derek", "rub it out"),
    typed("rename {name:who} (to|as|:) {new_name:phrase}", moves.Rename, "rename Otis to Big Otis", "a new name"),
    typed(
        "(change|edit) {name:whose} [to] "
        "(piss [to] {piss:number}|vinegar [to] {vinegar:number}|stereotype [to] {stereotype:phrase})+",
        moves.Edit,
        "change Derek vinegar 7",
        'also "piss 3" or "stereotype bookie"',
    ),
    typed("remove {name:who}", moves.Remove, "remove Gloria", "cut a character from the film"),
    typed("title : {text}", moves.SetTitle, "title: Cold Collation", "name the film"),
    typed("downer : {text}", moves.SetDowner, "downer: The van has been towed.", "the mains' bad luck"),
    typed("thing : {text}", moves.SetThing, "thing: the brass trombone", "what everybody is after"),
    typed("town : {text}", moves.SetTown, "town: Hull", "where it happens"),
    typed(
        "fate : {text}",
        partial(moves.SetFact, about="fate"),
        "fate: ruined",
        "whether the thing is gone, ruined, held or wanted",
    ),
    typed("holder : {text}", partial(moves.SetFact, about="holder"), "holder: the scrap dealer", "who has it"),
    typed("villain : {text}", partial(moves.SetFact, about="villain"), "villain: the bishop", "who is owed"),
    typed("deadline : {text}", partial(moves.SetFact, about="deadline"), "deadline: Sunday", "when time runs out"),
    typed("{name:who} wants : {text}", moves.SetWant, "Slab wants: to retire to Filey", "what a secondary is after"),
]

SECRETS = [
    typed("idea : {text}", moves.SetIdea, "idea: Two florists lose a hearse.", "what prep grows from"),
    typed("twist : {text}", moves.SetTwist, "twist: Maureen's brother was in it.", "the GM's turn of the screw"),
    typed("note : {text}", moves.AddNote, "note: Slab is afraid of geese.", "anything else for the GM alone"),
    typed(
        "secret [of|for] {name:who} : {text}",
        moves.SetSecret,
        "secret Derek: He has never sold a thing.",
        "what a secondary is hiding",
    ),
    typed("opening : {text}", moves.SetOpening, "opening: The pie shop, at closing time.", "the first scene"),
    typed(
        "complication [{number}] : {text}",
        moves.SetComplication,
        "complication: The van is clamped.",
        "trouble to keep in hand; with a number, it replaces that one",
    ),
    typed("(drop|remove) complication {number}", moves.DropComplication, "drop complication 2", "think better of it"),
    typed("secrets", Secrets, "secrets", "show them to the GM"),
    Sentence("reveal [the] twist", moves.RevealTwist, "reveal the twist", "tell the table"),
    typed("reveal note {number}", moves.RevealNote, "reveal note 1", "likewise"),
    Sentence("reveal {name:whose} secret", moves.RevealSecret, "reveal Slab's secret", "likewise"),
]

FAILING = [
    Sentence(
        f"{FAILS} by {{degree:number}} [(as|for) {{who}}] {MANNER}",
        partial(unless_it_might_be_a_fight, moves.Fail),
        "Nell fails by seven picking the lock",
        'the name and the rest are optional; add "in a fight" if it is one',
    ),
    Sentence(
        f"({{who}} (succeeds|chooses to succeed)|{WE} [choose to] succeed) [{{doing}}]",
        moves.Succeed,
        "Otis succeeds",
        "free, and earns nothing",
    ),
    Sentence(
        "[no] (make that|make it) {degree:number}", Correct, "make that seventeen", "correct the last failure's degree"
    ),
    Sentence(
        "[no] that was ({who}|{fight})", Correct, "that was Rita", 'correct whose it was, or that it was "in a fight"'
    ),
    Sentence(
        f"[show [me|us] [the]] ladder [for] [{{who}}] [against {{against:opponent}}] {MANNER}",
        Ladder,
        "ladder: Nell picking the lock",
        "see all seven ways that it could go wrong, and then choose",
    ),
    typed("(another|new) ladder", partial(Ladder, fresh=True), "another ladder", "seven more"),
    Sentence(
        f"what (would|does) [a|an] {{degree:number}} look like [for {{who}}] {MANNER}",
        Ladder,
        "what would a twelve look like",
        "one rung of it",
    ),
    typed("[show [me|us]] [the] [failure|misfortune] chart", Chart, "chart", "every band"),
]

CONFLICTS = [
    Sentence(
        f"{TAKES_ON} ([{{fight}}] [{WITH_PISS}] {MANNER}|{{doing}} [{{fight}}] {WITH_PISS} [{{fight}}])",
        partial(unless_it_might_be_a_fight, moves.Conflict, choice="succeed"),
        "Otis takes on Sheila with one piss",
        "go for success; the piss is optional",
    ),
    Sentence(
        f"{FAILS} against {OPPONENT} [{WITH_PISS}] {MANNER}",
        partial(unless_it_might_be_a_fight, moves.Conflict, choice="fail"),
        "Nell fails against Ivor without a fight",
        'choose failure; a walk-on is "against vinegar 9"',
    ),
]

PISS = [
    Sentence(
        f"({{who}} spends|[{WE}] spend) [a|one] piss to survive [{{doing}}]",
        moves.Save,
        "Nell spends piss to survive",
        "1 piss",
    ),
    Sentence(
        f"({{who}} (saves|spends [two] piss to save)|{WE} save) {{target:who}} [{{doing}}]",
        moves.Save,
        "Otis saves Nell",
        "2 piss",
    ),
]

DEATH = [
    Sentence("{who} faces certain death", moves.Doom, "Rita faces certain death", "the GM dooms a main"),
    Sentence("{_:gm} spares {who}", moves.Spare, "GM spares Rita", "the GM lifts a doom"),
    Sentence("{who} dies", moves.Kill, "Slab dies", "the GM kills anyone"),
    typed("{who} dies {how}", literally, "Slab dies in a revolving door", "the same, with the manner of it"),
    Sentence("{who} dies instead", moves.DieInstead, "Derek dies instead", "a secondary takes the blast"),
]

RIGGING = [
    Sentence(
        f"[{WE}] take over {{+targets:who}} [([and] {{+targets:who}})+] [{{_:doing}}]",
        take_over,
        "take over Derek and Sheila",
        "play them for the next scene",
    ),
    Sentence(f"[{WE}] keep them", moves.KeepThem, "keep them", "another scene, at full price"),
    Sentence("{who} meets {target:who} [{_:doing}]", moves.Meet, "Derek meets Nell", "they go back to the GM"),
]

TRICKS = [
    Sentence(f"{GM} freeze frame [{{doing:shot}}]", moves.FreezeFrame, "freeze frame", "-1, and opens the next two"),
    Sentence(f"{GM} (voice over|voiceover) [{{doing:shot}}]", moves.VoiceOver, "voice over", "+3, once a freeze frame"),
    Sentence(f"{GM} flip [the] chronology [{{doing:shot}}]", moves.Flip, "flip chronology", "-2, once a freeze frame"),
    Sentence("unfreeze", moves.Unfreeze, "unfreeze", "let the picture run"),
    Sentence(f"{GM} (flashback|flash back) [{{doing:shot}}]", moves.Flashback, "flashback", "+2"),
    Sentence(f"{GM} {SLOW_MO} [{{doing:shot}}]", moves.SlowMo, "slow mo", "+2, twice a game"),
    Sentence(
        f"{GM} outline [{{slow_mo}}] [{{doing:shot}}]",
        moves.Outline,
        "outline in slow mo",
        "+5 once a game; +7 in slow mo",
    ),
    Sentence(f"{GM} [scene] montage [{{doing:shot}}]", moves.Montage, "montage", "-1"),
    Sentence(f"{GM} (black and white|sepia) [scene]", moves.BlackAndWhite, "black and white scene", "+2, once a game"),
]

ROLL_CALLS = [
    typed(
        f"{ROLL_CALL} [for] {{who}} : {{shot:text}}",
        moves.RollCall,
        "roll call Slab: folding a bicycle that is not a folding bicycle",
        "before play begins",
    ),
    Sentence(f"{{who:whose}} {ROLL_CALL} comes true", moves.ComesTrue, "Slab's roll call comes true", "+3, once each"),
    Sentence(f"{ROLL_CALL} bonus {{on:switch}}", moves.RollCallBonus, "roll call bonus off", "play without the +3"),
]

SCENES = [
    Sentence(
        "(end [the|of] scene|next scene|and scene)",
        moves.EndScene,
        "end scene",
        "the next scene, or one step out of the past",
    ),
    Sentence("back to the present", moves.FlipBack, "back to the present", "all the way out of the past"),
    Sentence("wrap up", moves.WrapUp, "wrap up", "end the game"),
]

SUGGESTIONS = [
    typed(
        "(suggest|propose|pitch) [a|an] {moment} [(for|on) {who}]",
        Suggest,
        "suggest a voice over for Slab",
        "or a roll call, an outline, a save, a draw or a closing line",
    )
]

QUESTIONS = [
    Sentence(
        "(how much misfortune [(do|have) we (have|got)|is there|is left]|what's the pile)",
        Status,
        "how much misfortune",
        'the same as "status"',
    )
]

LANGUAGE = Language(
    {
        "failing": FAILING,
        "conflicts": CONFLICTS,
        "piss": PISS,
        "death": DEATH,
        "rigging": RIGGING,
        "tricks": TRICKS,
        "scenes": SCENES,
        "roll-call": ROLL_CALLS,
        "setup": SETUP,
        "secrets": SECRETS,
        "questions": QUESTIONS,
        "narration": SUGGESTIONS,
    },
    {
        **COMMON_SLOTS,
        "who": Name("cast"),
        "whose": Name("cast", possessive=True),
        "opponent": Name("people", asking='Against whom? A walk-on is "vinegar 9".'),
        "points": Number(range(1, 11)),
        "a": Choice({"a": 1}),
        "doing": Description(never=listed("piss")),
        "how": Description(openers=listed("at by from in of on under when while")),
        "gm": Choice({"GM": True, "the GM": True, "GM's": True, "game master": True}),
        "fight": Choice(dict.fromkeys(IN_A_FIGHT, True) | dict.fromkeys(NO_FIGHT, False)),
        "shot": Description(openers=listed("as from of on to while with")),
        "slow_mo": Choice({f"{word} {form}": True for word in ("in", "with") for form in SLOW_MO[1:-1].split("|")}),
        "untouchable": Choice({"untouchable": True}),
        "moment": Choice(
            {"voice over": "voice_over", "roll call": "roll_call", "roll call shot": "roll_call", "outline": "outline"}
            | {"save": "save", "draw": "draw", "closing line": "ending", "ending": "ending"}
        ),
        "switch": Choice({"on": True, "off": False}),
    },
)


def roster(state: State) -> Roster:
    return {"cast": tuple(state.cast), "people": (*state.cast, *state.leaders)}


def in_the_spotlight(state: State) -> list[str]:
    return [*state.named("doomed"), *state.scene.rigged[:1]]


def renames(happened: Sequence[Event]) -> list[tuple[str, str]]:
    return [(event.name, event.new_name) for event in happened if isinstance(event, events.Renamed)]
