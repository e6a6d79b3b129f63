"""Anarchy's prep: who hunts the cell, and steps that keep to its goal."""

from functools import partial

import pytest

from assistant.games.anarchy.prep import setting

CLERKS = (
    "Jo and Al work at a Hull registry, and have been forging birth certificates to save children."
    " Now the Ministry has sent an auditor."
)
PLAIN = "Jo and Al work at a Hull laundry, and want to burn the census."
GOAL = "Find Tom Hale, the man who was seen, and get him out of Hull before the audit ends."
SET_GOAL = f"The goal is to f{GOAL[1:]}"


@pytest.fixture
def prepped(prepped):
    return partial(prepped, rules="anarchy")


def steps(sheet):
    return sheet.partition("Steps to the goal")[2].partition("Complications")[0]


def test_whoever_the_state_sends_is_the_hunter_and_the_work_is_what_is_hidden(prepped):
    state, reply, sheet = prepped(CLERKS)
    hunter = setting.official(state)
    assert "Who is hunting them: the auditor" in reply and len(state.npcs) == 2
    assert hunter.startswith("Auditor ") and state.goal == "Keep the cell's work hidden from the auditor."
    assert hunter in steps(sheet) and "forging birth certificates" in steps(sheet)


def test_an_inspector_whom_the_cell_would_save_does_not_hunt_it(prepped):
    state, _, _ = prepped("Jo and Al want to smuggle a disgraced inspector out of Hull.")
    assert state.npcs[setting.player_of(state, "the inspector")].kind == "other"


@pytest.mark.parametrize(
    "lines",
    [
        ["the auditor is called Mr Pryce"],
        ["the hunter is Mr Pryce"],
        ["yes", "That should be the auditor, Mr Pryce"],
        ["yes", "yes", "yes", "yes", "yes", "yes", "the auditor is called Mr Pryce"],
        ["yes", "yes", "That should be the auditor, Mr Pryce"],
        ["do it all for me", "Mr Pryce is an official, he is the one hunting them"],
        ["do it all for me", "rename the auditor to Mr Pryce"],
    ],
)
def test_the_hunter_is_named_and_keeps_the_part(prepped, lines):
    state, _, _ = prepped(CLERKS, *lines)
    assert (setting.official(state), state.notes, len(state.npcs)) == ("Mr Pryce", ("Mr Pryce: the auditor.",), 2)
    assert not any("is called" in answer for one in state.members.values() for answer in one.answers.values())


@pytest.mark.parametrize("idea", [CLERKS, PLAIN])
@pytest.mark.parametrize(
    "line",
    [
        "Mr Pym is an official, he is the one hunting them",
        "make Mr Pym the hunter",
        "the baker is the enemy",
        "the hunter should be Pym",
    ],
)
def test_anybody_can_be_made_the_hunter(prepped, idea, line):
    state, _, sheet = prepped(idea, "do it all for me", "add a baker called Mr Pym", line)
    assert setting.official(state) == "Mr Pym" and "Mr Pym" in steps(sheet)


def test_somebody_at_large_has_to_be_found_and_has_a_sheet(prepped):
    state, reply, sheet = prepped(CLERKS, SET_GOAL)
    assert "finding Tom Hale" in reply and "The deadline: the end of the audit" in reply
    assert "Pick up the trail" in steps(sheet) and state.npcs["Tom Hale"].kind == "other"


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("The kind of job is getting Tom Hale out of Hull", "passage"),
        ("they want to free Tom Hale", "rescue"),
        ("No, they're getting Tom Hale out, not the auditor. The auditor is the enemy", "passage"),
        ("Tom Hale is in prison", "rescue"),
        ("Tom Hale isn't a prisoner, he's in hiding and they have to find him", "seek"),
        ("the kind of job is something else", "any"),
    ],
)
def test_putting_the_kind_of_job_right_keeps_the_goal(prepped, line, kind):
    goal = "Get Tom Hale out of Hull by Monday."
    state, _, _ = prepped(CLERKS, f"goal: {goal}", line)
    assert (state.goal, setting.job(state)[0]) == (goal, kind)


def test_a_new_goal_says_what_it_replaces_and_ends_the_old_plan(prepped):
    state, reply, _ = prepped(PLAIN, "yes", "the kind of job is warning the mayor", "they want to wreck the pumps")
    assert 'takes the place of the goal "Burn the census."' in reply and setting.job(state).kind == "wreck"


def test_a_goal_of_no_known_kind_has_steps_made_of_its_own_words(prepped):
    assert "to marry the banned couple in church" in steps(
        prepped("Jo and Al want to marry the banned couple in church")[2]
    )


@pytest.mark.parametrize("line", ["the laundry is by the river", "The weather should be foul"])
def test_a_line_about_something_else_is_no_limit(prepped, line):
    state, reply, _ = prepped(PLAIN, *["yes"] * 6, line)
    assert "Jo's limit:" in reply and line not in state.members["Jo"].answers["limit"]


@pytest.mark.parametrize(
    ("idea", "goal", "kind"),
    [
        ("Jo and Al hide a composer. They need to find her a doctor.", "Find the composer a doctor.", "any"),
        ("Jo and Al want to swap the milk for water.", "Swap the milk for water.", "any"),
        (
            "A poet has escaped. Jo and Al must reach her and bring her to the canal.",
            "Reach the poet and bring her to the canal.",
            "seek",
        ),
    ],
)
def test_a_goal_stands_alone_and_is_not_forced_into_a_kind(prepped, idea, goal, kind):
    state, _, _ = prepped(idea)
    assert (state.goal, setting.job(state).kind) == (goal, kind)


def test_a_place_gets_no_sheet_and_a_trade_gives_a_place_of_work(prepped):
    state, reply, _ = prepped("Three lighthouse keepers off Lundy have been signalling. An inspector has moved in.")
    assert "Lundy" not in state.npcs and "Their place: the lighthouse" in reply
