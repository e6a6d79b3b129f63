"""Where the thing is, or is bound for, reaches the sheet and the solo film, and so do corrections to it."""

import pytest

from assistant.gamekit import details
from assistant.games.anarchy.prep import aim
from assistant.games.collision.story.solo import plot as plots
from tests.scripts import narrations

PIANO = (
    "Three removal men in Hull have delivered a gangster's grand piano to a primary school by mistake."
    " There's two hundred grand hidden inside it and the school concert is on Friday."
)
TUBA = "Two sisters in Barnsley have lost a loan shark's tuba."
PIGEON = "Jo and Al were minding a loan shark's champion racing pigeon, and their cat has eaten it."
LIST = "Librarians in Leeds want to smuggle the last copy of a list of the disappeared out to Scotland by canal boat."
ALL = "do it all for me"


def film(table):
    """Plays the first suggestion each time, and gives every plot on the way."""
    table.say("be the GM")
    for _ in range(80):
        if not (suggestions := table.say("what can we do").facts["suggestions"]):
            return
        yield plots.stored(table.view().now.and_earlier())
        table.say(suggestions[0])


@pytest.mark.parametrize(
    ("idea", "place"),
    [
        (PIANO, "the primary school"),
        ("They borrowed a duke's harp, and it has been towed to the police pound.", "the police pound"),
        ("They lost a duke's harp, and it is locked in a freezer.", "the freezer"),
        ("They threw out a duke's harp. It ended up at the tip.", "the tip"),
        ("They left a duke's harp at the vicar's house.", "the vicar's house"),
        ("They stole a duke's harp, and it must be delivered to the museum.", ""),
        ("They stole a duke's harp and left it in their garage.", ""),
        ("They plan to steal a duke's harp, which is in the museum.", ""),
        ("They sold a duke's harp to a scrap dealer.", ""),
    ],
)
def test_where_the_thing_is(idea, place):
    assert details.read(idea).kept_at == place


@pytest.mark.parametrize(
    ("more", "contents"),
    [
        ("There's ten grand hidden inside it.", "the ten grand"),
        ("Forty grand is hidden inside it.", "the forty grand"),
        ("Sewn into the lining is a betting slip.", "the betting slip"),
        ("There is a passport in the lining.", "the passport"),
    ],
)
def test_a_later_sentence_may_say_what_is_in_it(more, contents):
    assert details.read(f"They have lost a bookie's coat. {more}").contents == contents


@pytest.mark.parametrize(
    "lines",
    [
        (PIANO, ALL),
        (TUBA, "the school has it", ALL),
        (TUBA, "It's sitting in the school hall, locked in, and they need to get it back", ALL),
        (TUBA, ALL, "The tuba is at the school, not the car park", ALL),
    ],
)
def test_the_first_act_is_where_the_thing_is(prep, lines):
    table, sheet = prep(*lines, "prep sheet")
    first_act = sheet.partition("Act 1.")[2].partition("Act 2.")[0]
    keepers = [one.name for one in table.view().own_state.secondaries if "school" in one.stereotype]
    assert "school" in first_act and len(keepers) == 1 and keepers[0] in first_act
    assert table.view().own_state.cast[keepers[0]].stereotype == "school caretaker"


def test_whoever_bought_it_has_it():
    people = details.read("They gave a duke's cup to a jumble sale, and a vicar bought it.").people
    assert [one.trade for one in people if one.has_it] == ["vicar"]


def test_a_piano_in_a_school_brings_its_money_and_no_band(prep):
    _, sheet = prep(PIANO, ALL, "prep sheet")
    assert "about the two hundred grand" in sheet and "pop star" not in sheet


def test_the_keeper_keeps_it_in_another_trade(prep):
    table, _ = prep(PIANO, "yes", "yes", "she's a headmistress", ALL)
    state = table.view().own_state
    assert state.cast[plots.named_holder(state)].stereotype == "headmistress"
    assert "school caretaker" not in [one.stereotype for one in state.secondaries]


def test_a_solo_crew_knows_where_it_is_and_goes_there(prep):
    table, _ = prep(PIANO, ALL, "be the GM")
    assert "is at the primary school" in table.say("where is the piano?").text
    assert {one.scene.place for one in film(table) if one.scene.kind in ("job", "favour")} == {"the primary school"}


def test_a_solo_crew_is_after_a_stand_in_for_a_dead_thing(prep):
    table, _ = prep(PIGEON, ALL)
    list(film(table))
    told = [one.text for one in narrations(table)]
    assert "the stand-in pigeon" in " ".join(told) and "stand-in" in " ".join(told[-4:])
    assert "champion racing" not in " ".join(told[len(told) // 2 :])


def test_a_main_can_flee_the_showdown_and_live(prep):
    table, _ = prep(TUBA, ALL)
    beat = next(one.beat for one in film(table) if one.beat and one.beat.kind == "showdown")
    assert f"{beat.who} succeeds" in table.say("what can we do").facts["suggestions"]
    table.say(f"{beat.who} succeeds")
    table.say("go on")
    assert table.view().state.over and all(one.status == "alive" for one in table.view().state.mains)


@pytest.mark.parametrize("before", [(), ("yes",), (ALL,)])
def test_the_crew_is_renamed_by_what_they_are(prep, before):
    table, _ = prep(TUBA, *before, "Call the sisters Denise and Shaz", ALL)
    assert [one.name for one in table.view().own_state.mains] == ["Denise", "Shaz"]
    assert all(one.name in one.shot for one in table.view().own_state.mains)


def test_a_trade_that_is_denied_gives_way_to_another(prep):
    table, _ = prep(TUBA, "yes", "yes", "he's a roadie", "He's not a roadie, this has nothing to do with a band", ALL)
    state = table.view().own_state
    assert "roadie" not in [one.stereotype for one in state.secondaries] and not state.notes


@pytest.mark.parametrize(
    ("goal", "kind"),
    [
        ("Smuggle the last copy of a list of the disappeared out to Scotland.", "run"),
        ("Ship a printing press to Norway on a trawler.", "run"),
        ("Get a box of X-rays out of the country.", "run"),
        ("Sneak the diary out of the town hall and away to France.", "carry"),
    ],
)
def test_smuggling_a_thing_away_is_found_from_the_goal(goal, kind):
    assert aim.of(goal).kind == kind


def test_a_complaint_about_the_steps_offers_the_kinds_again(prep):
    table, reply = prep(LIST, ALL, "The steps are wrong, it's a list going to Scotland, not a cart", rules="anarchy")
    assert "7. Smuggling something out" in reply
    table.say("the seventh one")
    assert "the canal boat stopped at the last check before Scotland" in table.say("prep sheet").text


@pytest.mark.parametrize(
    "lines",
    [
        ["add a lock keeper called Old Sam who is on their side"],
        ["add a lock keeper called Old Sam", "Old Sam is on their side"],
    ],
)
def test_somebody_on_their_side_is_an_anarchist(prep, lines):
    table, _ = prep(LIST, ALL, *lines, rules="anarchy")
    assert table.view().own_state.npcs["Old Sam"].kind == "anarchist"


def test_one_line_gives_a_sex_a_part_and_a_name(prep):
    line = "Make her a woman, an auditor from the Ministry called Mrs Thackray"
    table, _ = prep(LIST, "yes", line, "yes", rules="anarchy")
    state = table.view().own_state
    assert list(state.npcs) == ["Mrs Thackray"] and state.notes == ("Mrs Thackray: the auditor.",)


def test_in_a_heist_the_film_knows_the_minder_whom_the_sheet_names(prep):
    table, _ = prep("Three roofers in Derby plan to steal a bookie's gold watch from his safe.", ALL)
    sheet = table.say("prep sheet").text
    plot = next(film(table))
    assert plot.holder_is_known
    assert f"with {plot.holder} to mind it" in " ".join(sheet.split())


def test_what_a_correction_replaces_is_no_part_of_it(prep):
    table, _ = prep(TUBA, ALL)
    villain = table.view().state.antagonist
    assert "Bowls Club" in (reply := table.say(f"{villain}'s gang should be the Bowls Club, not the Rotary").text)
    assert "Rotary" not in reply
