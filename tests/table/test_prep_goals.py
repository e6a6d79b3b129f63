"""Anarchy's prep: the goal wherever it stands, the members' relatives, and instructions that are no answer."""

from functools import partial

import pytest

from assistant.games.anarchy.prep import aim, goal, kin, setting

SORTERS = (
    "Four postal sorters in Carlisle have been steaming open warrants. Tonight's list has one of their own on it,"
    " and they have until Monday to get her teenage son over the Scottish border."
)
NAMES = "Call them Deepa, Eleanor, Angus and Diana"
TEACHERS = (
    "Three teachers must hand over a list of pupils. They have until May to lose it, fake it or get the kids out."
)
MARROW = (
    "Jo and Al have stolen a rival's marrow in Wigan, and found it is hollow and stuffed with a loan shark's diamonds."
)


@pytest.fixture
def prepped(prepped):
    return partial(prepped, rules="anarchy")


def part(sheet, start, end):
    return sheet.partition(start)[2].partition(end)[0]


@pytest.mark.parametrize(
    ("idea", "wanted", "kind"),
    [
        (SORTERS, "Get the teenage son over the Scottish border.", "passage"),
        (
            "The depot is to close, so they've got two days to get every driver out on strike.",
            "Get every driver out on strike.",
            "rally",
        ),
        (
            "Jo and Al are hiding a family in the loft. A search starts on Thursday.",
            "Keep the family hidden.",
            "shelter",
        ),
        ("Three dockers learn that one of them is an informer.", "Find the traitor.", "mole"),
        (
            "Jo's son Jamie has been called up. They have a week to forge him an exemption.",
            "Forge an exemption for Jamie.",
            "forge",
        ),
        ("Three clerks have got hold of a tape. Their plan is to broadcast it.", "Broadcast the tape.", "tell"),
        (
            "The movement has ordered them to kill a magistrate, but they refuse.",
            "Stop the magistrate without a killing.",
            "sway",
        ),
        ("A choir smuggles insulin into the sealed quarter.", "Smuggle the insulin into the sealed quarter.", "run"),
        ("Someone has talked, and the press has to be moved across town.", "Move the press across town.", "stow"),
        (
            "The movement has told them to kill a judge, but they refuse, and must stop him signing the order.",
            "Stop the judge signing the order.",
            "sway",
        ),
        (
            "Three drivers have a clerk who wants them to get her husband out of jail.",
            "Get the husband out of jail.",
            "rescue",
        ),
        (
            "A pupil's essay has won a prize, and they must get it back from the judges.",
            "Get the pupil's essay back from the judges.",
            "take",
        ),
        ("Two conductors hear that the safe house will be raided.", "Warn everybody at the safe house.", "warn"),
        ("Four prisoners are planning an escape.", "Escape together.", "breakout"),
        ("Mill workers are organising a walkout, and there's a traitor among them.", "Lead the walkout.", "rally"),
        (
            "Two midwives fake records. One of the mothers is going to confess.",
            "Stop the mother from giving them away.",
            "sway",
        ),
        ("Jo and Al want to burn the census. The Ministry is going to move it.", "Burn the census.", "erase"),
        ("Two actors want to perform a banned play, but the hall is watched.", "Perform a banned play.", "stage"),
    ],
)
def test_the_cells_own_goal_is_found_wherever_it_stands(idea, wanted, kind):
    found = goal.found_in(idea)
    assert found == wanted
    assert aim.of(found, f"{found} {idea}").kind == kind


def test_who_where_and_when_stand_in_the_steps_and_the_ending(prepped):
    state, _, sheet = prepped(SORTERS)
    (son,) = kin.of(state)
    for text in part(sheet, "Steps to the goal", "Complications"), sheet.partition("The ending")[2]:
        assert all(words in text for words in (son.name, "Scottish border", "Monday"))
    assert f"It is {son.member} whose name is down" in sheet and sheet.count("Four postal sorters") == 1


@pytest.mark.parametrize("before", [[], ["yes"], ["yes"] * 6, ["do it all for me"]])
@pytest.mark.parametrize("line", ["The boy is Eleanor's son, Jamie.", "add Jamie, Eleanor's teenage son"])
def test_a_relative_is_one_person_and_one_members(prepped, before, line):
    state, _, sheet = prepped(SORTERS, NAMES, *before, line)
    assert [one.name for one in state.npcs.values() if one.kind == "other"] == ["Jamie"]
    assert [one.name for one in state.members.values() if "Jamie" in one.relationships] == ["Eleanor"]
    assert "Jamie is Eleanor's teenage son" in sheet and "Deepa's teenage son" not in sheet
    assert "My teenage son" not in state.members["Deepa"].answers["people"]


@pytest.mark.parametrize("before", [["yes"] * 4, ["do it all for me"]])
@pytest.mark.parametrize("line", ["add a teenager called Tim", "the boy is called Tim"])
def test_naming_a_relative_renames_them(prepped, before, line):
    state, _, _ = prepped(SORTERS, NAMES, *before, line)
    assert [one.name for one in state.npcs.values() if one.kind == "other"] == ["Tim"]
    assert "Tim" in state.members["Deepa"].relationships


def test_a_relative_stays_with_a_member_who_is_renamed(prepped):
    state, _, _ = prepped(SORTERS, NAMES, "do it all for me", "rename Deepa to Nell")
    assert [one.member for one in kin.of(state)] == ["Nell"]


def test_a_member_may_be_given_by_a_relative(prepped):
    state, _, _ = prepped("Tom's wife vanished last year. He and two friends, Bill and Asha, want to find her.")
    assert list(state.members) == ["Tom", "Bill", "Asha"] and state.goal == "Find Tom's wife."
    assert [(one.member, one.tie) for one in kin.of(state)] == [("Tom", "wife")] and len(state.npcs) == 3


def test_a_list_of_trades_is_the_cell(prepped):
    state, _, _ = prepped("A doctor, a priest and a taxi driver in Hereford are hiding a judge.")
    assert [one.answers["job"] for one in state.members.values()] == ["Doctor", "Priest", "Taxi driver"]
    assert len(state.npcs) == 3


def test_the_secret_and_a_snag_are_complications(prepped):
    _, _, sheet = prepped(
        "Jo and Al discover that the milk is drugged. They want to wreck the dairy, but it has new dogs."
    )
    complications = part(sheet, "Complications", "Where to press")
    assert "The milk is drugged." in complications and "it has new dogs" in complications


def test_a_job_of_no_known_kind_is_asked_about(prepped):
    _, reply, sheet = prepped(TEACHERS, "yes")
    assert "Which is nearest?" in reply and "5. Hiding something" in reply
    assert "to lose the list of pupils, fake it" in part(sheet, "Steps to the goal", "Complications")


@pytest.mark.parametrize(("line", "kind"), [("5", "stow"), ("the third one", "tell"), ("the last one", "run")])
def test_the_kind_of_job_is_picked_by_number(prepped, line, kind):
    assert setting.job(prepped(TEACHERS, "yes", line)[0]).kind == kind


def test_an_idea_with_no_goal_stands_once_on_the_sheet(prepped):
    assert prepped("Three vets in Powys have seen too much this winter.")[2].count("seen too much") == 1


def test_the_hunter_is_given_a_part_and_a_score_at_once(prepped):
    state, reply, _ = prepped(SORTERS, "yes", "Make him a postal inspector, and cleverer")
    assert setting.player_of(state, "the postal inspector") == setting.official(state) and "cleverer" not in reply


def test_an_instruction_is_no_name(prepped):
    order = "Make this one Bert Pickles, the rival grower they stole the marrow from."
    state, _, _ = prepped(MARROW, "yes", "yes", order, "No, his name is just Bert Onions", rules="collision")
    assert state.cast["Bert Onions"].stereotype == "rival grower"


def test_an_earlier_proposal_is_brought_back(open_table):
    table = open_table(cast="")
    table.open_with("prep")
    first = [table.say(line) for line in (MARROW, "yes", "yes")][-1].facts["proposal"]
    assert table.say("again").facts["proposal"] != first
    assert table.say("I liked the show judge, bring him back instead of the poacher").facts["proposal"] == first


def test_the_plot_is_about_the_valuables_inside_and_the_rival_can_be_named(prepped):
    state, _, _ = prepped(MARROW, "The rival is Clive Pickles.", rules="collision")
    assert state.thing == "the diamonds" and state.cast[state.antagonist].stereotype == "loan shark"
    assert state.cast["Clive Pickles"].stereotype == "rival"


def test_the_plot_is_about_what_the_antagonist_wants_back(prepped):
    lines = (
        "Jo and Al have stolen a bookie's marrow.",
        "yes",
        "He doesn't care about the marrow, he wants his ring back.",
    )
    assert prepped(*lines, rules="collision")[0].thing == "the ring"


def test_who_is_owed_is_taken_from_a_direct_answer(prepped):
    state, _, _ = prepped("Jo and Al have lost the takings at poker.", "They owe it to Mrs Baptiste", rules="collision")
    assert state.antagonist == "Mrs Baptiste"
