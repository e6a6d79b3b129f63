"""What the environment decides: where things live, and which LLM to use."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from assistant.errors import UserError


@dataclass(frozen=True)
class LlmSettings:
    base_url: str | None
    api_key: str | None
    model: str | None
    deadline_s: float


def _variable(name: str) -> str | None:
    return os.environ.get(name, "").strip() or None


def home() -> Path:
    """The folder for games, settings and models."""
    return Path(_variable("COLLISION_HOME") or platformdirs.user_data_dir("collision", appauthor=False)).expanduser()


def vosk_model() -> Path | None:
    """The user's own speech model, if they have named one."""
    folder = _variable("COLLISION_VOSK_MODEL")
    return Path(folder).expanduser() if folder else None


def llm() -> LlmSettings | None:
    """The chat server, if one has been configured."""
    base_url, api_key = _variable("OPENAI_BASE_URL"), _variable("OPENAI_API_KEY")
    if not (base_url or api_key):
        return None
    seconds = _variable("COLLISION_LLM_SECONDS") or "10"
    if not re.fullmatch(r"[1-9]\d{0,2}", seconds):
        raise UserError(f'COLLISION_LLM_SECONDS should be a whole number from 1 to 999, not "{seconds}".')
    return LlmSettings(base_url, api_key, _variable("COLLISION_MODEL"), int(seconds))
