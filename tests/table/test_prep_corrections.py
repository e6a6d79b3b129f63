"""Chatty corrections in prep: each is made or reported, and none ends up in the downer or the goal."""

import re

import pytest

import prompts
from assistant import games
from assistant.games.collision.story.blanks import first_names
from assistant.language import attempts
from assistant.story.lines import Line
from assistant.table.features.prep import offers

VAN = (
    "Bev and Trish run an ice cream van in Skegness. They bought a loan shark's freezer, with diamonds in, and sold it."
)
POST = "A cell of postal workers in Leeds find a list of people to be arrested on Sunday."


def test_each_of_several_corrections_is_made_or_reported(prepped):
    state, reply, _ = prepped(
        VAN, "No, it's about the diamonds, not the freezer. And the deadline is Monday. It rains a lot."
    )
    assert (state.thing, state.facts["deadline"], state.downer) == ("the diamonds", "Monday", VAN)
    assert 'no change for "It rains a lot"' in reply and [one.text for one in state.notes] == ["It rains a lot."]
    assert "lost, or in other hands" in reply


def test_corrections_leave_a_cells_goal_and_trade_alone(prepped):
    line = "Call them Denise, Kwame and Alf. They work at the sorting office, and it's Alf whose name is on the list."
    state, _, _ = prepped(POST, line, rules="anarchy")
    assert (list(state.members), state.goal) == (["Denise", "Kwame", "Alf"], POST)
    assert (state.facts["base"], state.notes) == ("the sorting office", ("It's Alf whose name is on the list.",))
    assert all(one.answers["job"].startswith("Postal worker") for one in state.members.values())


def test_names_may_come_after_the_other_corrections(prepped):
    state, _, _ = prepped(
        POST, "The goal is to burn the list. Make Val tougher. Call them Pat and Val.", rules="anarchy"
    )
    assert (list(state.members), state.goal, state.notes) == (["Pat", "Val"], "Burn the list.", ())


def test_prose_runs_on_until_the_next_order(prepped):
    state, _, _ = prepped(VAN, "yes", "The twist is that it was bait. Nobody knows. Set it in Hull.")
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
def test_the_reading_is_put_right_in_its_own_words(prepped, remark, line):
    assert line in prepped(VAN, remark)[1]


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
def test_somebody_is_added_in_plain_words(prepped, line, trade, shown):
    state, _, sheet = prepped(VAN, "yes", line)
    assert state.cast["Doreen"].stereotype == trade and [one for one in shown if one not in sheet] == []


@pytest.mark.parametrize(
    "line", ["make her a bit weaker", "could he be a little bit softer?", "Hmm. Make her a tad less scary"]
)
def test_a_hedged_comparative_changes_the_score_and_not_the_trade(prepped, line):
    state, _, _ = prepped(VAN, "yes", "give her 18 vinegar", line)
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
def test_asking_for_the_other_game_gives_the_command(prepped, line):
    state, reply, _ = prepped(line)
    assert "collision prep --rules anarchy" in reply and "Anarchy" not in state.cast


def test_prep_starts_a_game_of_the_rules_asked_for(collision, tmp_path):
    result = collision("prep", "--rules", "anarchy", "--game", str(tmp_path / "cell.game"), typed="")
    assert "who is in the cell" in result.stdout + result.stderr


def test_the_acts_are_made_of_the_gms_plot_and_somebody_has_the_thing(prepped):
    state, _, sheet = prepped("Jo and Sam run a chip shop, and have lost a duke's ghost")
    holder = sheet.partition("The holder: ")[2].splitlines()[0]
    first_act = sheet.partition("Act 1.")[2].partition("Act 2.")[0]
    assert all(one in first_act for one in (holder, state.thing, state.cast[holder].want))
    assert "Act 3. It ends at the chip shop" in sheet


def test_nobody_is_given_a_thing_whose_fate_is_not_told(prepped):
    assert "The holder" not in prepped("Jo and Sam run a chip shop, and promised a duke a ghost")[2]


def test_a_title_keeps_its_pronoun():
    assert attempts.intents("Nell croons Stand By Me", ("Nell",)) == [("Nell", "crooning Stand By Me")]


SANTAS = "Three Santa impersonators in Hull have lost a gangster's mother's ashes on the way to her funeral"
SISTERS = "Two sisters who run a chip van in Rhyl have sold a stolen ruby, and the arcade king wants it back"
MORGUE = (
    "Night-shift workers at a Derby morgue discover a register, and want to smuggle the register to a pirate radio."
)
STAFF = "Night isn't a person. There are two of them: Jo Holt the furnace operator, and Al Bell the records clerk."


def test_a_crew_is_renamed_without_touching_the_downer(prepped):
    state, _, _ = prepped(SANTAS, "They're all men: Big Ron, Clive and Sanjay")
    assert ([one.name for one in state.mains], state.downer) == (["Big Ron", "Clive", "Sanjay"], f"{SANTAS}.")


def test_sisters_are_women(prepped):
    assert {one.name for one in prepped(SISTERS)[0].mains} <= set(first_names("women"))


def test_sisters_may_share_a_surname(prepped):
    state, _, _ = prepped(SISTERS, "They're sisters, so not Keith. Call them Dot and Bev Pugh.", "Dot is a Pugh too")
    assert ([one.name for one in state.mains], state.notes) == (["Dot Pugh", "Bev Pugh"], ())


@pytest.mark.parametrize(
    ("idea", "lines", "name", "trade"),
    [
        (SISTERS, ["call the arcade king Sonny Fry"], "Sonny Fry", "arcade king"),
        (SISTERS, ["The arcade king is the villain, his name is Sonny Fry"], "Sonny Fry", "arcade king"),
        (SANTAS, ["The gangster is a man, call him Maurice Tarr"], "Maurice Tarr", "gangster"),
        (SANTAS, ["yes", "call him Mo", "he isn't a gangster, he runs the donkey rides"], "Mo", "donkey ride operator"),
    ],
)
def test_the_villain_is_put_right(prepped, idea, lines, name, trade):
    state, _, _ = prepped(idea, *lines)
    assert (state.antagonist, state.cast[name].stereotype) == (name, trade)


def test_the_acts_keep_the_deadline_and_end_at_the_occasion(prepped):
    state, _, sheet = prepped(SANTAS, "the funeral is at 3pm today, not Friday")
    acts = sheet.partition("How it might run")[2].partition("\nMains")[0]
    assert state.facts["deadline"] == "3pm today" and "Act 3. It ends at the funeral" in acts
    assert "until 3pm today" in acts and not re.search("tonight|that night|evening|Friday", acts)


def test_whoever_has_the_thing_has_one_want_and_it_is_a_holders(prepped):
    state, reply, _ = prepped(SISTERS, "yes", "yes", "add a retired teacher called Miss Orr who has the ruby")
    wants = prompts.data("collision/prep")["bystanders"]["holder"]["wants"]
    assert any(Line(one).could_give(state.cast["Miss Orr"].want) for one in wants)
    assert reply.count("Miss Orr wants") == 1


def test_a_roll_of_names_and_jobs_leaves_the_goal_alone(prepped):
    state, _, _ = prepped(MORGUE, STAFF, rules="anarchy")
    jobs = {name: one.answers["job"] for name, one in state.members.items()}
    assert jobs == {"Jo Holt": "Furnace operator", "Al Bell": "Records clerk"}
    assert (state.goal, state.idea) == ("Smuggle the register to a pirate radio.", MORGUE)
    assert "Switchboard" not in state.members["Jo Holt"].traits


@pytest.mark.parametrize(
    ("line", "member", "job"),
    [
        ("Jo isn't a vicar, she runs the lifts", "Jo Holt", "Lift operator"),
        ("Al drives the hearse", "Al Bell", "Hearse driver"),
        ("Al is the cook, he should be clever rather than strong", "Al Bell", "Cook"),
        ("swap Al's body and intellect", "Al Bell", "Records clerk"),
    ],
)
def test_a_correction_is_not_taken_for_the_answer_that_is_awaited(prepped, line, member, job):
    state, reply, _ = prepped(MORGUE, STAFF, "yes", "yes", "yes", "yes", line, rules="anarchy")
    assert "How does Jo Holt fight the state?" in reply and state.members[member].answers["job"] == job
    assert not any(line in answer for one in state.members.values() for answer in one.answers.values())


def test_a_job_that_is_said_again_keeps_its_traits(prepped):
    state, _, _ = prepped(MORGUE, STAFF, "yes", "Al is the records clerk", rules="anarchy")
    assert "Rubber Stamp" in state.members["Al Bell"].traits


def test_the_hunter_is_renamed_among_other_words(prepped):
    state, _, _ = prepped(MORGUE, "yes", "make her a woman called Inspector Vane, from the Ministry", rules="anarchy")
    assert [name for name, one in state.npcs.items() if one.kind == "official"] == ["Inspector Vane"]


def test_a_cells_destination_is_not_the_states_building(prepped):
    _, _, sheet = prepped(MORGUE, rules="anarchy")
    assert "the pirate radio puts out the register" in sheet and "The Derby morgue, with the door shut" in sheet
    assert not re.search("(guard at|doors of) the pirate radio", sheet)


BONSAI = "Tash and Owen have sold a drug lord's bonsai to a nun. He is coming for it at closing time."
FERRY = "A ferry crew in Oban are hiding a wounded journalist, and have to get her to a trawler before dawn."
NURSES = "Nurses at a Bristol hospital want to steal insulin from a clinic and get it to the sealed-off Easton estate"


def test_a_remark_that_only_becomes_a_note_says_so(prepped):
    assert "kept that as a note, and changed nothing else" in prepped(BONSAI, "the nun is a keen gardener")[1]


def test_her_name_is_the_villains_once_the_villain_is_a_woman(prepped):
    state, _, sheet = prepped(BONSAI, "the drug lord is a woman", "her name's Mrs Okoro")
    assert state.antagonist == "Mrs Okoro" and "until closing time" in sheet


def test_a_name_that_could_be_either_persons_is_not_guessed_at(prepped):
    assert "I did not follow" in prepped(BONSAI, "her name's Mrs Okoro")[1]


def test_a_delivery_ends_where_it_was_bound_and_not_where_it_was_lost(prepped):
    idea = "Jo and Al have to get a bride's car to the church, but they lost it to a scrap dealer."
    state, _, sheet = prepped(idea, "the villain is the bride's father, Chief Constable Rudge")
    assert state.antagonist == "Chief Constable Rudge" and "Act 3. It ends at the church" in sheet


def test_another_villain_is_not_handed_what_the_crew_means_to_steal(prepped):
    _, reply, _ = prepped("Jo and Al plan to steal a quizmaster's answers", "the villain is a bookie called Slow Huw")
    assert "What has become of it: the quizmaster has it" in reply


@pytest.mark.parametrize("lead", ["Two players: ", ""])
def test_a_cell_is_given_with_its_jobs(prepped, lead):
    state, _, _ = prepped(FERRY, f"{lead}Morag the skipper and Finn the engineer", rules="anarchy")
    assert {name: one.answers["job"] for name, one in state.members.items()} == {"Morag": "Skipper", "Finn": "Engineer"}
    assert state.goal == "Get the wounded journalist to a trawler before dawn."


def test_a_crew_works_where_its_name_says_and_its_goal_follows_the_deadline(prepped):
    state, _, _ = prepped(FERRY, "the deadline is midnight", rules="anarchy")
    assert all(one.answers["job"].endswith("at the ferry") for one in state.members.values())
    assert state.goal.endswith("before midnight.")


def test_a_cell_is_counted_by_its_trade_and_a_district_gets_no_sheet(prepped):
    state, _, sheet = prepped(NURSES, "make it four nurses", "one of them should be a doctor", rules="anarchy")
    assert [one.answers["job"].partition(",")[0] for one in state.members.values()] == [*["Nurse"] * 3, "Doctor"]
    assert "Easton" not in state.npcs and "The Bristol hospital, with the door shut" in sheet


def test_what_a_job_is_not_is_left_out_of_it(prepped):
    state, _, _ = prepped(NURSES, "Call them Jo and Al", "Al is the porter, not a nurse", rules="anarchy")
    assert state.members["Al"].answers["job"] == "Porter"


def test_the_hunter_is_given_a_part(prepped):
    _, reply, _ = prepped(
        FERRY, "yes", "call him Captain Orr", "I want the hunter to be the harbourmaster", rules="anarchy"
    )
    assert "Captain Orr" in reply and "the harbourmaster" in reply


@pytest.mark.parametrize("line", ["no, that was meant for Al", "that's not what I said", "wrong, try the other"])
def test_a_complaint_is_no_answer(prepped, line):
    state, _, _ = prepped(MORGUE, STAFF, "yes", "yes", line, rules="anarchy")
    assert line[-10:] not in state.members["Jo Holt"].answers["people"]


ACTORS = "Jo and Wen are actors in Bath who owe fifteen grand to a loan shark by Monday, and so plan to rob a museum."


def test_a_new_town_day_and_sum_go_into_the_downer_and_not_the_idea(prepped):
    state, _, sheet = prepped(ACTORS, "set it in Hull", "the deadline is Sunday", "they owe twenty grand not fifteen")
    assert "in Hull who owe twenty grand to a loan shark by Sunday" in state.downer and state.idea == ACTORS
    assert "to raise the twenty grand for" in sheet and "about that much, at the museum" in sheet


def test_a_creditor_is_not_given_what_the_crew_means_to_steal(prepped):
    assert "The holder" not in prepped("Jo and Al owe a grand to a loan shark, and plan to steal a tuba")[2]


def test_an_occasion_is_still_held_when_the_deadline_moves(prepped):
    state, _, sheet = prepped(SANTAS, "do it all for me", "prep", "the deadline is 3pm today")
    assert "by 3pm today" in state.cast[state.antagonist].want and state.downer == f"{SANTAS}."
    assert not re.search("(at|for) 3pm", sheet) and "at the funeral" in " ".join(state.complications) + sheet


def test_whoever_is_kidnapped_is_somebodys(prepped):
    state, _, sheet = prepped("three dinner ladies kidnap the mayor's son")
    assert state.cast[state.antagonist].stereotype == "mayor" and "brings on the son" not in sheet


def test_two_pronouns_are_not_one_person(prepped):
    assert "against the rules" not in prepped(VAN, "yes", "yes", "he should be her nephew")[1]


def test_a_better_name_is_for_the_same_sex(prepped):
    state, _, _ = prepped(VAN, "yes", "call him Big Eric", "give him a better name")
    assert state.antagonist != "Big Eric" and set(state.antagonist.split()).isdisjoint(first_names("women"))


def test_it_in_a_goal_is_the_thing_and_a_question_is_no_secret(prepped):
    idea = "Dockers in Hull see a ship in the dock. They mean to stop it sailing, and find out who owns it."
    _, reply, sheet = prepped(idea, rules="anarchy")
    assert "The kind of job: stopping the ship" in reply and "The secret: not given" in reply
    assert "All Dockers" not in sheet


def test_a_renamed_thing_keeps_its_fate_and_is_taken_to_where_the_buyer_waits(prepped):
    idea = "Lil and Reg have stolen a gangster's parrot, and must get it to a buyer at the ferry by midnight."
    state, reply, sheet = prepped(idea, "it's a cockatoo, not a parrot")
    assert state.downer == idea.replace("parrot", "cockatoo") and "the crew has it" in reply
    assert "Act 3. It ends at the ferry" in sheet and "The ferry is impounded" not in sheet
