"""The checkout's own virtual environment, set up with nothing but Python."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(purpose: str, *pip_arguments: str) -> None:
    """Run pip, unless it has run for this purpose since the requirements last changed."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit("Collision Assistant needs Python 3.11 or later.")
    stamp = VENV / f"installed-{purpose}"
    requirements = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    if stamp.exists() and stamp.read_bytes() == requirements:
        return
    print(f"Installing the {purpose} into {VENV} ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"]
    if subprocess.call([*pip, *pip_arguments], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The install failed, for the reason above. Mend that and run this again.")
    stamp.write_bytes(requirements)


def run(*arguments: str) -> None:
    """Hand over to the environment's Python, and exit as it does."""
    process = subprocess.Popen([str(PYTHON), *arguments])
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # the child gets it too, and decides
    sys.exit(process.returncode)
