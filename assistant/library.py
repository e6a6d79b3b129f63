"""Making, finding and opening games."""

import secrets
from contextlib import suppress
from datetime import date
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Any

import prompts
from assistant import games, settings
from assistant.errors import UserError
from assistant.narration.llm import Llm
from assistant.table import castfile, journal
from assistant.table.service import Table
from assistant.table.store import Store

SUFFIX = ".game"


class Narrator(StrEnum):
    AUTO = "auto"
    LLM = "llm"
    PHRASEBOOK = "phrasebook"
    OFF = "off"


def create(path: Path, rules: str | None = None, cast: bytes = b"", seed: int | None = None) -> None:
    """Raises CastError before anything is written, and FileExistsError sooner than overwrite."""
    document = castfile.parse(cast)
    named = castfile.rules_named(document)
    if rules and named and rules != named:
        raise castfile.CastError(f"it is a cast for {named}, not for {rules}")
    game = games.load(rules or named or games.NAMES[0])
    try:
        steps = [castfile.first_step(game, document).model_dump_json(exclude_none=True)] if document else []
    except castfile.CastError as error:
        if rules or named:
            raise
        raise castfile.CastError(f'{error} (With no line like rules = "...", it was read as {game.name}.)') from None
    journal.create(path, game.name, secrets.randbits(64) if seed is None else seed, steps)


def open_table(path: Path, narrator: Narrator = Narrator.AUTO, dry_run: bool = False) -> Table[Any]:
    llm_settings = settings.llm() if narrator in (Narrator.AUTO, Narrator.LLM) else None
    if narrator is Narrator.LLM and not llm_settings:
        raise UserError("No LLM is configured. Set OPENAI_API_KEY or OPENAI_BASE_URL, or use --narrator phrasebook.")
    if not path.is_file():
        raise UserError(f"{path} is a folder, not a game file." if path.is_dir() else f"There is no game at {path}.")
    opened = journal.Journal(path)
    try:
        if opened.rules not in games.NAMES:
            raise UserError(f'{path} is a game of "{opened.rules}", from a newer version. Upgrade to open it.')
        game = games.load(opened.rules)
        store = Store(opened, game.rules, dry_run)
    except UserError:
        opened.close()
        raise
    return Table(game, store, Llm(llm_settings) if llm_settings else None, narrates=narrator is not Narrator.OFF)


def ready_made(rules: str) -> bytes:
    """The cast file that comes with a game."""
    return (prompts.FOLDER / games.load(rules).name / "ready_made.toml").read_bytes()


def folder() -> Path:
    return settings.home() / "games"


def fresh_path() -> Path:
    paths = (folder() / f"{date.today()}{f'-{number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


def last_game() -> Path | None:
    with suppress(OSError, ValueError):
        path = Path((settings.home() / "last-game").read_text(encoding="utf-8"))
        return path if path.is_file() else None
    return None


def remember(path: Path) -> None:
    with suppress(OSError, ValueError):  # a convenience, which a read-only home should not make fatal
        settings.home().mkdir(parents=True, exist_ok=True)
        (settings.home() / "last-game").write_text(str(path.resolve()), encoding="utf-8")
