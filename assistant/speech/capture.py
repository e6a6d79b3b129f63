"""A program that copies one microphone to standard output as PCM. `microphone` runs it, and says why."""

import sys
from collections.abc import Iterator

from assistant.errors import UserError
from assistant.speech.devices import InputDevice, choose_input, portaudio
from assistant.speech.sound import Wave, convert

_BLOCK_S = 0.04


def _blocks(device: InputDevice) -> Iterator[Wave]:
    sounddevice = portaudio()
    size = round(device.rate * _BLOCK_S)
    try:
        with sounddevice.InputStream(device.rate, size, device.index, channels=min(device.channels, 2)) as stream:
            while True:
                yield stream.read(size)[0]
    except sounddevice.PortAudioError as error:
        raise UserError(
            f'Cannot record from "{device.name}" ({error.args[0]}). '
            "Close any program that is using it, or choose another with --device."
        ) from error


def main(name: str) -> None:
    try:
        device = choose_input(name)
        for pcm in convert(_blocks(device), device.rate):
            sys.stdout.buffer.write(pcm)
            sys.stdout.buffer.flush()
    except UserError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[1])
