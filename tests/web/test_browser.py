"""The page, in real Chromium."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from tests.speech.conftest import MODEL

CLIP = Path(__file__).parents[1] / "speech/clips/fail-by-seven.ogg"
NASTY = '<b>Sol</b> & "Sons"'


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    speech, rate = soundfile.read(CLIP)
    sound = tmp_path_factory.mktemp("microphone") / "sound.wav"
    soundfile.write(sound, np.concatenate([np.zeros(2 * rate), speech, np.zeros(3 * rate)]), rate)
    flags = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={sound}%noloop",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
    ]
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def visit(browser):
    """Opens a view on a device of its own. Any error in a page, a breach of its policy included, fails the test."""
    errors = []

    def open_page(client, view, before=""):
        size = {"width": 390, "height": 844} if view == "phone" else {"width": 1920, "height": 1080}
        page = browser.new_context(viewport=size).new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.add_init_script(before)
        page.goto(f"{client.base_url}/#{view}")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=isinstance(name, str)).last.click()


def tap_move(page, *labels):
    for label in labels:
        page.locator("button.move").filter(has=page.get_by_text(label, exact=True)).last.click()


def type_in(page, sentence):
    page.get_by_role("combobox", name="Say something").fill(sentence)
    page.keyboard.press("Enter")


def test_two_players_and_a_screen_play_a_game(client, table, visit, monkeypatch):
    monkeypatch.setenv("COLLISION_VOSK_MODEL", str(MODEL))
    screen, nell, otis = visit(client, "screen"), visit(client, "phone"), visit(client, "phone")
    pile = screen.locator(".pile b")
    tap(nell, "Nell")
    tap(otis, "Otis")

    tap(nell, "Listen")
    expect(screen.locator(".latest")).to_contain_text("Nell fails by 7")
    expect(screen.locator(".chart [aria-current]")).to_contain_text("7-9")
    expect(screen.locator(".told")).to_contain_text("phrasebook")
    expect(screen.locator(".chips i")).to_have_count(7)
    tap(nell, "Listen")

    tap_move(otis, "Fail", "5")
    expect(pile).to_have_text("12")
    tap_move(otis, "Fail in a fight", "13")
    expect(otis.get_by_role("dialog", name="Are you sure?")).to_contain_text("dooms Otis")
    assert table.view().state.pile == 12
    tap(otis, "Yes: Otis fails by 13 in a fight")
    expect(screen.locator(".stamp")).to_have_text("doomed")
    tap_move(nell, "Save Otis")
    expect(screen.locator(".stamp")).to_have_count(0)

    tap_move(nell, "Film tricks", "Freeze frame")
    expect(screen.locator(".title-card")).to_be_visible()
    tap_move(otis, "Film tricks", "Black and white")
    expect(screen.locator("html")).to_have_css("filter", "grayscale(1) contrast(1.15)")
    tap_move(nell, "Take over", "Damp Derek")
    expect(screen.locator(".stamp")).to_have_text("rigged")
    table.say("wrap up")
    expect(screen.locator(".title-card")).to_contain_text("The End")


def test_text_stays_text_and_the_keyboard_is_enough(client, table, visit):
    for sentence in (f"main {NASTY} piss 5 vinegar 5", f"link Sol to Nell: {NASTY}", "Sol fails by 2"):
        table.say(sentence)
    chat, screen = visit(client, "chat"), visit(client, "screen")
    chat.get_by_role("button", name="Edit").press("Enter")
    expect(chat.get_by_role("combobox")).to_be_focused()
    type_in(chat, f"tell it: {NASTY} falls in.")
    expect(screen.locator(".told")).to_contain_text(f"{NASTY} falls in.")
    expect(screen.locator(".card h2").nth(3)).to_have_text(NASTY)
    expect(chat.locator(".log b, .log img")).to_have_count(0)

    chat.keyboard.type("take over ket")
    expect(chat.get_by_role("option")).to_have_text("Ivor the Kettle")
    chat.keyboard.press("Tab")
    expect(chat.get_by_role("combobox")).to_have_value("take over Ivor the Kettle ")
    chat.keyboard.press("Enter")
    expect(chat.locator(".refused")).to_contain_text("That costs 12")


def test_a_game_is_made_prepared_and_begun_alone(client, visit):
    page = visit(client, "games")
    page.get_by_label("Name").fill("Tuesday")
    page.get_by_label("Start from").select_option("nothing")
    tap(page, "Make it", "prep", "yes")
    expect(page.locator(".log")).to_contain_text("What bad luck")
    type_in(page, "do it all for me")
    expect(page.locator(".log")).to_contain_text("The setup is complete")
    tap(page, "be the GM")
    expect(page.locator(".told.gm")).to_contain_text("succeeds")
    page.get_by_role("link", name="GM", exact=True).click()
    expect(page.locator(".secrets")).to_contain_text("Twist:")
    page.get_by_role("link", name="History").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Screenplay").click()
    assert ".SCENE 1 - " in download.value.path().read_text(encoding="utf-8")


def test_a_withheld_microphone_is_explained(client, visit):
    page = visit(client, "chat", before="delete Navigator.prototype.mediaDevices")  # as on plain HTTP
    tap(page, "Listen")
    expect(page.get_by_role("alert")).to_contain_text("--https")
    type_in(page, "fail by 3")
    expect(page.locator(".banner")).to_contain_text("pile 3")


def test_reading_aloud_uses_only_a_local_voice(client, table, visit):
    voices = """
        speechSynthesis.getVoices = () =>
            [{ lang: "en-GB", name: "far" }, { lang: "en-US", name: "near", localService: true }];
        window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.speak = ({ text, voice }) => (document.body.dataset.read ??= `${voice.name}: ${text}`);
    """
    page = visit(client, "screen", before=voices)
    tap(page, "Read aloud")
    with page.expect_request("**/api/sound/aloud*"):
        table.say("Slab dies")
    expect(page.locator("body")).to_have_attribute("data-read", "near: Slab is DEAD.")


def test_a_cell_builds_a_pool_by_tapping(serve, open_table, visit):
    client = serve(open_table(rules="anarchy"))
    screen, ruth, omar = visit(client, "screen"), visit(client, "phone"), visit(client, "phone")
    tap(ruth, "Ruth")
    tap(omar, "Omar")
    tap_move(ruth, "Wits 4/0 against…", "Inspector Gaunt")
    tap_move(ruth, "Shorthand")
    tap_move(omar, "help Ruth")
    expect(screen.locator(".conflict").get_by_role("img", name="Anarchy 6, Order 1")).to_be_visible()
    tap_move(ruth, "Real dice")
    ruth.get_by_label("The faces of 6/1").fill("6 6 6 6 6 6 order 1")
    ruth.keyboard.press("Enter")
    expect(screen.locator(".conflict").get_by_role("img", name="Anarchy 6 6 6 6 6 6")).to_be_visible()
    tap_move(omar, "Roll")
    expect(screen.locator(".winner")).to_contain_text("Ruth")
    expect(screen.locator(".member").first).to_contain_text("to choose")
    tap_move(ruth, "new trait")
    ruth.get_by_label("What is it called?").fill("Cool Head")
    ruth.keyboard.press("Enter")
    expect(screen.locator(".member").first).to_contain_text("Cool Head")
