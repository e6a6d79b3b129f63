"""The television shows all of the present state, with no scrolling."""

from playwright.sync_api import expect

LONG_STORY = "Nobody could say afterwards whose idea the second ladder had been, or why it was wet. " * 11
# Whatever is cut off by the window or by a box that holds it, and any word that is broken across two lines.
WHOLE = """() => {
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const node = texts.currentNode;
        if (node.parentElement.closest(".unseen, svg")) continue;
        const holder = node.parentElement.closest(".latest, .cards, .members, main").getBoundingClientRect();
        for (const word of node.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(node, word.index);
            range.setEnd(node, word.index + word[0].length);
            const [box, rest] = range.getClientRects();
            if (!box) continue;
            const middle = (box.top + box.bottom) / 2;
            if (rest || middle < holder.top || middle > holder.bottom || box.right > holder.right + 1) return false;
        }
    }
    const main = document.querySelector("main");
    return main.scrollHeight <= main.clientHeight + 1;
}"""


def shows_everything(screen):
    expect(screen.locator(".words")).to_contain_text(LONG_STORY.strip())
    screen.evaluate("document.fonts.ready")
    screen.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return screen.evaluate(WHOLE)


def test_sixteen_characters_and_a_long_story_fit(client, table, visit):
    for name in ("Bob", "Cyril", "Dot", "Edna", "Flo", "Gus"):
        table.say(f"secondary {name} Featherstonehaugh, getaway driver, vinegar 6, works for Ivor")
    table.say("Otis fails by 19 lighting the oven")
    table.say(f"tell it: {LONG_STORY}")
    screen = visit(client, "screen")
    expect(screen.locator(".card")).to_have_count(16)
    assert shows_everything(screen)

    table.say("tell it: The oven wins.")
    expect(screen.locator(".words")).to_contain_text("The oven wins.")
    table.say("wrap up")
    expect(screen.locator(".headline")).to_have_text("That's a wrap.")


def test_eight_members_and_a_long_story_fit(serve, open_table, visit):
    table = open_table(rules="anarchy")
    for name in ("Ivy", "Bartholomew", "Sam", "Jo", "Kit"):
        table.say(f"member {name} body 3 intellect 4 wits 3")
    for sentence in ("Ruth with wits against Gaunt", "roll", f"tell it: {LONG_STORY}"):
        table.say(sentence)
    screen = visit(serve(table), "screen")
    expect(screen.locator(".member")).to_have_count(8)
    assert shows_everything(screen)


def test_nothing_follows_the_end(client, table, visit):
    failure = table.say("Nell fails by 3").step
    screen = visit(client, "screen")
    table.say("wrap up")
    expect(screen.locator(".headline")).to_have_text("That's a wrap.")
    client.post("/api/say", json={"text": "tell it: The oven wins.", "about": failure})
    table.say("thread: the oven")
    expect(screen.locator(".threads")).to_contain_text("the oven")
    expect(screen.locator(".latest")).not_to_contain_text("The oven wins.")
