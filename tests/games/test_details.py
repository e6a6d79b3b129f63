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
        ("Somebody has nicked the tuba that Jo and Sam were minding", "gone"),
        ("Jo and Sam dug up a tuba, which is going to be melted", "held"),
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
        ("Jo and Sam lost a dentist's tuba, and the dentist is a retired hitman", "dentist", []),
        ("Jo and Sam owe a grand to Madame Zelda, a fence, and so rob the pier's arcade", "fence", []),
        ("Jo and Sam from Essex woke up with a belt. It belongs to a boxer called Mad Frank", "boxer", []),
        ("Jo and Sam plan to pinch an egg from the home's crooked manager", "crooked manager", []),
        ("Jo and Sam are upset, as their nan's tuba was stolen by a tycoon", "tycoon", ["the nan"]),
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
        ("They want to smuggle a banned poet out of Leeds", "passage", "the banned poet"),
        ("Get a condemned poet out of Leeds.", "rescue", "the condemned poet"),
        ("Find Wanda Okoye, who was seen, and get her out of Leeds.", "seek", "Wanda Okoye"),
        ("A poet is on the run. They must get her to the coast.", "seek", "the poet"),
        ("Find the poet.", "trace", "the poet"),
        ("Keep the witness alive until Sunday.", "shelter", "the witness"),
        ("Stop the censor from finding the press.", "cover", ""),
        ("Play the banned symphony in the square.", "any", ""),
        ("Get the children through the winter.", "any", ""),
        ("Clerks have been faking passes to smuggle poets out.", "any", ""),
        ("They want to smuggle a printing press out of Leeds", "take", "the printing press"),
        ("They plan to hijack the radio to broadcast the names of the dead", "tell", "the names of the dead"),
        ("Burn the census before it is copied.", "erase", "the census"),
        ("Blow up the dam.", "wreck", "the dam"),
        ("They are hiding a deserter, and must get him to a boat", "escort", "the deserter"),
        ("They want to stop a prison van", "intercept", "the prison van"),
        ("They want to start a general strike", "rally", "the general strike"),
        ("Persuade a minister to defect.", "sway", "the minister"),
    ],
)
def test_what_a_cell_is_trying_to_do(goal, kind, target):
    assert aim.of(goal) == (kind, target)


@pytest.mark.parametrize(
    ("idea", "part", "words"),
    [
        ("They have dyed a gangster's poodle bright green", "thing", "the poodle"),
        ("They plan to rob the amusement arcade", "thing", "the amusement arcade takings"),
        ("Jo and Sam are stagehands at a Torquay theatre", "town", "Torquay"),
        ("Jo and Sam are night cleaners at the Ministry of Works", "calling", "night cleaners"),
        ("Jo and Sam are night cleaners at the Ministry of Works", "owner", ""),
        ("Jo and Sam have dropped a tuba in the bath", "town", ""),
    ],
)
def test_one_part_of_an_idea(idea, part, words):
    assert getattr(premise.read(idea), part) == words
