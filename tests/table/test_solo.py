import re
from random import Random

import pytest

from tests.scripts import narrations, play


def follow_a_hint(table, rng):
    hint = next(narration.hint for narration in reversed(narrations(table)) if narration.hint)
    sentence = rng.choice(re.findall('"([^"]+)"', hint))
    return table.say(f"{sentence} {rng.randint(1, 20)}" if sentence.endswith("fails by") else sentence)


@pytest.mark.parametrize("seed", range(10))
def test_the_gms_hints_are_legal_and_lead_to_an_ending(table, seed):
    rng = Random(seed)
    table.say("be the GM")
    for _ in range(80):
        assert follow_a_hint(table, rng).outcome == "ruled"
        if table.view().state.over:
            break
    assert table.view().state.over
    assert not any("{" in narration.text or "politely away" in narration.text for narration in narrations(table))


def test_the_gm_tells_the_conflicts_that_it_wins(table):
    play(table, "be the GM |\nNell takes on Slab |")
    assert [narration.part for narration in narrations(table)] == ["scene", "gm", "story", "gm"]


def test_the_gms_moves_go_through_the_rules_and_can_be_undone(table):
    play(table, "be the GM |\nend scene |\nfail by 5 |\ngo on | scene=3; pile=2")
    assert table.view().state.twist.revealed
    play(table, "undo | scene=2; pile=5")
    assert not table.view().state.twist.text


@pytest.mark.parametrize(
    "ending",
    [
        "Otis takes on Maureen with 3 piss |\ngo on | Maureen.status=dead; happy=true",
        "Otis takes on Maureen |\ngo on | Otis.status=doomed\nOtis spends piss to survive |\ngo on | happy=true",
    ],
)
def test_the_showdown_is_for_keeps(table, ending):
    play(table, "end scene |\n" * 5 + "be the GM |\nI succeed |\nI succeed |\n" + ending)


def test_solo_needs_a_cast(open_table):
    play(open_table(cast=""), "be the GM | refused\ngo on | talk")


def test_what_now_changes_nothing(table):
    assert len({table.say("what now").text for _ in range(10)}) == 10
    assert table.view().last_move is None


def test_an_unnamed_move_belongs_to_whoever_the_gm_addressed(table):
    play(table, "be the GM |\nfail by 5 | who=Nell\nfail by 5 | who=Otis")
