"""What prep reads in an idea, beyond its crew and its thing."""

import pytest

from assistant.gamekit import details, premise
from assistant.games.anarchy.prep import aim


@pytest.mark.parametrize(
    ("idea", "fate"),
    [
        ("Jo and Sam have stolen a tuba", "held"),
        ("Jo and Sam stole a tuba, and have pawned it", "gone"),
        ("Jo and Sam were minding a tuba, and it was stolen", "gone"),
        ("Jo and Sam have reversed over a tuba", "ruined"),
        ("Jo and Sam plan to steal a tuba", "wanted"),
    ],
)
def test_what_has_become_of_the_thing(idea, fate):
    assert details.read(idea).fate == fate


@pytest.mark.parametrize(
    ("idea", "owed", "others"),
    [
        ("Jo and Sam lost their landlord's tuba to a dealer named Mrs Crabbe", "landlord", ["Mrs Crabbe"]),
        ("Jo and Sam owe Big Lil a tuba, and Sam's nan has given it to the vicar", "", ["the vicar", "Sam's nan"]),
        ("Jo and Sam have spilt a gangster's mother's ashes", "gangster", []),
        ("Jo and Sam found a dead man's tuba, and Ricky, a bouncer, is coming to collect it", "bouncer", []),
        ("Jo, a nurse, and Sam, a baker, have lost a gangster's tuba", "gangster", []),
    ],
)
def test_who_is_owed_and_who_else_is_in_it(idea, owed, others):
    assert premise.read(idea).trade == owed
    assert [one.label for one in details.read(idea).people] == others


@pytest.mark.parametrize(
    ("ending", "deadline"),
    [
        ("and need it by friday", "Friday"),
        ("and need it before the christening", "the christening"),
        ("and have 48 hours", "the end of the 48 hours"),
        ("at a wedding", ""),
        ("on Monday, and need it by Thursday", "Thursday"),
    ],
)
def test_the_deadline(ending, deadline):
    assert details.read(f"Jo and Sam lost a tuba {ending}").deadline == deadline


@pytest.mark.parametrize(
    ("goal", "kind", "target"),
    [
        ("They want to smuggle a banned poet out of Leeds", "rescue", "the banned poet"),
        ("They want to smuggle a printing press out of Leeds", "take", "the printing press"),
        ("They plan to hijack the radio to broadcast the names of the dead", "tell", "the names of the dead"),
        ("Burn the census before it is copied.", "wreck", "the census"),
        ("Give an organiser a funeral.", "any", ""),
    ],
)
def test_what_a_cell_is_trying_to_do(goal, kind, target):
    assert aim.of(goal) == (kind, target)
