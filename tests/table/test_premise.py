import pytest

from assistant.gamekit import premise


@pytest.mark.parametrize(
    ("idea", "names", "town", "thing", "wronged"),
    [
        ("two sisters, jo and sam, lost a gangster's tuba in hull", "Jo, Sam", "Hull", "the tuba", "gangster"),
        (
            "Dave and Shaz owe Big Tam ten grand after losing his greyhound",
            "Dave, Shaz",
            "",
            "the greyhound",
            "Big Tam",
        ),
        ("Four students in Aberystwyth have bought a stolen Picasso", "", "Aberystwyth", "the Picasso", ""),
        ("We dropped the cake of a mob boss called Maltese Doreen", "", "", "the cake", "Maltese Doreen"),
        (
            "Bev and Little Sid took a van full of eels from a bookie",
            "Bev, Little Sid",
            "",
            "the van full of eels",
            "bookie",
        ),
        ("Nell and Otis kidnapped the wrong dentist", "Nell, Otis", "", "the dentist", ""),
        ("something about boxing", "", "", "", ""),
    ],
)
def test_an_idea_is_taken_apart(idea, names, town, thing, wronged):
    read = premise.read(idea)
    assert (", ".join(read.names), read.town, read.thing, read.owner or read.trade) == (names, town, thing, wronged)


@pytest.mark.parametrize(
    "remark", ["looks good", "Sounds Great", "not sure", "bit dull, and slow", "Oops", "banana", "0"]
)
def test_a_remark_is_no_name(remark):
    assert premise.names_in(remark) is None
