"""Where the prep conversation has got to. It is kept in the game file, so it outlasts a restart."""

from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from assistant.gamekit.preparing import Proposal
from assistant.llm.conversation import Exchange
from assistant.storage.records import Json


@dataclass(frozen=True)
class Page:
    idea: str = ""
    offer: Proposal | None = None
    set_aside: Proposal | None = None  # while something that was asked for is on offer
    skipped: frozenset[str] = frozenset()  # topics
    turned_down: tuple[str, ...] = ()  # since the last thing was accepted
    history: tuple[Exchange, ...] = ()  # for an LLM
    after: int = 0  # the last move, when the offer was made
    is_open: bool = False
    remark: str = ""  # that was not followed, and may be kept as a note

    @staticmethod
    def read(stored: Json) -> "Page":
        return _adapter().validate_python(stored)

    def stored(self) -> Json:
        page: Json = _adapter().dump_python(self, mode="json")
        return page


@cache
def _adapter() -> TypeAdapter[Page]:
    return TypeAdapter(Page)
