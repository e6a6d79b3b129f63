"""How a table likes its game run. These are no moves, so undo leaves them alone."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel

Swearing = Literal["clean", "pub", "full"]
Gore = Literal["mild", "gory"]


class Preferences(BaseModel, frozen=True):
    swearing: Swearing = "pub"
    gore: Gore = "mild"
    keep_out: tuple[str, ...] = ()
    aliases: Mapping[str, str] = {}  # for each full name, another way to say it
    solo: bool = False  # whether the assistant is the GM
    prep: dict[str, Any] = {}  # where the conversation has got to. It holds the GM's secrets.

    def changed(self, name: str, value: Any) -> "Preferences":
        return Preferences.model_validate({**dict(self), name: value})
