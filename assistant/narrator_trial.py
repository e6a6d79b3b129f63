"""Whether an LLM really narrates: it is given a failure to tell, at a table that is then thrown away."""

import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant import library
from assistant.errors import UserError
from assistant.llm.settings import LlmSettings
from assistant.table.replies import Narration, Notice, Output

MOVES = ("Nell fails by five picking the lock", "Otis fails by two bribing the doorman")


@dataclass(frozen=True)
class Trial:
    move: str
    narration: str
    seconds: float


def try_out(settings: LlmSettings) -> Trial:
    """An LLM that answers, but not well enough, gets a second failure. Raises UserError with the cause."""
    outputs: list[Output] = []
    with TemporaryDirectory() as folder:
        library.create(path := Path(folder, "trial"), cast=library.ready_made("collision"))
        with library.open_with_llm(path, settings) as table:
            table.listeners.append(outputs.append)
            table.warm_up()
            for move in MOVES:
                began = time.monotonic()
                table.say(move)
                table.finish()
                told = [output for output in outputs if isinstance(output, Narration)][-1]
                if told.source == "llm":
                    return Trial(move, told.text, time.monotonic() - began)
                problem = [output for output in outputs if isinstance(output, Notice)][-1].text
                if "its answer" not in problem:
                    break
    raise UserError(problem)
