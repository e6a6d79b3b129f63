"""`collision listen` and `collision doctor`, as a user runs them."""

import json
import signal
import socket
import subprocess
import sys
import threading

import numpy as np
import pytest
import soundfile
import soxr

from assistant.speech.recording import Recording
from assistant.speech.sound import RATE, to_wave
from assistant.table.ear import Ear
from assistant.terminal.listening import to_a_stream
from tests.speech.sounds import scene

pytestmark = pytest.mark.usefixtures("installed_model")


def test_a_move_spoken_into_a_stereo_microphone_is_ruled_narrated_and_kept(plug_in, game_file, open_table):
    microphone = plug_in(rate=48_000, channels=2)
    command = [sys.executable, "-m", "assistant", "listen", "--game", game_file, "--json"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        assert "Listening" in process.stderr.readline()
        microphone.play(scene("fail by seven"))
        spoken, narration = (json.loads(process.stdout.readline()) for _ in range(2))
        print("status", file=process.stdin, flush=True)
        typed = json.loads(process.stdout.readline())
        process.send_signal(signal.SIGINT)
        complaints = process.stderr.read()
        watchdog.cancel()
    assert (spoken["command"], narration["reply"]) == ({"move": "fail", "degree": 7}, spoken["id"])
    assert typed["state"]["pile"] == open_table().view().summary["pile"] == 7
    assert "Traceback" not in complaints


def test_neither_sound_nor_talk_is_stored_or_shown(collision, tmp_path, monkeypatch):
    (scratch := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    sound = scene("put the kettle on", 1.2, "fail by seven", 1.2, "a sausage")
    done = collision("listen", "--audio", "-", "--json", "--narrator", "off", typed=sound)
    assert [json.loads(row)["said"] for row in done.stdout.splitlines()] == ["fail by seven"]
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert sorted(file.suffix or file.name for file in files) == [".game", "last-game"]
    kept = b"".join(file.read_bytes() for file in files) + done.stderr.encode()
    assert len(kept) < len(sound) / 4
    assert b"kettle" not in kept and b"sausage" not in kept


def test_every_format_gives_the_same_ruling(open_table, model, tmp_path):
    table, wave = open_table(dry_run=True), to_wave(scene("fail by seven"))
    ear = Ear(table, model)
    for name, rate, channels in [
        ("a.wav", 8_000, 1),
        ("b.flac", 44_100, 2),
        ("c.ogg", 22_050, 1),
        ("d.mp3", 48_000, 2),
    ]:
        soundfile.write(tmp_path / name, np.stack([soxr.resample(wave, RATE, rate)] * channels, axis=1), rate)
        to_a_stream(table, ear, Recording(tmp_path / name))
    replies = [output for output in table.outputs if hasattr(output, "command")]
    assert [reply.command for reply in replies] == [{"move": "fail", "degree": 7}] * 4
    assert table.view().summary["pile"] == 0


def test_the_doctor_passes_a_sound_set_up(plug_in, collision):
    plug_in()
    done = collision("doctor")
    assert (done.returncode, done.stdout.count("✓")) == (0, 3)
    assert "default (16000 Hz)" in done.stdout


def test_the_doctor_gives_a_remedy_for_each_fault(plug_in, collision, tmp_path, monkeypatch):
    plug_in().unplug()
    monkeypatch.setenv("COLLISION_VOSK_MODEL", str(tmp_path))
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unanswered.getsockname()[1]}/v1")
        done = collision("doctor")
    assert done.returncode == 1
    for remedy in ("set COLLISION_VOSK_MODEL", "Plug one in", "OPENAI_BASE_URL"):
        assert remedy in done.stdout
