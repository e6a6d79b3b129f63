"""The checkout's own virtual environment, set up with nothing but Python."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = VENV / "unfinished"  # there while pip works, so it is left behind only if pip was interrupted


def install(purpose: str, *pip_arguments: str) -> None:
    """Run pip, unless it has run for this purpose since the requirements changed or the checkout was moved."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before pip can check
        sys.exit(f"Collision Assistant needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    stamp = VENV / f"installed-{purpose}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    if PYTHON.exists() and not UNFINISHED.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing the {purpose} into {VENV} ...", file=sys.stderr)
    try:
        if not _is_sound() and not _succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
            sys.exit("Python could not make a virtual environment, for the reason above. Mend that and run this again.")
        UNFINISHED.touch()
        is_installed = _succeeds(str(PYTHON), "-m", "pip", "install", "-q", "-c", "constraints.txt", *pip_arguments)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run this again to finish setting up.")
    UNFINISHED.unlink()
    if not is_installed:
        sys.exit("The install failed, for the reason above. Mend that and run this again.")
    stamp.write_bytes(wanted)


def run(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals reach it and its exit code is ours."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    process = subprocess.Popen(command)  # Windows has no true exec: the shell would take back the keyboard
    while process.returncode is None:
        try:
            process.wait()
        except KeyboardInterrupt:
            continue  # the child gets it too, and decides
    sys.exit(process.returncode)


def _is_sound() -> bool:
    if UNFINISHED.exists() or not PYTHON.exists():
        return False
    return subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode == 0


def _succeeds(*command: str) -> bool:
    status = subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    if status < 0:  # it was killed, which is as good as Ctrl-C
        raise KeyboardInterrupt
    return status == 0
