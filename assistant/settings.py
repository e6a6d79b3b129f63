"""Where things live."""

import os
from pathlib import Path

import platformdirs


def variable(name: str) -> str | None:
    """From the environment. A blank one counts as unset."""
    return os.environ.get(name, "").strip() or None


def home() -> Path:
    """The folder for games, settings and models."""
    return Path(variable("COLLISION_HOME") or platformdirs.user_data_dir("collision", appauthor=False)).expanduser()


def vosk_model() -> Path | None:
    """The user's own speech model, if they have named one."""
    folder = variable("COLLISION_VOSK_MODEL")
    return Path(folder).expanduser() if folder else None
