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
from assistant.gamekit import castfile
from assistant.gamekit.game import Game
from assistant.llm import settings as llm_settings
from assistant.llm.chat import ChatModel
from assistant.storage import journal, records
from assistant.storage import salvage as salvaging
from assistant.storage.store import Store
from assistant.table.service import Table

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
        rows = [journal.Row(1, records.write(castfile.first_step(game, document)))] if document else []
    except castfile.CastError as error:
        if rules or named:
            raise
        raise castfile.CastError(f'{error} (With no line like rules = "...", it was read as {game.name}.)') from None
    journal.create(path, game.name, str(secrets.randbits(64) if seed is None else seed), rows)


def open_table(path: Path, narrator: Narrator = Narrator.AUTO, dry_run: bool = False) -> Table[Any]:
    llm = llm_settings.configured() if narrator in (Narrator.AUTO, Narrator.LLM) else None
    if narrator == Narrator.LLM and not llm:
        raise UserError('No LLM is configured. Run "collision narrator" to set one up, or use --narrator phrasebook.')
    return open_with_llm(path, llm, narrates=narrator != Narrator.OFF, dry_run=dry_run)


def open_with_llm(
    path: Path, llm: llm_settings.LlmSettings | None, narrates: bool = True, dry_run: bool = False
) -> Table[Any]:
    _require_a_file(path)
    opened = journal.Journal(path)
    try:
        game = _game_of(path, opened.rules)
        store = Store(opened, game.rules, dry_run)
    except UserError:
        opened.close()
        raise
    return Table(game, store, ChatModel(llm) if llm else None, narrates)


def salvage(damaged: Path, new: Path) -> list[str]:
    """Make a new game file of all that is sound in another, and say what was left out."""
    _require_a_file(damaged)
    remains = salvaging.read(damaged)
    sound = salvaging.sift(remains, _game_of(damaged, remains.rules).rules)
    journal.create(new, sound.rules, sound.seed, sound.rows)
    return sound.left_out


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


def _require_a_file(path: Path) -> None:
    if not path.is_file():
        raise UserError(f"{path} is a folder, not a game file." if path.is_dir() else f"There is no game at {path}.")


def _game_of(path: Path, rules: str) -> Game[Any]:
    if rules not in games.NAMES:
        raise UserError(f'{path} is a game of "{rules}", from a newer version. Upgrade to open it.')
    return games.load(rules)
