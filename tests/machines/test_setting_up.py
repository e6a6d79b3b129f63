"""scripts/start.py, in a checkout whose pip and whose `assistant` are stand-ins."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="it needs signals and symbolic links")

SCRIPTS = Path(__file__).parents[2] / "scripts"
PIP = """
import os, pathlib, sys
if "install" in sys.argv:
    pathlib.Path(sys.prefix, "a package").touch(exist_ok=False) if os.environ.get("PIP_WILL") != "fail" else sys.exit(1)
    if os.environ.get("PIP_WILL") == "die":
        os.kill(os.getppid(), 9)
"""
NO_REAL_PIP = "import sys; sys.argv += ['--without-pip'] * ('venv' in sys.orig_argv)"  # it takes seconds to unpack
ASSISTANT = "import sys; print('playing', flush=True); sys.stdin.read()"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "checkout"
    shutil.copytree(SCRIPTS, root / "scripts")
    (stand_ins := tmp_path / "stand-ins").mkdir()
    (stand_ins / "pip.py").write_text(PIP)
    (stand_ins / "sitecustomize.py").write_text(NO_REAL_PIP)
    (stand_ins / "assistant.py").write_text(ASSISTANT)
    (root / "pyproject.toml").touch()
    (root / "constraints.txt").touch()
    monkeypatch.setenv("PYTHONPATH", str(stand_ins))
    return root


def start(checkout, **environment):
    words = [sys.executable, checkout / "scripts/start.py"]
    return subprocess.run(words, cwd=checkout, env=os.environ | environment, input="", capture_output=True, text=True)


def test_the_interpreter_is_linked_and_the_set_up_is_done_once(checkout):
    """A copy of a uv or mise Python cannot find its library on macOS."""
    assert start(checkout).stdout == "playing\n"
    assert (checkout / ".venv/bin/python").is_symlink()
    assert start(checkout).stderr == ""


def test_a_file_in_the_players_folder_is_not_taken_for_part_of_the_program(checkout):
    (checkout / "assistant.py").write_text("print('something else')")
    assert start(checkout).stdout == "playing\n"


def test_an_install_that_was_killed_starts_afresh(checkout):
    assert start(checkout, PIP_WILL="die").returncode == -signal.SIGKILL
    assert start(checkout).stdout == "playing\n"


def test_an_install_that_failed_is_tried_again(checkout):
    assert "The install failed" in start(checkout, PIP_WILL="fail").stderr
    assert start(checkout).stdout == "playing\n"


@pytest.mark.parametrize("python", ["gone", "broken"])
def test_an_environment_whose_python_does_not_run_is_made_again(checkout, python):
    (checkout / ".venv/bin").mkdir(parents=True)
    (checkout / ".venv/bin/python").symlink_to(shutil.which("false") if python == "broken" else checkout / "gone")
    assert start(checkout).stdout == "playing\n"


def test_a_signal_reaches_the_program_itself(checkout):
    words = [sys.executable, checkout / "scripts/start.py"]
    with subprocess.Popen(words, cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdout.readline() == b"playing\n"
        process.terminate()
        process.wait()
        with pytest.raises(BrokenPipeError):  # nobody is left to read it
            process.stdin.write(b"status\n")
