"""Using a page as a person would."""

from playwright.sync_api import expect


def press(page, target):
    """The mouse comes from elsewhere, so that two quick presses are never taken for a double tap."""
    page.mouse.move(0, 0)
    target.click()


def tap(page, *names):
    for name in names:
        press(page, page.get_by_role("button", name=name, exact=isinstance(name, str)).last)


def move_button(page, label):
    return page.locator("button.move").filter(has=page.get_by_text(label, exact=True)).last


def tap_move(page, *labels):
    for label in labels:
        press(page, move_button(page, label))


def key_in(page, faces):
    """On the keypad for real dice, as quickly as a thumb might."""
    page.mouse.move(0, 0)
    for face in faces.split():
        page.locator(".keypad").get_by_role("button", name=face, exact=True).click()


def double_tap(page, target):
    """Two separate taps, a fifth of a second apart by their own clocks, with time between them for the page to act."""
    target.click(trial=True)
    box = target.bounding_box()
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    browser, start = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    page.mouse.move(0, 0)

    def once(when):
        for kind in ("mousePressed", "mouseReleased"):
            browser.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": when, **at})

    once(start)
    return lambda: once(start + 0.2)


def go_to(page, view):
    tap(page, "Menu")
    press(page, page.get_by_role("link", name=view, exact=True))


def type_in(page, sentence):
    page.get_by_role("combobox", name="Say something").fill(sentence)
    page.keyboard.press("Enter")


def up_to_date(page, last_move):
    """Waits until the page's buttons are those that follow this move."""
    expect(page.locator(".reversals button").first).to_contain_text(last_move)


def in_view(target):
    expect(target).to_be_in_viewport(ratio=0.98)
