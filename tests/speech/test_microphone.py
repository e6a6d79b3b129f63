import subprocess
from contextlib import closing
from itertools import islice

import pytest

from assistant.errors import UserError
from assistant.speech.microphone import Microphone, Patience

BRISK = Patience(for_a_stall=0.5, for_silence=0.3, between_tries=0.05)


@pytest.mark.parametrize("fault", ["unplugged", "silent"])
def test_a_lost_microphone_is_reported_once_and_picked_up_again(plug_in, fault):
    device, news = plug_in(), []

    def report(text):
        news.append(text)
        device.plug_in()
        device.hiss = 8

    with closing(Microphone("DEFAULT", report, BRISK)) as microphone:
        if fault == "unplugged":
            device.unplug()
        else:
            device.hiss = 0
        assert any(len(news) == 2 for _, _ in zip(range(500), microphone, strict=False))
    assert "Listening resumes" in news[0]
    assert news[1] == "The microphone is back."


def test_closing_while_it_is_being_picked_up_again_ends_the_sound(plug_in, monkeypatch):
    device = plug_in()

    def close_and_then_start(*arguments, popen=subprocess.Popen, **options):
        device.plug_in()
        microphone.close()
        return popen(*arguments, **options)

    with closing(Microphone("", print, BRISK)) as microphone:
        monkeypatch.setattr(subprocess, "Popen", close_and_then_start)
        device.unplug()
        assert len(list(islice(microphone, 300))) < 300


def test_an_unknown_device_gets_the_names_of_those_there_are(plug_in):
    plug_in()
    with pytest.raises(UserError, match=r'"Gramophone".*default'):
        Microphone("Gramophone", print)


def test_no_microphone_is_a_plain_error(plug_in):
    plug_in().unplug()
    with pytest.raises(UserError, match="No microphone was found"):
        Microphone("", print)


def test_no_portaudio_says_how_to_install_it(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(UserError, match="apt install libportaudio2"):
        Microphone("", print)
