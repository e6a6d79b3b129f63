"""Chatty corrections in prep: each is made or reported, and none ends up in the downer or the goal."""

import pytest

from assistant import games
from assistant.language import attempts
from assistant.table.features.prep import offers

VAN = (
    "Bev and Trish run an ice cream van in Skegness. They bought a loan shark's freezer, with diamonds in, and sold it."
)
POST = "A cell of postal workers in Leeds find a list of people to be arrested on Sunday."


@pytest.fixture
def prep(open_table):
    def with_an_idea(*lines, rules="collision"):
        table = open_table(rules=rules, cast="")
        table.open_with("prep")
        reply = [table.say(line) for line in lines][-1].text
        table.say("do it all for me")
        return table.view().own_state, reply, table.say("prep sheet").text

    return with_an_idea


def test_each_of_several_corrections_is_made_or_reported(prep):
    state, reply, _ = prep(
        VAN, "No, it's about the diamonds, not the freezer. And the deadline is Monday. It rains a lot."
    )
    assert (state.thing, state.facts["deadline"], state.downer) == ("the diamonds", "Monday", VAN)
    assert 'no change for "It rains a lot"' in reply and [one.text for one in state.notes] == ["It rains a lot."]
    assert "lost, or in other hands" in reply


def test_corrections_leave_a_cells_goal_and_trade_alone(prep):
    line = "Call them Denise, Kwame and Alf. They work at the sorting office, and it's Alf whose name is on the list."
    state, _, _ = prep(POST, line, rules="anarchy")
    assert (list(state.members), state.goal) == (["Denise", "Kwame", "Alf"], POST)
    assert (state.facts["base"], state.notes) == ("the sorting office", ("It's Alf whose name is on the list.",))
    assert all(one.answers["job"].startswith("Postal worker") for one in state.members.values())


def test_names_may_come_after_the_other_corrections(prep):
    state, _, _ = prep(POST, "The goal is to burn the list. Make Val tougher. Call them Pat and Val.", rules="anarchy")
    assert (list(state.members), state.goal, state.notes) == (["Pat", "Val"], "Burn the list.", ())


def test_prose_runs_on_until_the_next_order(prep):
    state, _, _ = prep(VAN, "yes", "The twist is that it was bait. Nobody knows. Set it in Hull.")
    assert (state.twist.text, state.town) == ("It was bait. Nobody knows.", "Hull")


@pytest.mark.parametrize(
    ("remark", "line"),
    [
        ("what it is all about is the diamonds", "all about: the diamonds"),
        ("what has become of it is that it's ruined", "dead or ruined"),
        ("who is owed is the dean", "Who is owed: the dean"),
        ("where should be Hull", "Where: Hull"),
        ("Nearly. The loan shark is called Mr Tickle.", "Who is owed: Mr Tickle"),
        ("it belongs to a judge called Lady Vane", "Who is owed: Lady Vane"),
        ("it isn't lost, a bookie called Len has it", "Len has it"),
        ("they've only got till high tide", "The deadline: high tide"),
    ],
)
def test_the_reading_is_put_right_in_its_own_words(prep, remark, line):
    assert line in prep(VAN, remark)[1]


@pytest.mark.parametrize(
    ("line", "trade", "shown"),
    [
        (
            "Fine. Can we also add their mum, Doreen, who is a bingo addict and has swallowed a diamond?",
            "bingo addict",
            ["Doreen is the mum of Bev", "Doreen is the mum of Trish", "Doreen has swallowed a diamond."],
        ),
        ("I'd like to add Bev's wife Doreen, she's a judge and she wants a divorce", "judge", ["Wants a divorce"]),
        ("can you put in a vet, Doreen, who is in love with Bev", "vet", ["Doreen is in love with Bev"]),
    ],
)
def test_somebody_is_added_in_plain_words(prep, line, trade, shown):
    state, _, sheet = prep(VAN, "yes", line)
    assert state.cast["Doreen"].stereotype == trade and [one for one in shown if one not in sheet] == []


@pytest.mark.parametrize(
    "line", ["make her a bit weaker", "could he be a little bit softer?", "Hmm. Make her a tad less scary"]
)
def test_a_hedged_comparative_changes_the_score_and_not_the_trade(prep, line):
    state, _, _ = prep(VAN, "yes", "give her 18 vinegar", line)
    boss = state.cast[state.antagonist]
    assert (boss.stereotype, boss.vinegar) == ("loan shark", 16)


def test_somebody_who_was_cut_does_not_come_back(open_table):
    table = open_table(cast="")
    table.open_with("prep")
    for line in ("Jo and Sam have lost a bookie's greyhound", "yes", "yes", "yes"):
        table.say(line)
    cut = table.view().own_state.secondaries[1]
    for line in (f"get rid of {cut.name}", "yes", "do it all for me"):
        table.say(line)
    assert cut.want not in [one.want for one in table.view().own_state.secondaries]


def test_a_sentence_that_is_no_move_cannot_be_offered():
    game = games.load("collision")
    assert offers.can_be_read(game, ["secondary Doreen, vet, vinegar 8", "Doreen wants: tea"], game.rules.start)
    assert not offers.can_be_read(game, ["secondary their mum, Doreen,, vet, vinegar 8"], game.rules.start)


@pytest.mark.parametrize("line", [f"This one's for Anarchy. {POST}", "I want to play Anarchy, not Collision."])
def test_asking_for_the_other_game_gives_the_command(prep, line):
    state, reply, _ = prep(line)
    assert "collision prep --rules anarchy" in reply and "Anarchy" not in state.cast


def test_prep_starts_a_game_of_the_rules_asked_for(collision, tmp_path):
    result = collision("prep", "--rules", "anarchy", "--game", str(tmp_path / "cell.game"), typed="")
    assert "who is in the cell" in result.stdout + result.stderr


def test_the_acts_are_made_of_the_gms_plot_and_somebody_has_the_thing(prep):
    state, _, sheet = prep("Jo and Sam run a chip shop, and promised a duke a ghost")
    holder = sheet.partition("The holder: ")[2].splitlines()[0]
    first_act = sheet.partition("Act 1.")[2].partition("Act 2.")[0]
    assert all(one in first_act for one in (holder, state.thing, "the chip shop", state.cast[holder].want))


def test_a_title_keeps_its_pronoun():
    assert attempts.intents("Nell croons Stand By Me", ("Nell",)) == [("Nell", "crooning Stand By Me")]
