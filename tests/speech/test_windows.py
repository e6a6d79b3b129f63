"""What PortAudio and Vosk do on Windows."""

import sys
import tempfile
from types import SimpleNamespace

import pytest
import vosk

from assistant.speech import devices
from assistant.speech.model import SpeechModel
from tests.speech.conftest import MODEL

INTERFACES = ("MME", "Windows DirectSound", "Windows WASAPI", "Windows WDM-KS")
MICROPHONES = ("Microphone Array (Laptop Sound Chip)", "Table Microphone (USB Conference Puck)")


@pytest.fixture
def windows_devices(monkeypatch):
    """Each is listed under each interface, and MME cuts names to 31 characters."""
    pairs = [(api, name if api else name[:31]) for api in range(len(INTERFACES)) for name in MICROPHONES]
    listed = [
        {"index": index, "name": name, "hostapi": api, "default_samplerate": 44100.0, "max_input_channels": 2}
        for index, (api, name) in enumerate(pairs)
    ]
    sounddevice = SimpleNamespace(
        query_devices=lambda: listed,
        query_hostapis=lambda api: {"name": INTERFACES[api]},
        default=SimpleNamespace(device=(0, -1)),
    )
    monkeypatch.setitem(sys.modules, "sounddevice", sounddevice)


@pytest.mark.parametrize(("name", "index"), [("", 0), ("usb", 1), (MICROPHONES[0], 0), (MICROPHONES[1], 1)])
def test_a_microphone_is_opened_through_the_interface_that_can_read_it(windows_devices, name, index):
    assert devices.choose_input(name).index == index
    assert len(devices.input_devices()) == len(MICROPHONES)


def test_the_model_loads_for_an_account_whose_name_is_not_ascii(tmp_path, monkeypatch):
    def narrow(path, load=vosk.Model):
        return load(path.encode().decode("cp1252"))

    (temp := tmp_path / "Zoë/Temp").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(temp))
    monkeypatch.setenv("PROGRAMDATA", str(tmp_path))
    monkeypatch.setattr(vosk, "Model", narrow)
    assert SpeechModel(MODEL).knows("seven")
