"""Packages that a copy may lack, and the command that adds one to this very copy."""

import platform
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from assistant.errors import UserError


@contextmanager
def needed(purpose: str, *packages: str) -> Iterator[None]:
    """Around the imports that these packages provide."""
    try:
        yield
    except ImportError as error:
        names = " and ".join(packages)
        raise UserError(f"{purpose} needs {names}, which this copy lacks. Run: {_command(packages)}") from error


@contextmanager
def for_listening() -> Iterator[None]:
    """Vosk and soxr come with every install but Windows on ARM, for which neither is built."""
    try:
        with needed("Listening", "vosk", "soxr"):
            yield
    except UserError as error:
        if platform.machine() == "ARM64" and "(AMD64)" not in sys.version:
            raise UserError(
                "Listening needs Vosk, which is not made for Windows on ARM. "
                "Get an x64 Python, which Windows can run, and install again with it (in a clone, delete .venv first)."
            ) from error
        raise


def _command(packages: tuple[str, ...]) -> str:
    """A bare "pip" would reach whichever Python is first on the PATH, and that is seldom ours."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        words = ["pipx", "inject", Path(sys.prefix).name, *packages]
    elif find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install", *packages]
    else:
        words = ["uv", "pip", "install", "--python", sys.executable, *packages]
    if platform.system() != "Windows":
        return shlex.join(words)
    command = subprocess.list2cmdline(words)
    return f"{command} (in PowerShell, put & before it)" if command.startswith('"') else command
