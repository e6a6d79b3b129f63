"""Prompts, phrasebooks and help as data files, a folder for each game."""

import json
import tomllib
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

FOLDER = Path(__file__).parent


@cache
def data(name: str) -> dict[str, Any]:
    """The contents of `name`.toml."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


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
