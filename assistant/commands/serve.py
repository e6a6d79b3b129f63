"""`collision serve`."""

from typing import Annotated

import typer

from assistant.commands.options import GameOption, NarratorOption, open_game
from assistant.errors import UserError
from assistant.library import Narrator


def serve(
    game: GameOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8007,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in, by a QR code.")] = False,
    https: Annotated[bool, typer.Option("--https", help="Serve HTTPS, which phones' microphones need.")] = False,
    address: Annotated[str | None, typer.Option(metavar="IP", help="With --lan, the one address to use.")] = None,
    narrator: NarratorOption = Narrator.AUTO,
) -> None:
    """The web table: a big screen for the room, and a phone for each player."""
    from assistant.web import server
    from assistant.web.served_game import ServedGame

    if address and not lan:
        raise UserError("--address needs --lan.")
    with open_game(game, narrator, offer=True) as table:
        table.warm_up()
        server.serve(ServedGame(table, narrator), port, lan, address, https)
