"""An idea is kept whole, said back, and put right in plain talk."""

import pytest

from assistant import games
from assistant.gamekit import details, premise
from assistant.language import attempts

HORSE = "Jo and Sam have cremated a gangster's racehorse in Hull"
FONT = "Jo and Sam live in a Dorset village. They sold the font to a scrap dealer, and the dean is coming on Sunday."
DAM = (
    "Ada and Tom work at a Wigan quarry, and learn that the dam is cracked. They want to get the report out by Monday."
)


def state_of(table):
    return table.view().own_state


@pytest.mark.parametrize(
    ("rules", "idea", "change"),
    [("collision", HORSE, "downer: It rained."), ("anarchy", DAM, "the goal is to wreck the pumps")],
)
def test_the_idea_is_kept_whatever_changes(prep, rules, idea, change):
    first = idea.split()[0]
    _, sheet = prep(
        idea, change, "the deadline is Tuesday", "do it all for me", f"rename {first} to Zed", "prep sheet", rules=rules
    )
    assert sheet.splitlines()[2].strip() == idea and "The deadline: Tuesday" in sheet


@pytest.mark.parametrize(
    ("rules", "idea", "lines"),
    [
        ("collision", FONT, ["Where: Dorset", "the scrap dealer has it", "owed: the dean", "deadline: Sunday"]),
        ("collision", "Jo and Sam promised a duke a ghost", ["become of it: I cannot tell", "London, for want of"]),
        ("anarchy", DAM, ["Where: Wigan", "The secret: The dam is cracked.", "making the report known"]),
    ],
)
def test_the_reading_is_said_back(prep, rules, idea, lines):
    _, reply = prep(idea, rules=rules)
    assert [line for line in lines if line not in reply] == []


@pytest.mark.parametrize(
    ("remark", "line"),
    [
        ("It's not Hull, it's a village in Kent", "Where: Kent"),
        ("make the villain the bishop", "Who is owed: the bishop"),
        ("the racehorse is missing", "lost, or in other hands"),
        ("the vet has the racehorse", "the vet has it"),
        ("a retired judge has it", "the retired judge has it"),
        ("it's the saddle that matters, not the horse", "all about: the saddle"),
        ("the thing is actually the saddle", "all about: the saddle"),
        ("Who is owed: Big Olwen", "Who is owed: Big Olwen"),
        ("they have until Tuesday", "The deadline: Tuesday"),
        ("She wants her rubies back by Sunday", "all about: the rubies"),
        ("Sam should be the really thick one", "Like this?"),
    ],
)
def test_plain_talk_puts_the_reading_right(prep, remark, line):
    assert line in prep(HORSE, remark)[1]


def test_a_new_thing_regrows_our_lines_and_not_the_gms(prep):
    twist = "The racehorse was Jo's, and Sam stole it."
    table, _ = prep(HORSE, "do it all for me", f"change the twist to: {twist}", "the thing is the rubies")
    state = state_of(table)
    ours = [state.opening, *state.complications, *(one.want for one in state.secondaries)]
    assert "racehorse" not in " ".join(ours) and "rubies" in state.opening
    assert (state.twist.text, state.downer) == (twist, f"{HORSE}.")
    assert "past saving" not in table.say("prep sheet").text


def test_the_villains_deadline_is_the_sheets(prep):
    _, sheet = prep(HORSE, "do it all for me", "the boss wants blood by Sunday", "prep sheet")
    assert "until Sunday" in sheet and "Friday" not in sheet


def test_a_remark_that_is_not_followed_can_be_noted(prep):
    table, reply = prep(HORSE, "yes", "it rains all the time")
    offer = table.seat.proposal
    table.say("note it")
    assert "note it" in reply and state_of(table).notes[0].text == "it rains all the time"
    assert table.seat.proposal == offer


@pytest.mark.parametrize("lines", [["add a bent vet called Dr Okoro"], ["add a bent vet", "yes"]])
def test_a_newcomer_leaves_the_offer_standing(prep, lines):
    table, _ = prep("Jo and Sam have lost a gangster's tuba", "yes", "yes", "yes")
    before = table.seat.proposal.sentences
    for line in lines:
        table.say(line)
    assert table.seat.proposal.sentences == before


def test_who_has_it_is_answered(prep):
    assert "scrap dealer" in prep(FONT, "yes", "who has the font?")[1]


@pytest.mark.parametrize(
    "newcomer", ["add Ada's brother Dan, a policeman", "other Ada's Dan body 3 intellect 3 wits 3"]
)
def test_one_name_inside_another_does_not_spoil_a_sheet(prep, newcomer):
    table, _ = prep(DAM, "yes", newcomer, "do it all for me", rules="anarchy")
    assert len(state_of(table).members["Ada"].answers) == 6


@pytest.mark.parametrize(
    ("idea", "fate"),
    [
        ("They are broke. They have stolen a harp.", "held"),
        ("Jo crashed last week. A duke has a harp, and they plan to steal it.", "wanted"),
        ("A passenger has died, handcuffed to a briefcase.", "unknown"),
        ("Their greyhound has died.", "ruined"),
        ("They find out that a duke has a harp.", "unknown"),
    ],
)
def test_only_what_is_said_of_the_thing_is_its_fate(idea, fate):
    assert details.read(idea).fate == fate


def test_initials_and_feast_days_are_nobody():
    read = premise.read("Two DJs, Marv and Denise, promised a duke a ghost by Halloween")
    assert (read.names, read.owner) == (("Marv", "Denise"), "")


@pytest.mark.parametrize(
    ("prose", "doing"),
    [
        ("Nell tucks the notes under the cress, whispering sorry to it.", "tucking the notes under the cress"),
        ("Nell haggles, upwards then downwards, and loses count.", "haggling"),
        ("Nell swings an urn, forgetting that it is full.", "swinging an urn"),
    ],
)
def test_the_main_verb_is_the_attempt(prose, doing):
    assert attempts.intents(prose, ("Nell",)) == [("Nell", doing)]


@pytest.mark.parametrize(("rules", "idea"), [("collision", HORSE), ("anarchy", DAM)])
def test_a_cast_file_keeps_the_idea_and_its_corrections(prep, rules, idea):
    table, _ = prep(idea, "the deadline is Tuesday", "do it all for me", "note: It rains.", rules=rules)
    game, before = games.load(rules), state_of(table)
    after = game.rules.start
    for _, move in game.prep.read_cast(game.prep.write_cast(before)):
        after = game.rules.play(after, move)
    assert (after.idea, after.facts, after.notes) == (idea, {"deadline": "Tuesday"}, before.notes)
