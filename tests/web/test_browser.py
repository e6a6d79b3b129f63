"""Whole evenings, in real Chromium."""

from playwright.sync_api import expect

from tests.speech.conftest import MODEL
from tests.web.pages import go_to, in_view, key_in, tap, tap_move, type_in, up_to_date

NASTY = '<b>Sol</b> & "Sons"'


def test_two_players_and_a_screen_play_a_game(client, table, visit, monkeypatch):
    monkeypatch.setenv("COLLISION_VOSK_MODEL", str(MODEL))
    screen, nell, otis = visit(client, "screen"), visit(client, "phone"), visit(client, "phone")
    pile = screen.locator(".pile b")
    tap(nell, "Nell")
    tap(otis, "Otis")

    tap(nell, "Menu", "Listen")
    expect(screen.locator(".latest")).to_contain_text("Nell fails by 7")
    expect(screen.locator(".chart [aria-current]")).to_contain_text("7-9")
    expect(screen.locator(".told")).to_contain_text("phrasebook")
    expect(screen.locator(".chips i")).to_have_count(7)
    tap(nell, "Menu", "Listen")

    tap_move(otis, "Fail")
    tap(otis, "Just the numbers", "Fail by 5")
    expect(pile).to_have_text("12")
    up_to_date(otis, "Otis fails by 5")
    tap_move(otis, "Fail")
    otis.get_by_label("It is a fight").check()
    tap(otis, "Show how it could go wrong", "Fail by 13")
    expect(otis.get_by_role("dialog", name="Are you sure?")).to_contain_text("dooms Otis")
    assert table.view().state.pile == 12
    tap(otis, "Yes: Otis fails by 13 in a fight")
    expect(screen.locator(".stamp")).to_have_text("doomed")
    tap_move(nell, "Save Otis")
    expect(screen.locator(".stamp")).to_have_count(0)

    expect(screen.locator(".chart [aria-current]")).to_have_count(0)

    up_to_date(nell, "Nell saves Otis")
    tap_move(nell, "Film tricks", "Freeze frame")
    expect(screen.locator(".title-card")).to_be_visible()
    up_to_date(otis, "freeze frame")
    tap_move(otis, "Film tricks", "Black and white")
    expect(screen.locator("html")).to_have_css("filter", "grayscale(1) contrast(1.15)")
    up_to_date(nell, "black and white")
    tap_move(nell, "Take over", "Damp Derek")
    tap(nell, "Take over for 3")
    expect(screen.locator(".stamp")).to_have_text("rigged")
    tap(otis, "Play Damp Derek")
    expect(otis.locator(".badge")).to_contain_text("Damp Derek")
    table.say("wrap up")
    expect(screen.locator(".title-card")).to_contain_text("The End")


def test_text_stays_text_and_the_keyboard_is_enough(client, table, visit):
    for sentence in (f"main {NASTY} piss 5 vinegar 5", f"link Sol to Nell: {NASTY}", "Sol fails by 2"):
        table.say(sentence)
    chat, screen = visit(client, "chat"), visit(client, "screen")
    chat.get_by_role("button", name="Edit").press("Enter")
    expect(chat.locator("textarea")).to_be_focused()
    chat.locator("textarea").fill(f"{NASTY} falls in.")
    chat.keyboard.press("Tab")
    chat.keyboard.press("Enter")
    expect(screen.locator(".told")).to_contain_text(f"{NASTY} falls in.")
    expect(screen.locator(".card h2").nth(3)).to_have_text(NASTY)
    expect(chat.locator(".log b, .log img")).to_have_count(0)

    expect(chat.get_by_role("dialog")).to_have_count(0)
    chat.get_by_role("combobox").press_sequentially("take over ket")
    expect(chat.get_by_role("option")).to_have_text("Ivor the Kettle")
    chat.keyboard.press("Tab")
    expect(chat.get_by_role("combobox")).to_have_value("take over Ivor the Kettle ")
    chat.keyboard.press("Enter")
    expect(chat.locator(".refused")).to_contain_text("That costs 12")


def test_a_game_is_made_prepared_and_begun_alone(client, visit):
    page = visit(client, "games")
    page.get_by_label("Name").fill("Tuesday")
    page.get_by_label("Start from").select_option("nothing")
    tap(page, "Make it", "prep", "the first one")
    expect(page.locator(".log")).to_contain_text("in trouble")
    type_in(page, "do it all for me")
    expect(page.locator(".log")).to_contain_text("The setup is complete")
    tap(page, "be the GM")
    expect(page.locator(".told.gm")).to_contain_text("fails")  # every opening offers that
    go_to(page, "GM")
    tap(page, "Secrets")
    expect(page.locator(".secrets")).to_contain_text("Twist:")
    go_to(page, "History")
    with page.expect_download() as download:
        page.get_by_role("link", name="Screenplay").click()
    assert download.value.suggested_filename == "Tuesday.fountain"
    assert ".SCENE 1 - " in download.value.path().read_text(encoding="utf-8")


def test_a_withheld_microphone_is_explained(client, visit):
    page = visit(client, "chat", before="delete Navigator.prototype.mediaDevices")  # as on plain HTTP
    tap(page, "Listen")
    expect(page.get_by_role("alert")).to_contain_text("--https")
    type_in(page, "fail by 3")
    expect(page.locator(".banner")).to_contain_text("pile 3")


def test_reading_aloud_uses_only_a_local_voice(client, table, visit):
    """The stand-in is silent until it has been asked to speak from a tap, as WebKit is."""
    voices = """
        let wasAskedFromATap = false;
        speechSynthesis.getVoices = () =>
            [{ lang: "en-GB", name: "far" }, { lang: "en-US", name: "near", localService: true }];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.speak = ({ text, voice }) => {
            wasAskedFromATap ||= window.event?.type === "click";
            if (wasAskedFromATap && text) document.body.dataset.read ??= `${voice.name}: ${text}`;
        };
    """
    page = visit(client, "screen", before=voices)
    tap(page, "Read aloud")
    with page.expect_request("**/api/sound/aloud*"):
        table.say("Slab dies")
    expect(page.locator("body")).to_have_attribute("data-read", "near: Slab is DEAD.")


def test_a_cell_is_made_from_the_page_and_builds_a_pool_by_tapping(client, visit):
    games = visit(client, "games")
    games.get_by_label("Name").fill("Jo’s game")
    games.get_by_label("Rules").select_option("anarchy")
    tap(games, "Make it")
    in_view(games.get_by_role("heading", name="The Night Register"))
    in_view(games.get_by_text("Ruth · Omar · Joyce"))
    screen, ruth, omar = visit(client, "screen"), visit(client, "phone"), visit(client, "phone")
    tap(ruth, "Ruth")
    tap(omar, "Omar")
    tap_move(ruth, "Wits conflict", "against Inspector Gaunt")
    tap_move(ruth, "Add dice", "Shorthand")
    tap(ruth, "Done")
    tap_move(omar, "Help", "help Ruth")
    expect(screen.locator(".conflict").get_by_role("img", name="Anarchy 6, Order 1")).to_be_visible()
    expect(screen.locator(".conflict")).to_contain_text("%")
    up_to_date(ruth, "Omar helps Ruth")
    tap_move(ruth, "Real dice")
    key_in(ruth, "6 6 6 6 6 6 1")
    tap(ruth, "Done")
    expect(screen.locator(".conflict").get_by_role("img", name="Anarchy 6 6 6 6 6 6")).to_be_visible()
    expect(screen.locator(".conflict")).not_to_contain_text("%")
    up_to_date(omar, "Ruth rolls")
    tap_move(omar, "Roll")
    expect(screen.locator(".winner")).to_contain_text("Ruth")
    expect(screen.locator(".member").first).to_contain_text("to choose")
    expect(ruth.locator(".call")).to_contain_text("You won")
    tap_move(ruth, "Choose", "new trait")
    ruth.get_by_label("What is it called?").fill("Cool Head")
    ruth.keyboard.press("Enter")
    expect(screen.locator(".member").first).to_contain_text("Cool Head")
