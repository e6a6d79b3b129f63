"""What is asked of each platform, and what a copy says when it lacks a package."""

import shlex
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from assistant import extras
from assistant.errors import UserError

ROOT = Path(__file__).parents[2]
REQUIRED = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
PINNED = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()[1:]


def asked_of(platform, machine, lines):
    requirements = map(Requirement, lines)
    there = {"sys_platform": platform, "platform_machine": machine}
    return {one.name: one.specifier for one in requirements if not one.marker or one.marker.evaluate(there)}


def test_windows_on_arm_is_asked_for_nothing_that_is_not_built_for_it():
    assert asked_of("win32", "AMD64", REQUIRED).keys() - asked_of("win32", "ARM64", REQUIRED).keys() == {"soxr", "vosk"}


@pytest.mark.parametrize("lines", [REQUIRED, PINNED])
def test_macs_are_held_to_the_last_versions_that_are_built_for_them(lines):
    intel = asked_of("darwin", "x86_64", lines)
    assert "48.0.1" in intel["cryptography"] and "49.0.0" not in intel["cryptography"]
    assert "0.3.45" not in intel["vosk"] and "0.3.45" not in asked_of("darwin", "arm64", lines)["vosk"]


def test_typed_play_needs_no_package_of_voice_or_https(collision, game_file, tmp_path, monkeypatch):
    for package in ("vosk", "soxr", "sounddevice", "soundfile", "trustme", "cryptography"):
        (tmp_path / f"{package}.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "now 7" in collision("play", "--game", game_file, typed="fail by 7").stdout
    assert collision("listen", "--game", game_file).stderr.startswith("Listening needs ")
    assert "The phrasebook narrates" in collision("doctor").stdout


def advice(context=lambda: extras.needed("A PDF", "screenplain")):
    with pytest.raises(UserError) as error, context():
        raise ImportError
    return str(error.value).split("Run: ")[-1]


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """An install on Linux with pip, in a folder that has a space in its name."""
    (prefix := tmp_path / "my tools/collision-assistant").mkdir(parents=True)
    monkeypatch.setattr(sys, "prefix", str(prefix))
    monkeypatch.setattr(sys, "executable", str(prefix / "bin/python"))
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr(extras, "find_spec", lambda name: True)
    return prefix


def test_advice_names_the_python_of_this_copy(copy):
    assert shlex.split(advice()) == [sys.executable, "-m", "pip", "install", "screenplain"]


def test_advice_for_pipx(copy):
    (copy / "pipx_metadata.json").touch()
    assert advice() == "pipx inject collision-assistant screenplain"


def test_advice_for_uv_which_installs_no_pip(copy, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert shlex.split(advice()) == ["uv", "pip", "install", "--python", sys.executable, "screenplain"]


def test_advice_is_quoted_for_windows(copy, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    assert advice() == f'"{sys.executable}" -m pip install screenplain (in PowerShell, put & before it)'


@pytest.mark.parametrize(("build", "remedy"), [("ARM64", "an x64 Python"), ("AMD64", "pip install vosk soxr")])
def test_advice_for_listening_on_windows_on_arm(copy, monkeypatch, build, remedy):
    monkeypatch.setattr("platform.machine", lambda: "ARM64")
    monkeypatch.setattr(sys, "version", f"3.13.1 [MSC v.1942 64 bit ({build})]")
    assert remedy in advice(extras.for_listening)
