"""`collision narrator`, what it saves, and `doctor`."""

import os

import httpx
import pytest
from typer.testing import CliRunner

from assistant import narrator_trial
from assistant.cli import app
from assistant.errors import UserError
from assistant.llm import settings
from assistant.llm.settings import LlmSettings
from tests.chat_server import URL, ChatServer

GOOD = "Nell snaps the pick off in the lock, and signs for it when the locksmith comes."
KEY = "sk-very-secret"


@pytest.fixture
def narrator(server, httpx2_mock, monkeypatch):
    def list_models(request):
        is_in = request.headers["authorization"] == f"Bearer {KEY}"
        return httpx.Response(200 if is_in else 401, json={"data": [{"id": name} for name in ("b", "a", "a-embed")]})

    monkeypatch.delenv("OPENAI_BASE_URL")
    httpx2_mock.get(f"{URL}/models").mock(side_effect=list_models)
    server.answers = [GOOD]
    return lambda *typed: CliRunner().invoke(app, ["narrator", "--look-at", URL], input="\n".join(typed) + "\n")


@pytest.mark.parametrize("way", [("2", URL), ("2", f"{URL}/chat/completions".removeprefix("http://")), ("3", "1")])
def test_a_server_is_chosen_tried_and_saved(narrator, server, way):
    shown = narrator(*way, "wrong", KEY, "2", "y").output
    assert GOOD in shown and "a-embed" not in shown
    assert settings.configured() == LlmSettings(base_url=URL, api_key=KEY, model="b")
    assert server.keys == [KEY]
    assert os.name != "posix" or settings.file().stat().st_mode & 0o777 == 0o600
    assert KEY not in narrator("4").output + repr(LlmSettings(api_key=KEY))
    assert settings.configured() is None


def test_an_llm_that_does_not_narrate_is_not_saved(narrator, server):
    server.answers = ["Hello!"]
    assert "the wrong length" in narrator("2", URL, KEY, "1", "n").output
    assert settings.configured() is None


def test_nothing_is_looked_for_unless_asked(narrator, httpx2_mock):
    narrator("4")
    assert not httpx2_mock.calls


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"COLLISION_MODEL": "other"}, LlmSettings(base_url=URL, api_key=KEY, model="other")),
        ({"OPENAI_BASE_URL": f"{URL}/"}, LlmSettings(base_url=URL, api_key=KEY, model="saved")),
        ({"OPENAI_BASE_URL": "http://127.0.0.1:8/v1"}, LlmSettings(base_url="http://127.0.0.1:8/v1")),
        ({"OPENAI_API_KEY": "theirs"}, LlmSettings(api_key="theirs")),
    ],
)
def test_the_environment_wins_and_each_key_stays_with_its_server(monkeypatch, environment, expected):
    settings.save(LlmSettings(base_url=URL, api_key=KEY, model="saved"))
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert settings.configured() == expected


def test_a_model_that_only_ever_thinks_fails_its_trial(server):
    server.answers = [ChatServer.completion("<think>Hm", "length")]
    with pytest.raises(UserError, match="cut short"):
        narrator_trial.try_out(settings.configured())
