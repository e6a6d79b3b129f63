"""A network that drops, a table that restarts, and an LLM that is slow or down."""

import asyncio

import httpx
import pytest
from playwright.sync_api import expect

from assistant.library import Narrator
from assistant.web.access import Tokens
from tests.speech.conftest import MODEL
from tests.web.pages import in_view, move_button, press, tap, tap_move, type_in, up_to_date


def test_own_words_outlive_a_dropped_network_and_a_reload(client, table, visit):
    nell = visit(client, "phone")
    tap(nell, "Nell", "Say or tell something…")
    nell.locator("textarea").fill("The rain gets into everything.")
    nell.context.set_offline(True)
    tap(nell, "Send")
    in_view(nell.get_by_role("dialog").get_by_text("cannot be reached"))
    nell.context.set_offline(False)
    nell.reload()
    tap(nell, "Say or tell something…")
    expect(nell.locator("textarea")).to_have_value("The rain gets into everything.")
    tap(nell, "Send")
    in_view(nell.locator(".prose", has_text="The rain gets into everything."))


def test_a_move_whose_reply_is_lost_stays_on_the_line_and_counts_once(client, table, visit):
    def lose_the_reply(route):
        client.post("/api/say", json=route.request.post_data_json)
        route.abort()

    chat = visit(client, "chat")
    chat.route("**/api/say*", lose_the_reply)
    type_in(chat, "Nell fails by 4")
    in_view(chat.locator(".refused", has_text="cannot be reached"))
    expect(chat.get_by_role("combobox")).to_have_value("Nell fails by 4")
    chat.unroute("**/api/say*")
    chat.keyboard.press("Enter")
    expect(chat.get_by_role("combobox")).to_have_value("")
    assert table.view().state.pile == 4


def test_listening_and_a_change_of_character_carry_on_after_a_drop(client, visit, monkeypatch):
    monkeypatch.setenv("COLLISION_VOSK_MODEL", str(MODEL))
    page = visit(client, "phone")
    tap(page, "Nell", "Menu", "Listen")
    expect(page.locator("meter")).to_be_attached()
    with page.expect_event("requestfailed", lambda request: "/api/sound" in request.url):
        page.context.set_offline(True)
    press(page, page.locator(".badge"))
    tap(page, "Otis")
    expect(move_button(page, "Succeed")).to_be_disabled()
    with page.expect_response(lambda response: "/api/sound" in response.url and "Otis" in response.url):
        page.context.set_offline(False)
    tap_move(page, "Succeed")
    expect(page.locator(".log")).to_contain_text("Otis succeeds")


def test_a_phone_carries_on_after_a_restart(client, serve, open_table, visit):
    nell = visit(client, "phone")
    tap(nell, "Nell")
    tap_move(nell, "Succeed")
    up_to_date(nell, "Nell succeeds")
    client.stop_the_server()
    expect(nell.locator(".offline")).to_be_visible()
    table = open_table()
    table.say("Otis fails by 2")
    serve(table, port=client.base_url.port)
    up_to_date(nell, "Otis fails by 2")
    expect(nell.locator(".offline")).to_have_count(0)


def test_a_player_on_the_network_has_only_a_players_seat_and_must_scan_again_after_a_restart(serve, open_table, visit):
    client = serve(table := open_table(), tokens := Tokens())
    table.say("reveal the twist")
    nell = visit(client, "phone", token=tokens.join)
    tap(nell, "Nell", "Menu")
    expect(nell.get_by_role("link")).to_have_text(["Play", "Screen", "Chat", "History"])
    tap(nell, "Menu")
    tap(nell, "Say or tell something…")
    nell.locator("textarea").fill("undo")
    tap(nell, "Send")
    in_view(nell.locator(".refusal", has_text="for the GM to take back"))

    client.stop_the_server()
    serve(open_table(), Tokens(), port=client.base_url.port)
    for page in (nell, visit(client, "phone")):
        expect(page.get_by_role("heading", name="Scan the code again")).to_be_visible()


def test_seven_tabs_of_one_browser_all_work(client, table, visit):
    first = visit(client, "history")
    tabs = [first, *(visit(client, "history", device=first.context) for _ in range(6))]
    table.say("Nell fails by 2")
    for tab in tabs:
        up_to_date(tab, "Nell fails by 2")
    for tab in tabs[1:]:
        tab.close()
    table.say("Otis succeeds")
    up_to_date(first, "Otis succeeds")


@pytest.fixture
def patient_table(server, open_table, monkeypatch):
    """However slow the machine, it does not give up on the LLM by itself."""
    monkeypatch.setenv("COLLISION_LLM_SECONDS", "300")
    return open_table(Narrator.AUTO)


def test_a_slow_llm_is_shown_to_be_at_work_holds_up_no_move_and_can_be_stopped(server, patient_table, serve, visit):
    server.answers = [lambda: asyncio.Event().wait()]
    nell = visit(serve(patient_table), "phone")
    tap(nell, "Nell")
    tap_move(nell, "Fail")
    tap(nell, "Show how it could go wrong")
    in_view(nell.get_by_text("Writing the ladder"))
    tap(nell, "Just the numbers", "Fail by 5")
    in_view(nell.locator(".headline", has_text="Nell fails by 5"))
    in_view(nell.get_by_text("The LLM is writing"))
    tap(nell, "Stop")
    in_view(nell.locator(".words", has_text="phrasebook"))
    expect(nell.locator(".writing, .notice")).to_have_count(0)


def test_with_the_llm_down_the_story_is_still_told(server, llm_table, serve, visit):
    server.answers = [httpx.Response(500)]
    nell = visit(serve(llm_table), "phone")
    tap(nell, "Nell")
    llm_table.say("Nell fails by 5")
    expect(nell.locator(".notice")).to_contain_text("The LLM was no help")
    in_view(nell.locator(".words", has_text="phrasebook"))


def test_a_proposal_is_still_on_show_after_a_reload(serve, open_table, visit):
    chat = visit(serve(open_table(cast="")), "chat")
    tap(chat, "prep")
    expect(chat.locator(".next button").first).to_be_visible()
    offer = chat.locator(".log").inner_text()
    chat.reload()
    expect(chat.locator(".log")).to_have_text(offer, use_inner_text=True)
