"""Which server and model to use: what the environment says, or else what `collision narrator` saved."""

import os
import re
import tempfile
from pathlib import Path

from pydantic import BaseModel, Field, SecretStr, ValidationError
from pydantic_core import to_json

from assistant.errors import UserError
from assistant.settings import home, variable

OPENAI = "https://api.openai.com/v1"
DEFAULT_MODEL = "gpt-6-luna"
USUAL_DEADLINE_S, LONGEST_DEADLINE_S = 10, 999


class LlmSettings(BaseModel, frozen=True, defer_build=True):
    base_url: str = OPENAI
    api_key: SecretStr | None = None
    model: str = DEFAULT_MODEL
    deadline_s: float = Field(default=USUAL_DEADLINE_S, gt=0, le=LONGEST_DEADLINE_S)  # for one answer, retries included


def configured() -> LlmSettings | None:
    """What was saved for one server, its key above all, is never used with another."""
    from_the_environment = server_in_the_environment()
    settings = saved()
    if from_the_environment and not (settings and is_the_same_server(settings.base_url, from_the_environment)):
        settings = LlmSettings(base_url=from_the_environment)
    if not settings:
        return None
    given = {"api_key": variable("OPENAI_API_KEY"), "model": variable("COLLISION_MODEL"), "deadline_s": _deadline()}
    return LlmSettings.model_validate(dict(settings) | {name: value for name, value in given.items() if value})


def server_in_the_environment() -> str | None:
    """A key alone is OpenAI's."""
    return variable("OPENAI_BASE_URL") or (OPENAI if variable("OPENAI_API_KEY") else None)


def is_the_same_server(one: str, other: str) -> bool:
    return one.rstrip("/") == other.rstrip("/")


def file() -> Path:
    return home() / "narrator.json"


def saved() -> LlmSettings | None:
    if not file().is_file():
        return None
    try:
        return LlmSettings.model_validate_json(file().read_text(encoding="utf-8-sig"))
    except (ValidationError, UnicodeDecodeError):
        raise UserError(f'{file()} is damaged. Run "collision narrator" to make it again.') from None


def save(settings: LlmSettings) -> None:
    """The file is made readable by its owner alone before the key goes into it."""
    plain = dict(settings) | {"api_key": settings.api_key and settings.api_key.get_secret_value()}
    home().mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=home(), prefix=".narrator-")
    with os.fdopen(handle, "wb") as opened:
        opened.write(to_json(plain, indent=2))
    Path(draft).replace(file())


def forget() -> None:
    file().unlink(missing_ok=True)


def _deadline() -> int | None:
    seconds = variable("COLLISION_LLM_SECONDS")
    if seconds and not re.fullmatch(r"[1-9]\d{0,2}", seconds):
        raise UserError(f'COLLISION_LLM_SECONDS should be a whole number from 1 to 999, not "{seconds}".')
    return int(seconds) if seconds else None
