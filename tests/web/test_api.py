import json
import socket
import sqlite3
import ssl
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import takewhile

import httpx
import pytest
import segno

from assistant.web.access import Allowance, Tokens
from tests.scripts import play


def say(client, text, **more):
    return client.post("/api/say", json={"text": text, **more}).json()


def snapshots(stream):
    lines = stream.iter_lines()
    return (json.loads(next(lines).removeprefix("data: ")) for line in lines if line == "event: table")


def test_say_and_state(client):
    reply = say(client, "Nell fails by seven")
    assert (reply["type"], reply["outcome"], reply["facts"]["band"]) == ("reply", "ruled", "7-9")
    assert client.get("/api/state").json() == reply["state"]
    assert "/api/say" in client.get("/openapi.json").json()["paths"]


def test_a_seats_moves_and_questions_are_its_own(client):
    assert say(client, "fail by seven", character="Otis")["facts"]["who"] == "Otis"
    say(client, "fail by sevn", seat="one")
    assert [say(client, "yes", seat=seat)["outcome"] for seat in ("two", "one")] == ["talk", "ruled"]


def test_a_request_sent_twice_rules_once_even_after_a_restart(client, serve, open_table):
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: say(client, "fail by 7", request_id="a"), range(4)))
    assert replies == [replies[0]] * 4
    assert say(serve(open_table()), "fail by 7", request_id="a")["state"]["pile"] == 7
    assert say(client, "fail by 7")["state"]["pile"] == 14


def test_of_two_phones_spending_the_last_twelve_one_succeeds(client):
    for _ in range(5):
        say(client, "fail by 12")
        with ThreadPoolExecutor(2) as pool:
            replies = pool.map(lambda name: say(client, "take over Ivor", character=name), ["Nell", "Otis"])
        assert sorted(reply["outcome"] for reply in replies) == ["refused", "ruled"]


def test_an_undo_aimed_at_an_earlier_move_is_refused(client):
    first, second = say(client, "fail by 1"), say(client, "fail by 2")
    assert say(client, "undo", last_step=first["step"])["outcome"] == "refused"
    assert say(client, "undo", last_step=second["step"])["state"]["pile"] == 1


def test_screens_see_other_processes_moves_and_catch_up(client, open_table):
    with client.stream("GET", "/api/events") as stream:
        seen = snapshots(stream)
        assert next(seen)["state"]["pile"] == 0
        open_table().say("fail by 5")
        assert next(view for view in seen if view["entries"] and view["entries"][0]["narrations"])["state"]["pile"] == 5
    with client.stream("GET", "/api/events") as stream:
        assert next(snapshots(stream))["state"]["pile"] == 5


def test_players_never_receive_the_gms_prep(serve, table):
    gm = serve(table, tokens := Tokens())
    gm.params = {"token": tokens.gm}
    say(gm, "note: the vicar did it", request_id="r")
    assert "vicar" in gm.get("/api/secrets").text + gm.get("/api/export/cast").text
    gm.params = {"token": tokens.join}
    player = gm
    paths = [
        "state",
        "table",
        "history",
        "options",
        "secrets",
        "crib",
        "moves",
        "games",
        *(f"export/{f}" for f in ("cast", "json", "markdown")),
    ]
    received = [player.get(f"/api/{path}").text for path in paths]
    sentences = ["secrets", "cast", "undo", "reveal the twist", "prep", "be the GM", "Slab dies"]
    replies = [say(player, sentence) for sentence in sentences]
    assert [reply["outcome"] for reply in replies].count("ruled") == 1
    received += map(json.dumps, [*replies, say(player, "status", request_id="r")])
    assert [text for text in received if "vicar" in text or "Swiss" in text] == []
    assert [player.get(f"/api/{path}").status_code for path in ("crib", "writing")] == [403, 403]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/say", json={"text": "fail by 7"}, headers=headers).status_code == 403
    assert client.get("/api/state", headers={"Host": "localhost:1"}).json()["pile"] == 0


def test_on_a_network_nothing_works_without_a_token(serve, table):
    client = serve(table, tokens := Tokens())
    assert [client.get(path).status_code for path in ("/", "/api/state", "/api/state?token=gu%C3%A9ss")] == [401] * 3
    assert client.get("/api/role", headers={"Authorization": f"Bearer {tokens.join}"}).json()["gm"] is False


def test_too_much_gets_a_4xx(client):
    assert client.post("/api/say", json={"text": "a" * 4001}).status_code == 422
    assert (
        client.post("/api/say", content=b'{"text": "\\ud800"', headers={"Content-Type": "application/json"}).status_code
        == 422
    )
    assert client.post("/api/sound", content=bytes(300_000)).status_code == 413
    assert client.post("/api/games?name=big", content=bytes(1_000_001)).status_code == 422
    assert client.post("/api/say", content=bytes(1_000_001)).status_code == 413


def test_a_flood_is_turned_away(client, monkeypatch):
    monkeypatch.setattr("assistant.web.access.Allowance", lambda burst, per_second: Allowance(3, 0))
    assert [client.post("/api/say", json={"text": "status"}).status_code for _ in range(4)] == [200, 200, 200, 429]


def test_games_are_made_imported_and_opened(client):
    cast = '\ufeff[[main]]\nname = "Bev"\npiss = 1\nvinegar = 9'
    assert client.post("/api/games?name=Second night", content=cast).json()["current"] == "Second night"
    assert say(client, "fail by 3")["facts"]["who"] == "Bev"
    statuses = [client.post("/api/games", params={"name": name}).status_code for name in ("Second night", "../up", " ")]
    assert statuses == [409, 422, 422]
    assert "main 1" in client.post("/api/games?name=bad", content=cast.replace("9", "2")).json()["detail"]
    assert client.post("/api/games/open?name=test").json()["games"] == ["Second night", "test"]
    assert client.get("/api/state").json()["pile"] == 0


def test_every_button_is_a_move_that_the_rules_allow(open_table):
    table = open_table()
    play(
        table, "fail by 18 |\nfail by 18 |\ntake over Ivor |\nfreeze frame |\nGM flip chronology |\nOtis fails by 19 |"
    )
    options = [*table.view().buttons("Nell"), *table.view().buttons(None)]
    barred = [option for option in table.view().all_buttons("Nell") if option.barred]
    assert {table.say(option.sentence).outcome for option in barred} == {"refused"}
    for option in options:
        play(table, f"{option.sentence} |\nundo |")
    lethal = {option.sentence for option in options if "dooms" in option.warning}
    assert {"Nell fails by 19", "Nell fails by 13 in a fight", "Nell fails against Slab"} <= lethal
    assert "Nell fails by 18" not in lethal


def test_the_command_serves_https_behind_tokens(game_file):
    words = ["serve", "--game", game_file, "--port", "0", "--lan", "--https", "--address", "127.0.0.1"]
    with subprocess.Popen(
        [sys.executable, "-m", "assistant", *words], stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            shown = "".join(iter(server.stdout.readline, "Ctrl-C closes it.\n"))
            join, gm = (word.replace("/?", "/api/role?") for word in shown.split() if word.startswith("https://"))
            unverified = ssl.create_default_context()
            unverified.check_hostname, unverified.verify_mode = False, ssl.CERT_NONE
            assert [httpx.get(link, verify=unverified, timeout=30).json()["gm"] for link in (join, gm)] == [False, True]
            assert "█" in shown
        finally:
            server.terminate()


def test_nothing_else_loads_the_web_table_or_the_llm(collision, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in collision("play", typed="fail by 7\n").stderr.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"fastapi", "uvicorn", "openai", "vosk", "sounddevice", "numpy"}


def test_each_seat_counts_its_own_requests(client):
    say(client, "fail by 1", request_id=1, seat="one")
    say(client, "fail by 2", request_id=1, seat="two")
    assert say(client, "fail by 4", request_id=1, character="Nell")["state"]["pile"] == 7


def test_while_another_program_holds_the_file_reads_are_answered_and_a_refused_move_can_be_sent_again(
    client, game_file, monkeypatch
):
    monkeypatch.setattr("assistant.storage.journal.PATIENCE_S", 2)
    with closing(sqlite3.connect(game_file, isolation_level=None)) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN EXCLUSIVE")
        move = pool.submit(say, client, "fail by 7", request_id="a")
        for path in ("state", "table", "history", "options", "export/fountain"):
            assert client.get(f"/api/{path}").status_code == 200
        assert not move.done()
        assert "another program is holding it" in move.result()["text"]
    assert say(client, "fail by 7", request_id="a")["state"]["pile"] == 7


def test_a_line_that_was_meant_for_an_earlier_moment_is_refused(client):
    first = say(client, "fail by 1", only_after=0)
    assert [say(client, "fail by 2", only_after=first["step"])["outcome"] for _ in range(2)] == ["ruled", "refused"]


def tapped(client, character, sentence, after):
    button = {"character": character, "sentence": sentence}
    return say(client, sentence, character=character, button=button, only_after=after)["outcome"]


def test_of_two_phones_saving_the_same_main_one_pays(client):
    doom = say(client, "Rita fails by 19")["step"]
    with ThreadPoolExecutor(2) as pool:
        outcomes = pool.map(lambda name: tapped(client, name, f"{name} saves Rita", doom), ["Nell", "Otis"])
    assert sorted(outcomes) == ["refused", "ruled"]


@pytest.mark.parametrize(
    ("meanwhile", "sentence", "outcome"),
    [
        ("Otis fails by 3", "Nell fails by 5", "ruled"),
        ("note: the vicar did it", "Nell succeeds", "ruled"),
        ("Nell fails by 3", "Nell fails by 5", "refused"),
        ("end scene", "Nell fails by 5", "refused"),
        ("flashback", "Nell succeeds", "refused"),
        ("undo", "Nell fails by 5", "refused"),
        ("change Slab vinegar 3", "Nell fails against Slab", "refused"),
        ("Otis fails by 3", "end scene", "refused"),
    ],
)
def test_a_tap_passes_only_moves_that_leave_its_button_as_it_was(client, meanwhile, sentence, outcome):
    seen = say(client, "Rita fails by 9")["step"]
    assert say(client, meanwhile)["outcome"] == "ruled"
    assert tapped(client, "Nell", sentence, seen) == outcome


def test_a_move_that_was_meant_for_another_game_is_refused(client):
    client.post("/api/games?name=Second&ready_made=true")
    assert client.post("/api/say", json={"text": "fail by 7", "game": "test"}).status_code == 409
    assert say(client, "fail by 1", game="Second")["state"]["pile"] == 1


@pytest.mark.parametrize("cast", ["", "\ufeff\r\n", "# nothing yet"])
def test_an_empty_cast_file_is_refused(client, cast):
    assert "nothing in it" in client.post("/api/games?name=Empty&from_a_file=true", content=cast).json()["detail"]


def test_of_too_many_screens_at_once_two_hundred_get_in(client):
    with ExitStack() as held:
        address = ("127.0.0.1", client.base_url.port)
        screens = [held.enter_context(socket.create_connection(address, timeout=30)) for _ in range(230)]
        for screen in screens:
            screen.sendall(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        statuses = Counter(screen.recv(12).split()[1] for screen in screens)
    assert statuses == {b"200": 200, b"429": 30}


def test_the_llms_unchecked_words_reach_no_screen(server, llm_table, serve):
    server.answers = ["The vicar did it."]
    client = serve(llm_table)
    with client.stream("GET", "/api/events") as stream:
        say(client, "Nell fails by 5")
        kinds = set(takewhile("event: narration".__ne__, (one for one in stream.iter_lines() if "event: " in one)))
    assert kinds <= {"event: table", "event: notice"}


def test_the_invitation_is_the_players_link_even_on_the_gms_screen(serve, open_table):
    assert serve(open_table()).get("/api/invitation").status_code == 404
    client = serve(open_table(), tokens := Tokens())
    drawn = segno.make(f"{client.base_url}/?token={tokens.join}").svg_inline(border=2)
    assert client.get("/api/invitation").status_code == 401
    assert drawn.rpartition(" d=")[2] in client.get("/api/invitation", params={"token": tokens.gm}).text
