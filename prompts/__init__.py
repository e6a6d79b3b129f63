"""Prompts, phrasebooks and help as data files, a folder for each game."""

import json
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import tomli  # tomllib, compiled: the phrasebook is read at every launch
from pydantic import TypeAdapter

if TYPE_CHECKING:
    from jinja2 import Environment

T = TypeVar("T")
FOLDER = Path(__file__).parent


@cache
def data(name: str) -> dict[str, Any]:
    """The contents of `name`.toml."""
    return tomli.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def load(name: str, shape: type[T]) -> T:
    """`name`.toml as typed values, checked once."""
    checked: T = _checked(name, shape)  # type: ignore[arg-type]  # mypy does not know that types are hashable
    return checked


@cache
def _checked(name: str, shape: Any) -> Any:
    return TypeAdapter(shape).validate_python(data(name))


def render(name: str, /, **context: Any) -> str:
    """`name`.jinja, filled in."""
    return _templates().get_template(f"{name}.jinja").render(context).strip()


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # only an LLM needs these

    templates = Environment(
        loader=FileSystemLoader(FOLDER), undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True
    )
    templates.filters["quoted"] = partial(json.dumps, ensure_ascii=False)  # users' text cannot close its quotes
    return templates
