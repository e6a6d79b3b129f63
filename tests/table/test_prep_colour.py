"""Collision's prep: what is particular to an idea, and whoever the GM adds, reach the sheet."""

import pytest

from assistant.gamekit import details

TUBA = (
    "Jo and Al pawned a tuba they found in their van in Hull. It had a gangster's late mother's ashes inside,"
    " and the scattering is on Sunday."
)
DOG = (
    "Jo and Al run a failing dog grooming parlour in Bath. They have dyed a loan shark's poodle green,"
    " two days before the big show."
)


def acts(sheet):
    return sheet.partition("How it might run")[2].partition("\nMains")[0]


@pytest.mark.parametrize(
    ("idea", "part", "words"),
    [
        (TUBA, "contents", "the ashes"),
        ("They sold a sofa with ten grand sewn into it", "contents", "the ten grand"),
        ("They lost a duke's prize goat. It has swallowed a ring.", "contents", "the ring"),
        ("They have lost a tuba in Hull", "contents", ""),
        (TUBA, "base", ""),
        (TUBA, "occasion", "the scattering"),
        ("They lost a tuba, and the rent is on Monday", "occasion", ""),
        (DOG, "harm", "dyed green"),
        (DOG, "base", "the dog grooming parlour"),
        ("They broke a duke's harp", "harm", "broken"),
        ("They dented a duke's harp, and then lost it", "fate", "gone"),
    ],
)
def test_what_is_particular_is_read(idea, part, words):
    assert getattr(details.read(idea), part) == words


def test_the_contents_and_the_occasion_reach_every_part(prepped):
    state, reply, sheet = prepped(TUBA)
    assert "the pawnbroker has it" in reply and "It ends at the scattering" in sheet
    parts = [state.opening, " ".join(state.complications), *acts(sheet).split("\n")[2:6]]
    assert [one for one in parts if "the ashes" not in one] == []


@pytest.mark.parametrize("lines", [[], ["The poodle isn't dead, it's just green and they still have it"]])
def test_a_damaged_thing_has_to_be_put_right(prepped, lines):
    state, reply, sheet = prepped(DOG, *lines)
    assert "the crew has it, but it has been dyed green" in reply and "dyed green" in state.opening
    assert "Act 1. The crew tries to put the poodle right" in sheet


def test_a_thing_with_a_name_goes_by_it(prepped):
    assert "put Duchess right" in prepped(DOG, "yes", "The poodle is called Duchess")[2]


def test_everybody_who_was_added_has_something_to_do(prepped):
    added = ["add a show judge called Enid Roe", "add a vicar called Mr Ash", "add a nun called Sister Bede"]
    state, _, sheet = prepped(DOG, "do it all for me", "prep", *added)
    assert all(name in acts(sheet) for name in ("Enid Roe", "Mr Ash", "Sister Bede"))
    assert "Enid Roe, the show judge" in acts(sheet).partition("Act 3.")[2]
    assert all(one.name in acts(sheet) + " ".join(state.complications) for one in state.secondaries)


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (
            ["No, the gangster is a man called Big Vernon and he runs the amusement arcades on the pier"],
            ["Big Vernon: gangster", "runs the amusement arcades on the pier"],
        ),
        (["call him Mo", "He runs the arcades on the pier"], ["Mo: gangster", "runs the arcades on the pier"]),
        (["call him Mo", "he never blinks"], ["Mo never blinks."]),
        (["call her Mo", "and she's secretly colour-blind"], ["Secret: is secretly colour-blind"]),
        (["we need the pawnbroker, a woman called Mrs Okafor"], ["Mrs Okafor: pawnbroker", "The holder: Mrs Okafor"]),
        (["yes", "add a vet called Nina", "The pawnbroker has already sold the tuba to Nina"], ["The holder: Nina"]),
    ],
)
def test_ordinary_lines_are_followed(prepped, lines, shown):
    sheet = prepped(TUBA, "yes", *lines)[2]
    assert [one for one in shown if one not in sheet] == []


def test_enough_is_a_way_to_hand_over(prepped):
    assert "That's all in" in prepped(TUBA, "yes", "that's enough, you finish the rest")[1]


def test_one_who_is_preferred_takes_the_place_of_the_one_on_offer(prepped):
    state, reply, _ = prepped(DOG, "yes", "yes", "yes", "I'd rather have a crooked show judge here")
    assert "Who knows the business?" in reply and len(state.secondaries) == 7
    assert "crooked show judge" in [one.stereotype for one in state.secondaries]


def test_a_new_holder_keeps_their_secret_and_is_not_cloned(open_table):
    table = open_table(cast="")
    table.open_with("prep")
    for line in ("Jo and Sam have lost a bookie's greyhound", *["yes"] * 5):
        table.say(line)
    before = table.view().own_state
    name = before.secondaries[-1].name
    for line in (f"{name} has the greyhound", "do it all for me"):
        table.say(line)
    after = table.view().own_state
    assert after.secrets[name] == before.secrets[name]
    assert len({one.stereotype for one in after.secondaries}) == len(after.secondaries)


def test_a_damaged_thing_that_has_run_off_must_be_found_and_put_right(prepped):
    _, reply, sheet = prepped("Jo and Al shaved a lawyer's alpaca, and now it has run off. He gets back tomorrow.")
    assert "lost, or in other hands" in reply and "deadline: tomorrow" in reply and "it has been shaved" in acts(sheet)
