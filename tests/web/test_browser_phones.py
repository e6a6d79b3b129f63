"""Several phones at once, and impatient thumbs."""

import re

from playwright.sync_api import expect

from tests.web.conftest import PHONE
from tests.web.pages import double_tap, in_view, move_button, press, tap, tap_move, type_in, up_to_date

BLOOD = "rgb(200, 40, 30)"
TYPE_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def said(table):
    return [step.said for step in table.view().history() if step.text]


def test_the_rung_that_is_picked_is_told_in_view(client, table, phone):
    table.say("scene: the pie shop, 3am")
    table.say("Nell tries the window.")
    nell = phone(client, "Nell")
    in_view(nell.locator(".setting").get_by_text("trying the window"))
    dock = nell.locator(".dock").bounding_box()
    tap_move(nell, "Fail")
    expect(nell.get_by_label("What is Nell doing?")).to_have_value("trying the window")
    tap(nell, "Show how it could go wrong")
    expect(nell.locator(".rung p")).to_have_count(7)
    in_view(nell.get_by_text("More below"))
    nell.get_by_label("19-20").scroll_into_view_if_needed()
    expect(nell.get_by_text("More below")).to_be_hidden()
    rung = nell.get_by_label("19-20").locator("p").inner_text()
    tap(nell, "Fail by 19", "Yes: Nell fails by 19")
    expect(nell.locator(".words")).to_contain_text(rung)
    expect(nell.locator(".call")).to_contain_text("You are doomed")
    for shown in (".headline", ".words", ".setting .place", ".call", ".dock"):
        in_view(nell.locator(shown))
    assert nell.locator(".dock").bounding_box() == dock


def test_a_story_is_edited_under_its_own_move_and_own_words_are_not_replaced_unasked(client, table, phone):
    table.say("Nell fails by 3")
    table.say("Otis succeeds")
    nell = phone(client, "Nell")
    tap(nell, "Edit")
    nell.locator("textarea").fill("The ladder was painted on.")
    tap(nell, "Send")
    in_view(nell.locator(".words", has_text="painted on"))
    failure, success = table.view().history()
    assert ([one.text for one in failure.narrations], success.narrations) == (["The ladder was painted on."], [])
    tap(nell, "Another")
    expect(nell.get_by_role("dialog")).to_contain_text("own words")
    tap(nell, "Yes, tell it another way")
    expect(nell.locator(".words")).to_contain_text("phrasebook")
    assert table.view().history()[1].narrations == []


def test_the_second_tap_of_a_double_tap_does_nothing(client, table, phone):
    table.say("Otis fails by 19")
    nell = phone(client, "Nell")
    again = double_tap(nell, move_button(nell, "Succeed"))
    up_to_date(nell, "Nell succeeds")
    again()
    again = double_tap(nell, move_button(nell, "Film tricks"))
    expect(nell.get_by_role("dialog")).to_be_visible()
    again()
    tap(nell, "Back")
    tap_move(nell, "Save Otis")
    up_to_date(nell, "Nell saves Otis")
    assert said(table) == ["Otis fails by 19", "Nell succeeds", "Nell saves Otis"]


def test_unrelated_moves_both_go_through_and_a_stale_one_says_why_not(client, table, phone):
    nell, otis = phone(client, "Nell"), phone(client, "Otis")
    for page in (nell, otis):
        tap_move(page, "Fail")
        tap(page, "Just the numbers")
    tap(nell, "Fail by 2")
    tap(otis, "Fail by 3")
    up_to_date(nell, "Otis fails by 3")
    tap_move(nell, "Fail")
    tap(nell, "Just the numbers", "Fail by 19")
    table.say("end scene")
    tap(nell, "Yes: Nell fails by 19")
    in_view(nell.get_by_role("dialog").get_by_role("alert").filter(has_text="The game has moved on"))
    assert said(table) == ["Nell fails by 2", "Otis fails by 3", "end scene"]


def test_undo_names_its_move_and_everyone_is_told(client, table, phone, visit):
    table.say("Nell fails by 2")
    table.say("Otis fails by 3")
    nell, otis, screen = phone(client, "Nell"), phone(client, "Otis"), visit(client, "screen")
    tap(nell, "Undo Otis fails by 3")
    for page in (otis, screen):
        in_view(page.locator(".reversal", has_text='Taken back: "Otis fails by 3"'))
    expect(screen.locator(".headline")).to_have_text("Nell fails by 2.")
    tap(otis, "Redo Otis fails by 3")
    expect(screen.locator(".headline")).to_have_text("Otis fails by 3.")
    expect(screen.locator(".words")).to_contain_text(table.view().history()[-1].narrations[0].text)


def test_a_dead_main_is_told_what_is_left_and_a_second_game_can_be_joined(client, table, phone):
    nell = phone(client, "Nell")
    table.say("Nell dies")
    in_view(nell.locator(".call", has_text="take over a secondary"))
    expect(move_button(nell, "Fail")).to_be_disabled()
    client.post("/api/games?name=Second&ready_made=true")
    expect(nell.get_by_role("heading", name="Who are you?")).to_be_visible()
    tap(nell, "Nell")
    tap_move(nell, "Succeed")
    expect(nell.locator(".headline")).to_have_text("Nell succeeds.")
    tap(nell, "Tell it for me")
    in_view(nell.locator(".words"))


def test_pitches_are_for_the_phone_that_asked(client, table, phone):
    table.say("Nell fails by 3")
    nell, otis = phone(client, "Nell"), phone(client, "Otis")
    tap(nell, "Pitch three")
    expect(nell.locator(".words")).to_have_count(4)
    second = nell.locator(".words").nth(2).inner_text().removeprefix("2. ")[:40]
    tap(nell, "Keep 2")
    expect(otis.locator(".words")).to_have_text([re.compile(f"^{re.escape(second)}")])


def test_the_newest_line_of_the_chat_is_the_last(client, visit):
    chat = visit(client, "chat")
    last = chat.locator(".log .line").last
    for sentence, shown in (
        ("Nell fails by 5", "phrasebook"),
        ("undo", "Taken back"),
        ("redo", "Back again"),
        ("help", "help"),
        ("another", "phrasebook"),
    ):
        type_in(chat, sentence)
        expect(last).to_contain_text(shown)
        expect(chat.get_by_role("combobox")).to_have_value("")
    in_view(last)


def test_the_gm_runs_a_scene_by_taps(client, table, visit):
    gm = visit(client, "gm")
    in_view(gm.locator(".call", has_text="Open the film"))
    expect(gm.locator(".secrets")).to_contain_text("faints at the sight of blood")
    expect(gm.locator(".secrets")).to_contain_text(f"Slab wants: {table.view().state.cast['Slab'].want}")
    for button, words in (("Set the place", "the dog track, dusk"), ("Add a thread", "Slab has the keys")):
        tap(gm, button)
        gm.locator("textarea").fill(words)
        tap(gm, "Send")
        expect(gm.get_by_role("dialog")).to_have_count(0)
    expect(gm.locator(".setting")).to_have_text("the dog track, dusk")
    press(gm, gm.locator(".hanging li", has_text="Slab has the keys").get_by_role("button"))
    expect(gm.locator(".hanging li")).to_have_count(0)

    tap_move(gm, "A secondary attacks", "Slab", "Otis", "Take on Slab")
    in_view(gm.locator(".call", has_text="Yours to tell"))
    tap(gm, "Tell it")
    gm.locator("textarea").fill("Slab folds him up.")
    tap(gm, "Send")
    expect(gm.locator(".call")).to_be_hidden()

    table.say("Nell fails by 9")
    table.say("take over Derek")
    tap(gm, "Damp Derek")
    tap_move(gm, "Succeed")
    up_to_date(gm, "Damp Derek succeeds")


def test_an_attack_is_the_victim_s_to_answer(client, table, phone, visit):
    otis, nell, gm = phone(client, "Otis"), phone(client, "Nell"), visit(client, "gm", size=PHONE)
    tap_move(gm, "A secondary attacks", "Slab", "Otis")
    in_view(move_button(gm, "Take on Slab with 3 piss"))
    expect(move_button(gm, "Lose to Slab")).to_contain_text("dooms Otis")
    tap(gm, "Ask on Otis's phone")
    in_view(gm.get_by_text("Over to Otis"))
    table.say("Nell succeeds")
    for page in (nell, otis):
        up_to_date(page, "Nell succeeds")
    expect(nell.locator(".call")).to_be_hidden()
    in_view(otis.locator(".call", has_text="Slab attacks Otis. The choice is yours."))
    tap_move(otis, "Choose")
    expect(move_button(otis, "Lose to Slab")).to_have_css("background-color", BLOOD)
    tap_move(otis, "Take on Slab with 3 piss")
    expect(otis.locator(".call")).to_be_hidden()
    assert said(table) == ["Nell succeeds", "Otis takes on Slab with 3 piss"]


def test_a_typed_attack_is_put_to_the_victim_and_stays_in_the_story(client, phone, visit):
    otis, gm, screen = phone(client, "Otis"), visit(client, "gm"), visit(client, "screen")
    type_in(gm, "Slab attacks Otis")
    in_view(otis.locator(".call", has_text="The choice is yours"))
    expect(gm.get_by_role("combobox")).to_have_value("")
    expect(gm.locator(".refused")).to_have_count(0)
    sizes = [screen.locator(part).evaluate(TYPE_SIZE) for part in (".handover", ".headline")]
    assert sizes[0] > sizes[1]
    assert "!Slab attacks Otis" in client.get("/api/export/fountain").text


def test_what_the_pile_cannot_buy_is_shown_with_the_reason(client, phone):
    nell = phone(client, "Nell")
    tap_move(nell, "Film tricks")
    for label, words in (("Freeze frame", r"1 short\s+Stop the picture"), ("Voice over", "after a freeze frame")):
        expect(move_button(nell, label)).to_be_disabled()
        expect(move_button(nell, label)).to_contain_text(re.compile(words))
    in_view(move_button(nell, "Black and white"))


def test_several_are_taken_over_at_once_and_an_associate_is_free(client, table, phone):
    table.say("Nell fails by 16")
    nell = phone(client, "Nell")
    tap_move(nell, "Take over", "Gloria Handbrake", "Slab")
    expect(nell.get_by_role("button", name="That costs 19: 3 short")).to_be_disabled()
    tap_move(nell, "Slab", "Ivor the Kettle", "Damp Derek")
    expect(move_button(nell, "Gloria Handbrake")).to_contain_text("free")
    tap(nell, "Take over for 15")
    up_to_date(nell, "take over")
    state = table.view().summary
    assert (state["pile"], set(state["rigged"])) == (1, {"Ivor the Kettle", "Gloria Handbrake", "Damp Derek"})


def test_a_conflict_says_who_would_win_before_it_is_made(client, phone):
    otis = phone(client, "Otis")
    tap_move(otis, "Take on", "Slab, vinegar 15")
    expect(move_button(otis, "Take on Slab")).to_contain_text("a loss")
    expect(move_button(otis, "Take on Slab with 3 piss")).to_contain_text("a win")


def test_a_voice_over_is_told_from_a_phone_and_the_gm_s_move_is_not_for_it_to_undo(client, table, phone):
    for sentence in ("Nell fails by 3", "freeze frame", "voice over"):
        table.say(sentence)
    otis = phone(client, "Otis")
    tap(otis, "Tell it")
    otis.locator("textarea").fill("Nell had never been lucky.")
    tap(otis, "Send")
    in_view(otis.locator(".words", has_text="never been lucky"))
    assert "(V.O.)\nNell had never been lucky." in client.get("/api/export/fountain").text
    table.say("Slab dies")
    expect(otis.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_screen_reader_is_left_nothing_of_the_last_game(client, table, phone):
    nell = phone(client, "Nell")
    table.say("Nell fails by 3")
    expect(nell.locator(".unseen p").last).not_to_be_empty()
    client.post("/api/games?name=Second")
    expect(nell.locator(".unseen")).to_have_text("")


def test_an_editor_outlives_somebody_else_s_undo(client, table, phone):
    table.say("Nell fails by 3")
    nell = phone(client, "Nell")
    tap(nell, "Edit")
    nell.locator("textarea").fill("The ladder was")
    table.say("undo")
    in_view(nell.get_by_role("dialog").get_by_text("Your words are kept"))
    nell.keyboard.type(" painted on.")
    table.say("redo")
    expect(nell.get_by_text("Your words are kept")).to_be_hidden()
    tap(nell, "Send")
    in_view(nell.locator(".words", has_text="The ladder was painted on."))


def test_all_the_gm_s_moves_fit_a_phone_during_a_take_over(client, table, visit):
    for sentence in ("Nell fails by 12", "Otis fails by 12", "take over Ivor and Gloria"):
        assert table.say(sentence).outcome == "ruled"
    gm = visit(client, "gm", size=PHONE)
    for label in ("A secondary attacks", "Tricks", "Doom", "Kill", "Wrap up"):
        in_view(move_button(gm, label))
    in_view(gm.locator(".movers").get_by_role("button", name="Gloria Handbrake"))


def test_an_empty_game_points_to_the_ready_made_cast(serve, open_table, visit):
    page = visit(serve(open_table(cast="")), "phone")
    press(page, page.get_by_role("main").get_by_role("link", name="Games"))
    expect(page.get_by_label("Start from")).to_have_value("ready")


def test_a_first_person_line_names_its_speaker(client, table, phone):
    otis = phone(client, "Otis")
    tap(otis, "Say or tell something…")
    otis.locator("textarea").fill("I keep watch by the bins.")
    tap(otis, "Send")
    in_view(otis.locator(".prose", has_text="Otis: I keep watch by the bins."))


def test_an_old_refusal_leaves_the_gm_s_story(client, table, visit):
    gm = visit(client, "gm")
    type_in(gm, "redo")
    expect(gm.locator(".refused")).to_have_count(1)
    table.say("Nell succeeds")
    table.say("Otis succeeds")
    expect(gm.locator(".refused")).to_have_count(0)
