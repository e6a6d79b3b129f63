"""Setting up an LLM by question and answer: a server, a model, one real narration, and then saving."""

import math
import sys
from collections.abc import Sequence
from contextlib import suppress

import typer
from pydantic import SecretStr

from assistant import narrator_trial
from assistant.errors import UserError
from assistant.language.words import tidy
from assistant.llm import servers, settings
from assistant.llm.problems import LlmProblem, Rejected, Unreachable
from assistant.llm.servers import Server
from assistant.llm.settings import DEFAULT_MODEL, OPENAI, USUAL_DEADLINE_S, LlmSettings

_TRIAL_S = 180  # a local model may have to be loaded first
_LOOKING_S = 2
_MARGIN = 3  # times the trial: the prompts of a long game are longer
_MOST_LISTED = 40


def set_up(local: Sequence[Server]) -> None:
    with suppress(UserError):  # a damaged file is about to be replaced
        now = settings.saved()
        print(
            f"Saved now: {tidy(now.model)}, at {now.base_url}" if now else "No LLM is saved: the phrasebook narrates."
        )
    if not (address := _choose_a_server(local)):
        settings.forget()
        print("No LLM is saved now, and no key.")
        return
    chosen, seconds = _find_a_narrator(*_connect(address))
    if not typer.confirm("Save it?", default=True):
        print("Nothing was saved.")
        return
    deadline = max(USUAL_DEADLINE_S, math.ceil(_MARGIN * seconds))
    settings.save(chosen.model_copy(update={"deadline_s": deadline}))
    print(f"Saved in {settings.file()}\nThe phrasebook stands in when a narration takes over {deadline} seconds.")
    print("The story that you type and the moves that you make will be sent to this server. Overheard talk never is.")
    if (other := settings.server_in_the_environment()) and not settings.is_the_same_server(other, chosen.base_url):
        print("OPENAI_BASE_URL or OPENAI_API_KEY is set, and the environment wins. Unset them to use what was saved.")


def _choose_a_server(local: Sequence[Server]) -> str | None:
    names = " or ".join(server.name for server in local)
    choices = ["OpenAI", "Another address", f"Look on this machine for {names}", "No LLM: use the phrasebook"]
    match _pick("Who should narrate?", choices):
        case 0:
            return OPENAI
        case 1:
            typed = tidy(typer.prompt("Its address, as http://127.0.0.1:8080/v1")).strip("\"'<>").rstrip("/")
            address = typed.removesuffix("/chat/completions")
            return address if "://" in address else f"{'http' if ':' in address else 'https'}://{address}"
        case 2:
            return _look_for(local).address
    return None


def _look_for(local: Sequence[Server]) -> Server:
    found = [server for server in local if _answers(server)]
    if not found:
        places = ", ".join(server.address for server in local)
        raise UserError(f'Nothing answers at {places}. Start the server and run this again, or give "another address".')
    return found[_pick("Found:", [f"{server.name}, at {server.address}" for server in found])]


def _answers(server: Server) -> bool:
    try:
        servers.chat_models(LlmSettings(base_url=server.address, deadline_s=_LOOKING_S))
    except LlmProblem as problem:
        return _wants_a_key(problem)
    return True


def _connect(address: str) -> tuple[LlmSettings, list[str]]:
    """A key is asked for only when it is needed. A server that lists no models may still narrate."""
    server = LlmSettings(base_url=address, api_key=_ask_for_a_key() if address == OPENAI else None)
    while True:
        try:
            return server, servers.chat_models(server)
        except Unreachable:
            raise UserError(f"Nothing answers at {address}. Check the address, and that the server is on.") from None
        except LlmProblem as problem:
            if _wants_a_key(problem):
                print("The server refused that key." if server.api_key else "The server wants a key.")
                server = server.model_copy(update={"api_key": _ask_for_a_key()})
            elif "/v1" not in server.base_url and _answers(Server("", f"{address}/v1")):
                server = server.model_copy(update={"base_url": f"{address}/v1"})
            else:
                return server, []


def _wants_a_key(problem: LlmProblem) -> bool:
    return isinstance(problem, Rejected) and problem.status in (401, 403)


def _ask_for_a_key() -> SecretStr:
    return SecretStr(typer.prompt("The key (it is not shown)", hide_input=sys.stdin.isatty()).strip())


def _find_a_narrator(server: LlmSettings, models: list[str]) -> tuple[LlmSettings, float]:
    """The settings with a model that has narrated, and the seconds that it took."""
    while True:
        chosen = server.model_copy(update={"model": _choose_a_model(models)})
        if (seconds := _try_out(chosen)) is not None:
            return chosen, seconds
        if not typer.confirm("Try again, with this model or another?", default=False):
            raise UserError("Nothing was saved.")


def _choose_a_model(models: list[str]) -> str:
    if not models:
        return tidy(typer.prompt("The server lists no models. Which should it use?"))
    listed = sorted(models, key=lambda model: model != DEFAULT_MODEL)[:_MOST_LISTED]
    more = f" It has {len(models)}: type the name of any that is not here." if len(models) > len(listed) else ""
    _show(f"Which model?{more}", listed)
    while True:
        answer = typer.prompt("A number or a name", default="1").strip()
        numbered = {str(number): model for number, model in enumerate(listed, 1)}
        if answer in numbered or answer in models:
            return str(numbered.get(answer, answer))
        print("The server lists no such model.")


def _try_out(chosen: LlmSettings) -> float | None:
    """The seconds that it took, if it narrated."""
    print("Asking it for a narration. A model on this machine may take a minute or two ...", flush=True)
    try:
        trial = narrator_trial.try_out(chosen.model_copy(update={"deadline_s": _TRIAL_S}))
    except UserError as problem:
        print(problem)
        return None
    print(f"\n> {trial.move}\n\u00bb {trial.narration} ({trial.seconds:.0f} s)\n")
    return trial.seconds


def _pick(question: str, choices: Sequence[str]) -> int:
    _show(question, choices)
    while True:
        number: int = typer.prompt("Number", type=int, default=1 if len(choices) == 1 else None)
        if 1 <= number <= len(choices):
            return number - 1
        print(f"Give a number from 1 to {len(choices)}.")


def _show(question: str, choices: Sequence[str]) -> None:
    print(question, *(f"  {number}. {tidy(choice)}" for number, choice in enumerate(choices, 1)), sep="\n")
