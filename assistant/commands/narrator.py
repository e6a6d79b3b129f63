"""`collision narrator`."""

from typing import Annotated

import typer


def narrator(
    look_at: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Where to look for a local server, in place of the usual ports."),
    ] = None,
) -> None:
    """Set up an LLM to narrate: choose a server and a model, see it narrate, and save."""
    from assistant.llm.servers import LOCAL, Server
    from assistant.terminal.narrator_setup import set_up

    set_up([Server("a server", address) for address in look_at] if look_at else LOCAL)
