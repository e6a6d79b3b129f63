"""The sentences that work in every game."""

from functools import partial
from typing import get_args

from assistant.language.sentences import COMMON_SLOTS, Language, Sentence, typed
from assistant.language.slots import Choice, Name, Number
from assistant.narration.brief import Gore, Swearing
from assistant.table.game import Query
from rules.core import Command


class Undo(Command):
    pass


class Redo(Command):
    pass


class Status(Query):
    pass


class Cast(Query):
    pass


class Checklist(Query):
    pass


class Coach(Query):
    pass


class Help(Command):
    topic: str = ""


class Names(Command):
    role: str = ""


class Alias(Command):
    name: str
    alias: str


class Another(Command):
    pass


class Pitch(Command):
    count: int = 3


class Keep(Command):
    number: int


class Tell(Command):
    text: str


class SetTone(Command):
    swearing: Swearing | None = None
    gore: Gore | None = None


class KeepOut(Command):
    subject: str
    allowed: bool = False


SHARED = Language(
    {
        "questions": [
            Sentence("status", Status, "status", "where things stand"),
            Sentence("(what can (we|I) do|what are our options)", Coach, "what can we do", "the moves open to you now"),
            typed("[show [the]] cast", Cast, "cast", "who there is"),
            Sentence("checklist", Checklist, "checklist", "what the setup still lacks"),
            typed("help [[with|on] {topic:phrase}]", Help, "help undo", "one page of help"),
            typed("names [for [a|an|the] {role:phrase}]", Names, "names for a driver", "names, each with its reason"),
        ],
        "setup": [
            typed("alias {name:anyone} : {alias:phrase}", Alias, "alias Otis: goatee", "another way to say a name"),
        ],
        "undo": [
            Sentence("(undo [that]|scratch that)", Undo, "undo", "take back the last move"),
            Sentence("redo [that]", Redo, "redo", "bring it back"),
        ],
        "narration": [
            Sentence("(another|narrate [that|it])", Another, "another", "a new narration of the latest moment"),
            Sentence("pitch {count:few}", Pitch, "pitch three", "several to choose from"),
            Sentence("keep [number|pitch] {number:few}", Keep, "keep two", "make that pitch the story"),
            typed("(tell it|story) : {text}", Tell, "tell it: The ladder was painted on.", "your own words instead"),
            typed("(tone|swearing) [{swearing}]", SetTone, "tone clean", "swearing: clean, pub or full"),
            typed("gore {gore}", SetTone, "gore mild", "gore: mild or gory"),
            typed("keep out [:] {subject:text}", KeepOut, "keep out: dogs, drowning", "subjects to leave alone"),
            typed("allow : {subject:text}", partial(KeepOut, allowed=True), "allow: dogs", "let a subject back in"),
        ],
    },
    {
        **COMMON_SLOTS,
        "anyone": Name("cast"),
        "few": Number(range(1, 6)),
        "swearing": Choice({level: level for level in get_args(Swearing)} | {"full swearing": "full", "off": "clean"}),
        "gore": Choice({level: level for level in get_args(Gore)} | {"off": "mild", "on": "gory", "full": "gory"}),
    },
)
