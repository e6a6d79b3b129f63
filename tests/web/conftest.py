import shutil
import socket
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright

from assistant.library import Narrator
from assistant.web.served_game import ServedGame
from assistant.web.server import Server
from tests.web.pages import tap

CLIP = Path(__file__).parents[1] / "speech/clips/fail-by-seven.ogg"
PHONE, TELEVISION = {"width": 390, "height": 720}, {"width": 1280, "height": 720}


@pytest.fixture
def serve():
    """Serves a table on loopback, and gives a client for it."""
    with ExitStack() as running:

        def start(table, tokens=None, port=0):
            listener = running.enter_context(socket.create_server(("127.0.0.1", port), backlog=512))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            server = Server(ServedGame(table, Narrator.PHRASEBOOK), tokens, url=f"{url}/")
            thread = threading.Thread(target=server.run, args=[[listener]])
            thread.start()

            def stop():
                server.should_exit = True
                thread.join()

            running.callback(stop)
            while thread.is_alive() and not server.started:
                time.sleep(0.01)
            client = running.enter_context(httpx.Client(base_url=url, timeout=30, trust_env=False))
            client.stop_the_server = stop
            return client

        yield start


@pytest.fixture
def client(serve, table):
    return serve(table)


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
    """Opens a view, on a device of its own unless one is given. Any error in a page's scripts fails the test."""
    errors = []

    def note(message):
        is_the_network = any(sign in message.text for sign in ("Failed to load resource", "net::ERR_"))
        if message.type == "error" and not is_the_network:
            errors.append(message.text)

    def open_page(client, view, before="", token=None, device=None, size=None):
        size = size or (TELEVISION if view in ("screen", "gm") else PHONE)
        device = device or browser.new_context(viewport=size, reduced_motion="reduce")
        page = device.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", note)
        page.add_init_script(before)
        page.goto(f"{client.base_url}/{f'?token={token}' if token else ''}#{view}")
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert errors == []


@pytest.fixture
def phone(visit):
    def pick_up(client, name):
        page = visit(client, "phone")
        tap(page, name)
        expect(page.locator(".dock .move:enabled").first).to_be_visible()
        return page

    return pick_up
