import json

import pytest

from assistant import games, library
from tests.scripts import play


@pytest.fixture
def prep(open_table):
    table = open_table(cast="")
    table.open_with("prep")
    return table


def prepared(tmp_path, rules, seed):
    library.create(path := tmp_path / f"{len(list(tmp_path.iterdir()))}", rules, seed=seed)
    with library.open_table(path) as table:
        play(table, "do it all for me |\nchecklist | complete=true")
        return table.view().own_state


@pytest.mark.parametrize("rules", games.NAMES)
def test_do_it_all_differs_unless_seeded(tmp_path, rules):
    assert prepared(tmp_path, rules, 4) == prepared(tmp_path, rules, 4)
    assert prepared(tmp_path, rules, None) != prepared(tmp_path, rules, None)


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_caper_hangs_together(tmp_path, seed):
    state = prepared(tmp_path, "collision", seed)
    assert state.antagonist in state.twist.text
    assert state.cast[state.antagonist].organization
    prices = sorted(one.vinegar for one in state.secondaries)
    assert prices[1] <= 5 and prices[-2] >= 13
    reached = {state.antagonist}
    for _ in state.cast:
        reached |= {
            end for link in state.links if reached & {link.source, link.target} for end in (link.source, link.target)
        }
    assert reached == set(state.cast)


def test_saying_yes_leads_to_a_full_checklist(prep):
    while prep.seat.proposal:
        assert prep.say("yes").outcome == "ruled"
    play(prep, "checklist | complete=true")


def test_nothing_applies_until_it_is_accepted(prep):
    first = prep.seat.proposal
    assert prep.say("again").facts["proposal"] != list(first.sentences)
    play(prep, "Bev and Sam | cast=\nchange it | cast=\nyes | cast=Bev, Sam\nskip |")
    assert prep.seat.proposal.topic == "antagonist"
    play(prep, "undo | cast=")
    assert prep.seat.proposal.topic == "mains"


def test_a_proposal_outlasts_an_unrelated_change(prep):
    play(prep, "Bev |\nyes |")
    offered = prep.seat.proposal
    assert prep.say("rename Bev to Beverley").facts["proposal"] == list(offered.sentences)


def test_editing_one_line_keeps_the_others_and_do_it_all_takes_them(prep):
    assert len(prep.say("five players").facts["proposal"]) == 5
    play(prep, "Jim, Sue and Raj |\nmain Jim piss 9 vinegar 1 | cast=Jim\ndo it all for me |")
    assert [main.name for main in prep.view().state.mains] == ["Jim", "Sue", "Raj"]


def test_a_players_own_answers_feed_an_anarchists_sheet(open_table):
    (table := open_table(rules="anarchy", cast="")).open_with("prep")
    play(
        table,
        "Ada |\nyes |\nI am a nurse |\nyes | Ada.traits.Bandages=order\nMy wife Mary Jones, in Leeds, and Peter |",
    )
    play(table, "yes | Ada.relationships=Mary Jones, Peter")


def test_prep_picks_up_where_the_game_is(prep, open_table):
    play(prep, "main Bev piss 1 vinegar 9 |\nThe van is in the canal. |\nyes |")
    later = open_table()
    assert "never have crossed" in later.open_with("prep")
    later.say("do it all for me")
    state = later.view().own_state
    assert [main.name for main in state.mains] == ["Bev"]
    assert "The van is in the canal" in state.twist.text


def test_the_prep_command_gives_one_reply_a_line(collision, game_file):
    done = collision("prep", "--game", game_file, "--json", typed="yes\ndo it all for me\nchecklist\n")
    assert [json.loads(line)["facts"].get("complete") for line in done.stdout.splitlines()] == [None, True, True]
    assert "First the mains" in done.stderr
