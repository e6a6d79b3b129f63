"""Anarchy, on the players' phones and the GM's."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.conftest import PHONE
from tests.web.pages import double_tap, in_view, key_in, move_button, press, tap, tap_move, up_to_date


@pytest.fixture
def table(open_table):
    return open_table(rules="anarchy")


def test_a_member_sees_the_whole_sheet(client, phone):
    ruth = phone(client, "Ruth")
    press(ruth, ruth.locator(".badge"))
    for part in ("I will not lie to my father.", "I typed the first page", "Omar 2, Joyce 1"):
        in_view(ruth.get_by_role("dialog").get_by_text(part))


def test_a_lost_roll_and_its_price_are_in_view_on_every_phone(client, table, phone, visit):
    ruth, omar, gm = phone(client, "Ruth"), phone(client, "Omar"), visit(client, "gm", size=PHONE)
    table.say("scene: the ministry steps, dusk")
    tap_move(gm, "Open a conflict", "against Inspector Gaunt", "Ruth with wits")
    up_to_date(ruth, "Ruth with wits")
    tap_move(ruth, "Real dice")
    key_in(ruth, "1 1 1 1")
    tap(ruth, "Done")
    in_view(gm.locator(".call", has_text="The dice for Inspector Gaunt are yours"))
    up_to_date(gm, "Ruth rolls")
    tap_move(gm, "Real dice")
    key_in(gm, "6 6 6 6")
    tap(gm, "Done")

    expect(ruth.locator(".call")).to_have_text(re.compile("The GM picks your setback"))
    expect(ruth.locator(".call button, .next button")).to_have_count(0)
    for page in (ruth, gm):
        ruling = page.locator(".present .ruling")
        expect(ruling).to_contain_text("A die of Ruth's wits turns to Order")
        expect(ruling).not_to_contain_text("new trait")
        for shown in (ruling, page.locator(".winner"), page.locator(".present .headline")):
            in_view(shown)
        expect(page.locator(".words")).to_be_in_viewport(ratio=0.6)
    expect(omar.locator(".call")).to_contain_text("after a choice by the GM")
    tap(ruth, "The whole ruling")
    expect(ruth.locator(".ruling.unfolded")).to_contain_text("new trait")
    expect(visit(client, "screen").locator(".member h2 em")).to_have_text("GM picks")
    expect(gm.locator(".call")).to_contain_text("pick the setback for Ruth")
    tap_move(gm, "Pick for Ruth", "shift wits")
    expect(ruth.locator(".call")).to_be_hidden()


def test_several_dice_are_added_from_one_menu(client, table, phone):
    table.say("Ruth with wits against Gaunt")
    ruth = phone(client, "Ruth")
    again = double_tap(ruth, move_button(ruth, "Add dice"))
    expect(ruth.get_by_role("dialog")).to_be_visible()
    again()
    place = move_button(ruth, "Good Liar").bounding_box()
    tap_move(ruth, "Shorthand")
    expect(move_button(ruth, "Shorthand")).to_contain_text("added")
    assert move_button(ruth, "Good Liar").bounding_box() == place
    table.say("Omar helps Ruth")
    tap_move(ruth, "Good Liar")
    expect(move_button(ruth, "Good Liar")).to_contain_text("added")
    expect(move_button(ruth, "Shorthand")).to_be_disabled()
    tap(ruth, "Done")
    assert table.view().summary["sides"]["Ruth"] == "7/1"


def test_a_die_added_by_mistake_is_tapped_off_and_another_is_taken(client, table, phone):
    table.say("Ruth with wits against Gaunt")
    ruth = phone(client, "Ruth")
    tap_move(ruth, "Add dice", "Good Liar")
    expect(move_button(ruth, "Good Liar")).to_contain_text("tap to take off")
    tap_move(ruth, "Good Liar")
    expect(move_button(ruth, "Good Liar")).not_to_contain_text("added")
    assert table.view().summary["sides"]["Ruth"] == "4/0"
    tap_move(ruth, "Father")
    up_to_date(ruth, "Ruth uses Father")


def test_a_roll_asks_about_missing_stakes_and_late_ones_go_into_the_story(client, table, phone, visit):
    table.say("Ruth with wits against Omar")
    table.say("Ruth wants: the truth")
    omar, gm = phone(client, "Omar"), visit(client, "gm", size=PHONE)
    tap_move(omar, "Stakes")
    omar.get_by_label("What does Omar want?").fill(words := "Nobody ever hears where the money for the van came from")
    tap_move(gm, "Roll")
    in_view(gm.get_by_text("No stakes have been written for Omar."))
    tap(gm, "Yes: roll")
    in_view(omar.get_by_role("dialog").get_by_text("too late"))
    tap(omar, "Add my words to the story")
    expect(gm.locator(".prose")).to_have_text(words)


@pytest.mark.parametrize(("ours", "theirs"), [("6", "1"), ("1", "6")])
def test_a_result_with_long_stakes_and_many_dice_leaves_room_for_its_story(client, table, phone, visit, ours, theirs):
    for line in (
        "scene: the ministry records room, after midnight",
        "Omar waits in the van outside the ministry.",
        "Ruth with wits against Gaunt",
        "Ruth wants: I get out with the register, and Gaunt never learns my name",
        "Gaunt wants to put Ruth in a cell and find out who she works with",
        *("Ruth uses Shorthand", "Ruth uses Good Liar", "Omar helps Ruth"),
    ):
        table.say(line)
    ruth = phone(client, "Ruth")
    table.say(f"Ruth rolls {f'{ours} ' * 7}order {ours}")
    table.say(f"Gaunt rolls order {f'{theirs} ' * 4}")
    expect(ruth.locator(".call")).to_contain_text("Tell how" if ours == "6" else "You lost")
    expect(ruth.locator(".words")).to_contain_text('"I get out with the register, and Gaunt never learns my name"')
    if ours == "6":
        in_view(ruth.get_by_role("button", name="Edit"))
    else:
        expect(ruth.locator(".present .ruling")).to_have_text(re.compile("^A die of Ruth's wits turns to Order"))


def test_a_mixed_pool_is_keyed_in_and_a_slip_is_taken_back(client, table, phone):
    for sentence in ("Ruth with body against Gaunt", "Ruth uses Father"):
        table.say(sentence)
    ruth = phone(client, "Ruth")
    tap_move(ruth, "Real dice")
    key_in(ruth, "6 2")
    expect(ruth.get_by_role("dialog")).to_contain_text("each white Order die")
    expect(ruth.get_by_role("button", name="Done")).to_be_disabled()
    tap(ruth, "Take the last one back")
    key_in(ruth, "5 4 4")
    tap(ruth, "Done")
    up_to_date(ruth, "Ruth rolls 6 5 order 4 4")


def test_the_gm_s_real_dice_are_taken_though_a_player_rolled_meanwhile(client, table, visit):
    table.say("Ruth with body against Gaunt")
    gm = visit(client, "gm")
    tap_move(gm, "Real dice", "Inspector Gaunt")
    key_in(gm, "6 5 4")
    table.say("Ruth rolls 1 1")
    tap(gm, "Done")
    expect(gm.locator(".log")).to_contain_text("Inspector Gaunt wins")


def test_a_suggested_scene_is_changed_or_replaced_by_taps(client, table, phone):
    table.say("next scene")
    ruth = phone(client, "Ruth")
    first = ruth.locator(".words").inner_text()
    tap(ruth, "Another")
    expect(ruth.locator(".words")).not_to_contain_text(first[:60])
    tap(ruth, "Set your own")
    ruth.locator("textarea").fill("the print shop, dawn")
    tap(ruth, "Send")
    expect(ruth.locator(".setting")).to_have_text("the print shop, dawn")
    expect(ruth.locator(".words")).to_have_count(0)


def test_a_new_player_is_told_how_it_starts_and_what_a_pool_is(client, phone):
    in_view(phone(client, "Ruth").locator(".call", has_text="Body 2/0 means 2 Anarchy and 0 Order dice"))


@pytest.mark.parametrize("kind", ["Frame a scene", "Colour scene"])
def test_whoever_frames_a_scene_is_asked_where_and_the_suggestion_gives_way(client, phone, kind):
    omar = phone(client, "Omar")
    tap_move(omar, "New scene", kind)
    omar.get_by_label("A place").fill("the depot, ten minutes to curfew")
    tap(omar, "Send")
    expect(omar.locator(".setting")).to_have_text("the depot, ten minutes to curfew")
    expect(omar.get_by_role("dialog")).to_have_count(0)
    expect(omar.locator(".words")).to_have_count(0)
    expect(omar.locator(".log").get_by_text("the depot")).to_have_count(1)


def test_a_second_anarchy_trait_is_greyed_in_its_place_and_bowing_out_asks_first(client, table, phone):
    table.say("Ruth with wits against Gaunt")
    traits = table.view().summary["cast"]["Ruth"]["traits"]
    first, second = (name for name, colour in traits.items() if colour == "anarchy")
    ruth = phone(client, "Ruth")
    tap_move(ruth, "Add dice")
    place = move_button(ruth, second).bounding_box()
    tap_move(ruth, first)
    expect(move_button(ruth, second)).to_contain_text("one Anarchy trait only")
    expect(move_button(ruth, second)).to_be_disabled()
    assert move_button(ruth, second).bounding_box() == place
    tap(ruth, "Done")
    tap_move(ruth, "Bow out")
    assert table.view().summary["sides"]
    tap(ruth, "Yes: Ruth bows out")
    up_to_date(ruth, "Ruth bows out")


def test_a_long_ruling_gives_way_to_the_winner_s_story_and_its_buttons(client, table, phone):
    table.say("scene: the permit office")
    for line in (
        "Ruth with wits against Omar",
        "Ruth wants to learn the truth",
        "Omar crosses the line",
        "Joyce helps Ruth",
    ):
        assert table.say(line).outcome == "ruled"
    ruth = phone(client, "Ruth")
    for name, face in (("Ruth", "6 "), ("Omar", "1 ")):
        dice = int(table.view().summary["sides"][name].split("/")[0])
        assert table.say(f"{name} rolls {face * dice}").outcome == "ruled"
    expect(ruth.locator(".call")).to_contain_text("You won")
    for shown in (ruth.locator(".present .headline"), ruth.locator(".words"), ruth.get_by_role("button", name="Edit")):
        in_view(shown)
    pinned = ruth.locator(".present").bounding_box()
    assert ruth.locator(".words").bounding_box()["y"] >= pinned["y"] + pinned["height"] - 1
    tap(ruth, "The whole ruling")
    expect(ruth.locator(".ruling.unfolded")).to_contain_text("trust")


def test_years_ago_is_a_scene_s_time(table):
    table.say("scene: The depot, ten years ago")
    assert [one.text for one in table.view().history()[-1].passages] == ["The depot, ten years ago"]
