"""Reading a cast file, whichever game it is for, as people really write them."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails
from rapidfuzz import process

from assistant.gamekit.game import Game
from assistant.language.names import name_index
from assistant.language.words import keys, series, tidy
from assistant.storage.records import Step, encode
from rules.core import Event, Refusal, S

LARGEST_FILE = 64_000_000  # bytes: room for the fullest cast that a game can hold, in any script

# What a chat or a web page adds to text that is copied from it.
_FENCED = re.compile(r"^[ \t]*(?:```|~~~)[^\n]*\n(.*?)^[ \t]*(?:```|~~~)\s*$", re.MULTILINE | re.DOTALL)
_ODD_SPACES = str.maketrans(
    dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\u200b\u2060\ufeff", "")
)
_CURLY_QUOTES = re.compile("[=\\[,] *[\u2018\u2019\u201c\u201d\u201e]|[\u2019\u201d]\\s*$")


class CastError(Exception):
    """What is wrong with a cast file, and where in it."""


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a whole number")
    return value


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Prose = Annotated[str, Field(max_length=4000), AfterValidator(tidy)]
Words = Annotated[Prose, AfterValidator(_not_blank)]
Whole = Annotated[int, BeforeValidator(_not_a_switch)]


class Section(BaseModel):
    """A table of a cast file. Keys may be in any case; one that is unknown is an error."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = {field.alias or name for name, field in cls.model_fields.items()}
        tidied: dict[str, Any] = {}
        for key, value in given.items():
            plain = _plain(key).replace("organisation", "organization")
            if plain not in known:
                near = process.extractOne(plain, known, score_cutoff=70)
                hint = f'Did you mean "{near[0]}"?' if near else f"The keys here are {series(sorted(known))}"
                raise ValueError(f'"{key}" is not a key. {hint}')
            if plain in tidied and not (isinstance(value, list) and isinstance(tidied[plain], list)):
                raise ValueError(f'"{plain}" is given twice')
            tidied[plain] = tidied[plain] + value if plain in tidied else value
        return tidied


def parse(content: bytes) -> dict[str, Any]:
    if len(content) > LARGEST_FILE:
        raise CastError(f"it is larger than {LARGEST_FILE:,} bytes")
    try:
        text = content.decode("utf-8").translate(_ODD_SPACES)
    except UnicodeDecodeError:
        raise CastError("it is not UTF-8 text. Save it again as UTF-8") from None
    if fenced := _FENCED.search(text):
        text = "\n" * text.count("\n", 0, fenced.start(1)) + fenced[1]  # so that errors keep their line numbers
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CastError(f"it is not valid TOML: {error}{_likely_cause(text, str(error))}") from None


def _likely_cause(text: str, error: str) -> str:
    place = re.search(r"at line (\d+)", error)
    line = text.split("\n", int(place[1]))[int(place[1]) - 1] if place else ""
    if _CURLY_QUOTES.search(line):
        return '. That line has curly quotes: type straight ones (") in their place'
    if line.lstrip().startswith(("```", "~~~")):
        return ". That line is a code fence, from a chat or a web page: delete it"
    return ""


def rules_named(document: Mapping[str, Any]) -> str | None:
    return next((_plain(str(value)) for key, value in document.items() if _plain(key) == "rules"), None)


def first_step(game: Game[S], document: Mapping[str, Any]) -> Step:
    """The whole cast as one step, which undo stops at."""
    try:
        placed_moves = game.prep.read_cast(document)
    except ValidationError as error:
        raise CastError("; ".join(map(_explain, error.errors()[:3]))) from None
    state = game.rules.start
    events: list[Event] = []
    for place, move in placed_moves:
        try:
            happened = game.rules.decide(state, move)
        except Refusal as refusal:
            raise CastError(f"{place}: {game.rulings.explain(refusal, state)}") from None
        events += happened
        state = game.rules.replay(state, happened)
    return Step(said="the cast file", events=encode(events), fixed=True, secret=True)


def resolver(names: Iterable[str]) -> Callable[[str, str], str]:
    """Gives the full name for a name as written at some place in the file."""
    index = name_index(tuple(names))

    def full_name(written: str, place: str) -> str:
        found = index.find(keys(written))
        if len(found) == 1:
            return found[0]
        options = series(found or index.nearest(keys(written)), "or")
        problem = "could be several people" if found else "is not in the cast"
        raise CastError(f'{place}: "{written}" {problem}' + (options and f". Did you mean {options}?"))

    return full_name


def _plain(key: str) -> str:
    return "_".join(key.lower().replace("-", " ").split())


def _explain(error: ErrorDetails) -> str:
    place = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in error["loc"]).lstrip(", ")
    problems = {
        "missing": "it is missing",
        "tuple_type": "it should be a list. A list of tables is headed with double brackets, as [[name]]",
        "model_type": "it should be a table, as { name = ... }",
    }
    problem = problems.get(error["type"]) or error["msg"].removeprefix("Value error, ").replace("Input", "it")
    return f"{place}: {problem}" if place else problem
