"""What people do and tell on a phone reaches the story as they meant it."""

import pytest
from playwright.sync_api import expect

from tests.web.conftest import PHONE
from tests.web.pages import in_view, tap, tap_move, up_to_date


def send(page, words):
    tap(page, "Say or tell something…")
    page.locator("textarea").fill(words)
    tap(page, "Send")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    "line",
    [
        "I try to sweet-talk Sheila Two Dinners, no fighting, and go for the win",
        "I punch the bouncer, he's about vinegar 6",
    ],
)
def test_the_words_that_made_a_move_are_on_every_phone(client, phone, visit, line):
    otis, gm = phone(client, "Otis"), visit(client, "gm", size=PHONE)
    send(otis, line)
    for page in (otis, gm, visit(client, "history")):
        in_view(page.locator(".deed", has_text=f"Otis: {line}"))


@pytest.mark.parametrize(("rules", "name"), [("collision", "Otis"), ("anarchy", "Ruth")])
def test_a_button_s_sentence_is_not_shown_as_a_deed(open_table, rules, name):
    table = open_table(rules=rules)
    for option in [one for one in table.view().buttons(name) if one.group and not one.blank][::7]:
        assert table.say(option.sentence).step, option.sentence
        assert not table.view().history(1, deeds=True)[0].passages, option.sentence
        table.say("undo")


def test_a_yes_is_no_deed(table):
    table.say("Otis fails by 3?")
    assert table.say("yes please").step
    assert not table.view().history(1, deeds=True)[0].passages


def test_succeed_shows_the_attempt_that_prose_set_up(client, table, phone):
    otis = phone(client, "Otis")
    send(otis, "Otis watches from the bar, eating a pickled egg.")
    expect(otis.locator(".attempts")).to_be_visible()
    tap_move(otis, "Succeed")
    expect(otis.get_by_label("What is Otis doing?")).to_have_value(table.view().memory.scene.intents[0].doing)
    otis.get_by_label("What is Otis doing?").fill("lifting the keys")
    tap(otis, "Done")
    expect(otis.locator(".headline")).to_have_text("Otis succeeds in lifting the keys.")


def test_slow_mo_can_be_told(client, phone):
    client.post("/api/say", json={"text": "Nell fails by 12"})
    otis = phone(client, "Otis")
    tap_move(otis, "Film tricks", "Slow mo")
    up_to_date(otis, "slow mo")
    expect(otis.get_by_role("button", name="Tell it for me")).to_have_count(0)
    tap(otis, "Tell it")
    otis.locator("textarea").fill("The egg turns over and over.")
    tap(otis, "Send")
    in_view(otis.locator(".words", has_text="The egg turns"))
    assert "SLOW MOTION.\n\nThe egg turns" in client.get("/api/export/fountain").text.replace("!", "")


def test_a_walk_on_is_taken_on_without_a_fight_by_taps(client, table, phone):
    otis = phone(client, "Otis")
    tap_move(otis, "Take on", "Somebody else")
    tap_move(otis, "vinegar 6")
    tap_move(otis, "Take on vinegar 6 with 1 piss without a fight")
    expect(otis.locator(".headline")).to_contain_text("Otis takes on a walk-on")
    assert table.view().now.command.items() >= {"against": 6, "piss": 1, "fight": False}.items()


def test_whoever_has_picked_up_a_secondary_is_not_pressed_to_play_another(client, table, phone):
    for line in ("Nell fails by 12", "Rita fails by 12", "take over Ivor"):
        table.say(line)
    otis = phone(client, "Otis")
    tap(otis, "Play Ivor the Kettle")
    expect(otis.locator(".badge")).to_contain_text("Ivor")
    expect(otis.locator(".call")).to_be_hidden()


def test_a_question_that_was_passed_over_goes_away(client, phone):
    otis = phone(client, "Otis")
    send(otis, "Otis fails by 3?")
    expect(otis.locator(".log")).to_contain_text("Do you mean")
    send(otis, "The rain sets in.")
    expect(otis.locator(".log")).not_to_contain_text("Do you mean")


def test_the_dead_are_marked_and_nothing_is_attempted_after_the_end(client, table, phone):
    nell = phone(client, "Nell")
    for line in ("Nell dies", "wrap up", "Otis lays a pie on the grave of Nell, and weeps."):
        table.say(line)
    expect(nell.locator(".prose")).to_contain_text("lays a pie")
    expect(nell.locator(".attempts")).to_have_count(0)
    in_view(nell.locator(".badge").get_by_text("dead"))
