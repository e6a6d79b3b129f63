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
        (
            "Jo and her cousin Kev run a burger van and sold a bun with a stolen ruby in it",
            "Jo, Kev",
            "",
            "the ruby",
            "",
        ),
        ("Liam and Bea drive a taxi in Derby. A passenger left a briefcase", "Liam, Bea", "Derby", "the briefcase", ""),
        ("The PCs are Gaz and Mo. They work at a zoo and have lost an otter", "Gaz, Mo", "", "the otter", ""),
        ("Ruth, Omar and old Mr Pike lost the club's ledger at a funeral", "Ruth, Omar, Mr Pike", "", "the ledger", ""),
        ("They sank a barge. It belongs to a fence called Harry the Hat", "", "", "the barge", "Harry the Hat"),
        ("Nico and Bea were hiding a witness in the loft", "Nico, Bea", "", "the witness", ""),
        ("a pub quiz team who cheated the wrong people", "", "", "", ""),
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


@pytest.mark.parametrize(
    "chat", ["ok so I'm thinking ", "Hi! I've got four players on Friday. ", "hmm, how about ", "The problem is that "]
)
def test_chat_is_no_part_of_the_story(chat):
    assert premise.read(f"{chat}they have dropped a harp").story == "They have dropped a harp."
