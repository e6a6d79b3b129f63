"""`collision salvage`."""

from pathlib import Path
from typing import Annotated

import typer

from assistant import library
from assistant.errors import UserError


def salvage(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="The damaged game file. It is left as it is.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The file to make.")],
) -> None:
    """Save what can be saved of a damaged game, and list what was left out."""
    try:
        left_out = library.salvage(game, new)
    except FileExistsError:
        raise UserError(f"{new} exists already. Choose another name.") from None
    library.remember(new)
    print(f"Made {new}. {'Left out:' if left_out else 'Nothing was left out.'}")
    for loss in left_out:
        print(f"  {loss}")
