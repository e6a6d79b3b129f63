"""Somebody else moves while a sheet or the editor is open."""

import pytest
from playwright.sync_api import expect

from tests.web.conftest import PHONE
from tests.web.pages import in_view, key_in, move_button, press, tap, tap_move, up_to_date


@pytest.fixture
def cell(open_table):
    return open_table(rules="anarchy")


def write(page, button, words):
    tap(page, button)
    page.locator("textarea").fill(words)


def test_a_tap_that_came_too_late_can_be_made_again(client, table, phone):
    nell = phone(client, "Nell")
    tap_move(nell, "Scene")
    table.say("end scene")
    tap_move(nell, "End scene")
    in_view(nell.get_by_text("Tap it again"))
    assert table.view().summary["scene"] == 2
    tap_move(nell, "End scene")
    expect(nell.get_by_role("dialog")).to_have_count(0)
    assert table.view().summary["scene"] == 3


@pytest.mark.parametrize(
    ("button", "shown"), [("Ask on Otis's phone", "Over to Otis"), ("Take on Slab", "Otis takes on")]
)
def test_an_attack_goes_ahead_after_somebody_else_s_move(client, table, visit, button, shown):
    gm = visit(client, "gm", size=PHONE)
    tap_move(gm, "A secondary attacks", "Slab")
    table.say("Nell fails by 8")
    up_to_date(gm, "Nell fails by 8")
    tap_move(gm, "Otis")
    press(gm, gm.get_by_role("dialog").get_by_text(button, exact=True))
    in_view(gm.locator(".setting, .headline").get_by_text(shown))


def test_a_conflict_is_opened_and_stakes_are_given_whatever_happens_meanwhile(serve, cell, phone, visit):
    client = serve(cell)
    cell.say("next scene")
    ruth, gm = phone(client, "Ruth"), visit(client, "gm", size=PHONE)
    tap_move(ruth, "Wits conflict")
    cell.say("GM frames a scene")
    tap_move(ruth, "against Inspector Gaunt")
    tap_move(gm, "Stakes", "Inspector Gaunt")
    gm.get_by_role("dialog").get_by_role("textbox").fill("to find the keys")
    cell.say("Ruth uses Shorthand")
    tap(gm, "Done")
    in_view(ruth.locator(".conflict").get_by_text("to find the keys"))


def test_the_keypad_grows_when_a_helper_joins_and_keeps_its_faces(serve, cell, phone):
    cell.say("Ruth with body against Gaunt")
    ruth = phone(serve(cell), "Ruth")
    tap_move(ruth, "Real dice")
    key_in(ruth, "6 5")
    cell.say("Omar helps Ruth")
    expect(ruth.locator(".tray .die")).to_have_count(4)
    key_in(ruth, "2 1")
    tap(ruth, "Done")
    up_to_date(ruth, "Ruth rolls 6 5 2 1")


def test_a_sheet_can_be_left_when_its_choice_has_been_made_elsewhere(client, table, phone):
    otis = phone(client, "Otis")
    client.post("/api/say", json={"text": "Slab attacks Otis"})
    tap_move(otis, "Choose")
    table.say("Otis succeeds")
    expect(move_button(otis, "Take on Slab")).to_be_disabled()
    tap(otis, "Back")
    expect(otis.get_by_role("dialog")).to_have_count(0)


def test_a_success_can_still_be_told_after_later_moves_and_goes_under_its_own(client, table, phone):
    table.say("Otis succeeds")
    otis, nell = phone(client, "Otis"), phone(client, "Nell")
    table.say("Nell fails by 3")
    up_to_date(otis, "Nell fails")
    write(otis, "Tell it", "The lock gives up.")
    tap(otis, "Send")
    in_view(otis.locator(".words", has_text="The lock gives up."))
    expect(nell.locator(".headline, .words")).to_contain_text(["Otis succeeds", "The lock gives up", "Nell fails"])
    in_view(nell.locator(".words").last)


def test_words_that_were_never_sent_outlive_their_move(client, table, phone):
    table.say("Otis succeeds")
    otis = phone(client, "Otis")
    write(otis, "Tell it", "The lock gives up.")
    tap(otis, "Back")
    table.say("undo")
    table.say("Nell fails by 3")
    otis.reload()
    in_view(otis.locator(".unsent", has_text="The lock gives up."))
    tap(otis, "Finish", "Send")
    in_view(otis.locator(".prose", has_text="The lock gives up."))
    expect(otis.locator(".unsent")).to_have_count(0)


def test_two_editors_of_one_story_are_both_told_and_the_first_can_have_it_back(client, table, phone):
    table.say("Nell fails by 3")
    nell, otis = phone(client, "Nell"), phone(client, "Otis")
    write(nell, "Edit", "The ladder was painted on.")
    write(otis, "Edit", "It was a drainpipe.")
    tap(nell, "Send")
    in_view(otis.get_by_role("dialog").get_by_text("told it meanwhile: “The ladder was painted on.”"))
    tap(otis, "Replace theirs")
    in_view(nell.get_by_text("This replaced “The ladder was painted on.”"))
    tap(nell, "Put back")
    expect(otis.locator(".words")).to_contain_text("painted on")


def test_undone_words_are_put_back_from_the_history(client, table, visit):
    for line in ("Nell fails by 3", "A dog barks.", "undo", "Nell succeeds"):
        table.say(line)
    history = visit(client, "history")
    press(history, history.locator("summary"))
    tap(history, "Put back")
    expect(history.locator(".prose")).to_have_text("A dog barks.")
