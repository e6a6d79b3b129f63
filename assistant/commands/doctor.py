"""`collision doctor`."""

import typer

from assistant.commands.listen import DeviceOption
from assistant.commands.options import GameOption


def doctor(game: GameOption = None, device: DeviceOption = "") -> None:
    """Check the microphone, the speech model and the narrator, and say how to mend each."""
    from assistant.terminal.doctor import Examination

    if not Examination(game, device).run():
        raise typer.Exit(1)
