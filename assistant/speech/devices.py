"""The machine's sound devices, through PortAudio."""

from dataclasses import dataclass
from typing import Any

from assistant.errors import UserError

# Windows lists each microphone under four interfaces. Only MME, the default, allows a blocking read in any format.
_OTHER_WINDOWS_INTERFACES = ("Windows DirectSound", "Windows WASAPI", "Windows WDM-KS")
_LONGEST_MME_NAME = 31  # characters; it cuts off the rest


@dataclass(frozen=True)
class InputDevice:
    index: int
    name: str
    rate: float
    channels: int


def portaudio() -> Any:
    """The sounddevice module, imported late because files and pipes must work without PortAudio."""
    try:
        import sounddevice
    except OSError as error:
        raise UserError(
            "The microphone and the loudspeaker need PortAudio, which is not installed. Install it "
            "(Debian and Ubuntu: sudo apt install libportaudio2; Fedora: sudo dnf install portaudio)."
        ) from error
    return sounddevice


def input_devices() -> list[InputDevice]:
    """Every microphone, the system's default first."""
    sounddevice = portaudio()
    found = [
        InputDevice(device["index"], device["name"], device["default_samplerate"], device["max_input_channels"])
        for device in sounddevice.query_devices()
        if device["max_input_channels"]
        and sounddevice.query_hostapis(device["hostapi"])["name"] not in _OTHER_WINDOWS_INTERFACES
    ]
    return sorted(found, key=lambda device: device.index != sounddevice.default.device[0])


def choose_input(name: str) -> InputDevice:
    """The microphone with this name, or else the first with this in its name."""
    devices = input_devices()
    if not devices:
        raise UserError("No microphone was found. Plug one in, listen to a file with --audio, or type: collision play")
    matches = [device for device in devices if _goes_by(device, name)]
    if not matches:
        names = "; ".join(device.name for device in devices)
        raise UserError(f'No microphone has "{name}" in its name. Give --device one of these: {names}')
    return min(matches, key=lambda device: device.name.casefold() != name.casefold())


def _goes_by(device: InputDevice, name: str) -> bool:
    listed, wanted = device.name.casefold(), name.casefold()
    return wanted in listed or (len(device.name) == _LONGEST_MME_NAME and wanted.startswith(listed))
