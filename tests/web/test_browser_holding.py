"""Holding a phone's button to speak. Chromium's microphone says "fail by seven" two seconds after it is opened."""

import pytest
from playwright.sync_api import expect

from tests.speech.conftest import MODEL
from tests.web.pages import tap


@pytest.fixture
def phone(client, visit, monkeypatch):
    monkeypatch.setenv("COLLISION_VOSK_MODEL", str(MODEL))
    page = visit(client, "phone")
    tap(page, "Otis")
    return page


def hold(page):
    button = page.get_by_role("button", name="Hold to speak")
    button.hover()
    at_rest = button.bounding_box()["height"]
    page.mouse.down()
    expect(button).to_have_attribute("aria-pressed", "true")
    assert button.bounding_box()["height"] == at_rest
    page.wait_for_timeout(5000)
    page.mouse.up()


def test_what_is_said_to_a_phone_is_its_own_character_s_move(phone, table):
    hold(phone)
    expect(phone.locator("li.present")).to_contain_text("Otis fails by 7")
    expect(phone.locator("li.present")).to_be_in_viewport()
    assert table.view().state.pile == 7


def test_speech_outlives_a_dropped_network_and_is_ruled_once(phone, table):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.route("**/api/sound/held*", lose_the_answer)
    hold(phone)
    expect(phone.get_by_role("alert")).to_contain_text("cannot be reached")
    phone.unroute("**/api/sound/held*")
    with phone.expect_response("**/api/sound/held*"):
        tap(phone, "Send again")
    assert table.view().state.pile == 7


def test_a_mere_tap_says_how_it_works(phone, table):
    tap(phone, "Hold to speak")
    expect(phone.get_by_role("alert")).to_contain_text("Hold the button down")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    assert table.view().state.pile == 0
