from rules.collision import RULES, events
from tests.scripts import play

EVERY_EVENT = """
    main Bev piss 4 vinegar 6 |
    secondary Norman, forger, vinegar 6, works for Ivor |
    Norman is untouchable |
    Norman runs the Inkwell |
    link Norman to Bev: forged a reference for |
    unlink Norman from Bev |
    rename Norman to Inky |
    change Inky vinegar 7 |
    remove Inky |
    title: Crumbs |
    deadline: Sunday |
    downer: It rained. |
    twist: On the money. |
    note: It was not rain. |
reveal Slab's secret |
    reveal the twist |
    reveal note 1 |
    roll call Bev: missing a bus |
    roll call bonus off |
    Bev's roll call comes true |
    Bev fails by 19 |
    GM spares Bev |
    Bev spends piss to survive |
    Bev takes on Derek |
    Slab dies |
    take over Derek |
    freeze frame |
    Bev succeeds |
    flashback |
    end scene |
    wrap up |
"""


def test_every_event_has_wording(table):
    play(table, EVERY_EVENT)
    worded = set()
    for entry in table.view().moments():
        before = entry.before
        for event, after in RULES.unfold(before, entry.events):
            if table.game.rulings.word(before, [event], after).text:
                worded.add(type(event))
            before = after
    assert set(RULES.events) - worded == {events.PlayBegan, *events.SECRETS}


def test_a_ruling_gives_the_band_the_pile_and_the_teller(table):
    text = table.say("Nell fails by 8").text
    assert all(part in text for part in ("Precarious (7-9)", "Pile +8, now 8.", "Nell's player tells"))


def test_a_death_by_doom_says_that_undo_takes_it_back(table):
    assert '"undo"' in play(table, "Nell faces certain death |\nend scene |").text


def test_the_banner_shows_what_a_table_forgets(table):
    play(table, "fail by 9 |\ntake over Derek |\nNell faces certain death |\nfreeze frame |")
    assert (
        table.game.display.banner(table.view().state) == "pile 5 · scene 2 · FROZEN · rigged: Damp Derek · DOOMED: Nell"
    )


def test_the_coach_knows_prices_and_dangers(table):
    advice = play(table, "fail by 5 |\nslow mo |\nundo |\nwhat can we do |").text.splitlines()
    assert advice[0] == "The pile of 5 buys: freeze frame (1), montage (1), Damp Derek (3) and Gloria Handbrake (4)."
    assert advice[1] == "Two more would buy: Sheila Two Dinners (7)."
    assert "slow-mo (+2, 2 left)" in advice[2]
    assert advice[3] == "Losing a fight is fatal against: Slab (15) and Auntie Maureen (18)."


def test_a_doom_lists_only_the_ways_out_that_the_rules_allow(table):
    ways_out = 'Ways out: "Rita spends piss to survive", "Nell saves Rita" or "Otis saves Rita".'
    assert ways_out in table.say("Rita faces certain death").text
    doom = play(table, "Rita spends piss to survive |\nNell dies |\nRita faces certain death |")
    assert 'Ways out: "Otis saves Rita".' in doom.text


def test_the_wrap_up_leads_its_ruling_and_only_a_scene_s_end_offers_to_undo_a_death(table):
    table.say("Rita faces certain death")
    assert '"undo" would take that back' in table.say("end scene").text
    table.say("undo")
    wrap = table.say("wrap up").text
    assert wrap.startswith("That's a wrap.") and "now DEAD" in wrap and "undo" not in wrap
