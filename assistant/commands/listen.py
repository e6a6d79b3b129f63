"""`collision listen`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant.commands.options import GameOption, JsonOption, NarratorOption, open_game
from assistant.errors import UserError
from assistant.library import Narrator
from assistant.terminal.session import attach_screen

DeviceOption = Annotated[
    str, typer.Option(metavar="NAME", help="A microphone, by part of its name. collision doctor lists them.")
]


def listen(
    game: GameOption = None,
    audio: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A sound file, or - for 16 kHz mono 16-bit PCM on standard input."),
    ] = None,
    json: JsonOption = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report what is heard, and change nothing.")] = False,
    narrator: NarratorOption = Narrator.AUTO,
    device: DeviceOption = "",
    wake: Annotated[str, typer.Option(metavar="WORD", help="Take only moves that follow this word.")] = "",
    push_to_talk: Annotated[bool, typer.Option("--push-to-talk", help="Listen only after the space bar.")] = False,
    chime: Annotated[bool, typer.Option("--chime", help="Confirm each ruling with a short sound.")] = False,
    speak: Annotated[bool, typer.Option("--speak", help="Read rulings and narrations aloud.")] = False,
    voice: Annotated[Path | None, typer.Option(metavar="FILE", help="Read aloud in this Piper voice (.onnx).")] = None,
) -> None:
    """The spoken table. Typing works too while it listens to a microphone."""
    from assistant.speech.loudspeaker import piper_voice
    from assistant.speech.model import SpeechModel, model_folder
    from assistant.speech.recording import Recording
    from assistant.table.ear import Ear
    from assistant.terminal import listening
    from assistant.terminal.session import is_interactive

    if push_to_talk and (audio or not is_interactive(json)):
        raise UserError("--push-to-talk needs a microphone and a keyboard: leave out --audio, --json and any pipe.")
    recording = Recording(audio) if audio and str(audio) != "-" else None
    with open_game(game, narrator, offer=not (json or audio), dry_run=dry_run) as table:
        attach_screen(table, json)
        ear = Ear(table, SpeechModel(model_folder()), wake_word=wake, push_to_talk=push_to_talk)
        with listening.aloud(table, ear, piper_voice(voice) if speak or voice else None, chime, is_live=not recording):
            if audio:
                listening.to_a_stream(table, ear, recording)
            else:
                listening.to_the_room(table, ear, device, json)
