import json
import re

import pytest

import prompts
from assistant import games, library
from assistant.export import Format, export
from assistant.games.collision.prep.worlds import every_world
from assistant.table.seats import Seat
from tests.scripts import play

PIGEON = "Three idiots in Glasgow, Mick, Priya and Colin, have run over a loan shark's racing pigeon"


@pytest.fixture
def prep(open_table):
    table = open_table(cast="")
    table.open_with("prep")
    return table


@pytest.fixture
def cell(open_table):
    table = open_table(rules="anarchy", cast="")
    table.open_with("prep")
    return table


def say(table, *lines):
    return [table.say(line) for line in lines][-1]


def state_of(table):
    return table.view().own_state


def offer(table):
    return table.seat.proposal


def skip_to(table, topic):
    while offer(table).topic != topic:
        table.say("yes")


def prepared(tmp_path, rules, seed, idea="yes"):
    library.create(path := tmp_path / f"{len(list(tmp_path.iterdir()))}", rules, seed=seed)
    with library.open_table(path) as table:
        say(table, "prep", idea)
        play(table, "do it all for me |\nchecklist | complete=true")
        return state_of(table), table.say("prep sheet").text


def assert_hangs_together(state, sheet):
    assert state.antagonist in state.twist.text + state.opening
    assert state.cast[state.antagonist].organization
    assert len({one.want for one in state.secondaries} - {""}) == len(state.secrets) == len(state.secondaries) >= 7
    assert len(set(state.complications)) == 5
    assert not set("{}[]|~") & set(sheet)
    prices = sorted(one.vinegar for one in state.secondaries)
    assert prices[1] <= 5 and prices[-2] >= 13
    reached = {state.antagonist}
    for _ in state.cast:
        reached |= {
            end for link in state.links if reached & {link.source, link.target} for end in (link.source, link.target)
        }
    assert reached == set(state.cast)


@pytest.mark.parametrize("rules", games.NAMES)
def test_do_it_all_differs_unless_seeded(tmp_path, rules):
    assert prepared(tmp_path, rules, 4) == prepared(tmp_path, rules, 4)
    assert prepared(tmp_path, rules, None) != prepared(tmp_path, rules, None)


@pytest.mark.parametrize("name", every_world())
def test_every_world_makes_a_whole_caper(tmp_path, name):
    world = every_world()[name]
    state, sheet = prepared(tmp_path, "collision", 1, world.downer)
    assert_hangs_together(state, sheet)
    assert (state.thing, state.town, len(state.mains)) == (world.thing, "London", 3)
    assert {part.trade for part in world.cast.values()} <= {one.stereotype for one in state.secondaries}
    assert state.title in world.titles


@pytest.mark.parametrize("thing", ["tuba", "bagpipes", "submarine"])
def test_a_caper_is_built_round_a_thing_that_is_in_no_world(tmp_path, thing):
    state, sheet = prepared(tmp_path, "collision", 2, f"Jo and Sam have lost a gangster's {thing} in Hull")
    assert_hangs_together(state, sheet)
    assert state.cast[state.antagonist].stereotype == "gangster"
    assert thing in state.twist.text and thing in state.cast[state.antagonist].want


def test_the_rest_grows_from_the_idea(prep):
    say(prep, PIGEON, "looks good", "do it all for me")
    state = state_of(prep)
    assert [main.name for main in state.mains] == ["Mick", "Priya", "Colin"]
    assert (state.town, state.thing, state.downer) == ("Glasgow", "the racing pigeon", f"{PIGEON}.")
    assert state.cast[state.antagonist].stereotype == "loan shark"
    assert "racing pigeon" in state.twist.text


@pytest.mark.parametrize("rules", games.NAMES)
def test_saying_yes_leads_to_a_full_checklist(open_table, rules):
    (table := open_table(rules=rules, cast="")).open_with("prep")
    while offer(table):
        assert table.say("yes").outcome == "ruled"
    play(table, "checklist | complete=true")


def test_with_no_idea_there_are_three_to_pick_from(prep):
    first, ideas = offer(prep).choices, prep.say("no idea").facts["choices"]
    assert len(ideas) == 3 and not set(ideas) & set(first)
    say(prep, "the second one", "yes")
    assert state_of(prep).downer == ideas[1]


@pytest.mark.parametrize("topic", ["the premise", "the antagonist", "the twist", "the title"])
@pytest.mark.parametrize(
    "remark",
    [
        "looks good",
        "make Priya tougher",
        "no, go back",
        "we still need more secondaries",
        "Hmm",
        "Rubbish",
        "print the sheet",
        "Priya should be the clever one",
        "my players have seen that film btw",
    ],
)
def test_a_remark_is_never_taken_for_an_answer(prep, topic, remark):
    prep.say(PIGEON)
    skip_to(prep, topic)
    say(prep, remark, "do it all for me")
    assert remark.lower() not in prep.say("prep sheet").text.lower()


@pytest.mark.parametrize("line", ["They're called Mick, Priya and Colin", "mick, priya and colin"])
def test_names_replace_the_mains_on_offer(prep, line):
    say(prep, "yes", line)
    play(prep, "change Mick piss 8 | cast=\nyes | cast=Mick, Priya, Colin\nstatus | Mick.piss=8")


def test_a_number_is_how_many_players_there_are(prep):
    say(prep, "yes", "five players", "yes")
    assert len(state_of(prep).mains) == 5


@pytest.mark.parametrize("is_accepted", [False, True])
def test_plain_talk_works_on_the_offer_and_on_what_was_accepted(prep, is_accepted):
    say(prep, PIGEON, "give Priya 4 vinegar", *["yes"] * is_accepted, "could you make Priya a bit tougher?")
    say(prep, "rename Colin to Wee Col", "set it in Leeds", "do it all for me")
    state = state_of(prep)
    assert (state.cast["Priya"].vinegar, state.town) == (6, "Leeds")
    assert state.downer.startswith("Three idiots in Leeds, Mick, Priya and Wee Col,")
    assert state.idea == PIGEON


def test_secondaries_are_changed_added_and_tied_in_plain_talk(prep):
    say(prep, PIGEON, "yes", "he's a pigeon fancier, not a casino owner", "yes")
    say(prep, "add a loan shark called Maltese Doreen", "Mick owes Doreen ten grand")
    state = state_of(prep)
    assert [one.stereotype for one in state.secondaries] == ["pigeon fancier", "loan shark"]
    assert state.cast["Maltese Doreen"].want and "Maltese Doreen" in state.secrets
    assert [vars(link) for link in state.links] == [
        {"source": "Mick", "target": "Maltese Doreen", "label": "owes ten grand to"}
    ]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("hmm, I'd rather the villain was a woman who runs the arcades", "woman who runs the arcades, vinegar"),
        ("how about a bishop?", "bishop, vinegar 1"),
        ("Big Tam, a bookie", "secondary Big Tam, bookie"),
        ("love it, but call her Penny Falls and make her a bishop", "secondary Penny Falls, bishop"),
        ("can we have a seagull-obsessed traffic warden?", "seagull-obsessed traffic warden, vinegar"),
        ("the downer is that they ate it", "The downer: They ate it."),
        ("start them in the crematorium car park", "The crematorium car park."),
        ("I'm running out of time, can you do the rest?", "The setup is complete."),
        ("my players hate drowning btw", "Kept out: drowning."),
        ("Colin should be Wee Col", "Colin now answers to Wee Col."),
    ],
)
def test_a_wish_is_found_among_chat(prep, line, shown):
    reply = say(prep, PIGEON, "yes", line)
    assert shown in reply.text + prep.say("prep sheet").text


def test_a_different_secret_leaves_the_rest(prep):
    say(prep, PIGEON, "yes")
    before = set(offer(prep).sentences)
    prep.say("give her a different secret")
    assert [one.split()[0] for one in before - set(offer(prep).sentences)] == ["secret"]


def test_putting_the_thing_right_leaves_the_gms_words_alone(prep):
    idea = "Jo and Sam have dropped a harp on a swan."
    say(prep, idea, "yes", "the thing should be the swan, not the harp")
    assert (state_of(prep).thing, state_of(prep).downer) == ("the swan", idea)


def test_a_debt_is_the_thing_if_there_is_no_other(prep):
    say(prep, "They owe twenty grand to a man called Fat Alan", "do it all for me")
    assert state_of(prep).downer == "They owe twenty grand to a man called Fat Alan."
    assert "to raise the twenty grand for Fat Alan" in prep.say("prep sheet").text


def test_an_idea_with_no_thing_in_it_is_kept_and_given_one(prep):
    say(prep, "They have upset a man called Fat Alan", "do it all for me")
    state = state_of(prep)
    assert state.downer.startswith("They have upset a man called Fat Alan. ")
    assert (state.antagonist, state.thing in state.downer) == ("Fat Alan", True)


def test_a_line_typed_back_with_a_new_name_leaves_the_rest(prep):
    draft = say(prep, PIGEON, "change it").draft
    say(prep, draft.replace("Mick", "Rab"), "yes")
    assert [main.name for main in state_of(prep).mains] == ["Rab", "Priya", "Colin"]
    draft = prep.say("change it").draft
    say(prep, f"secondary Big Tam,{draft.partition(',')[2]}", "yes")
    assert [(one.name, bool(one.want)) for one in state_of(prep).secondaries] == [("Big Tam", True)]
    assert offer(prep).intro.startswith("Secondary 2 of 7")


def test_skip_passes_over_one_secondary(prep):
    assert "Secondary 2 of 7" in say(prep, PIGEON, "yes", "yes").text
    assert "Secondary 3 of 7" in prep.say("skip").text


@pytest.mark.parametrize("line", ["again", "yes", "skip", "make Mick dumber", "Big Tam"])
@pytest.mark.parametrize("back", ["go back", "no, the previous one"])
def test_going_back_restores_the_offer_and_the_game(prep, line, back):
    say(prep, PIGEON, "yes")
    before = offer(prep), state_of(prep)
    prep.say(line)
    assert (offer(prep), state_of(prep)) != before
    prep.say(back)
    assert (offer(prep), state_of(prep)) == before


@pytest.mark.parametrize("title", ["How to Lose a Cake", "Flashback", "Who Ate the Pigeon?", "Wrap Up Warm"])
def test_a_direct_answer_is_never_refused(prep, title):
    skip_to(prep, "the title")
    say(prep, title, "yes")
    assert (state_of(prep).title, state_of(prep).begun) == (title, False)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is a downer?", "bad luck"),
        ("where is it set?", "Glasgow"),
        ("what does the boss want?", "racing pigeon by Friday"),
        ("who is Priya", "vinegar"),
        ("what's left?", "the twist"),
        ("how many more of these are there?", "the twist"),
        ("nice. what's vinegar again?", "nerve"),
        ("who's connected to who?", "not got to that"),
        ("hang on, who was driving?", "yours to say"),
    ],
)
def test_a_question_is_answered_and_the_offer_stands(prep, question, answer):
    say(prep, PIGEON, "yes")
    before, reply = offer(prep), prep.say(question)
    assert answer in reply.text and reply.private
    assert offer(prep) == before


@pytest.mark.parametrize("line", ["prep", "ok"])
def test_the_offer_is_shown_again_after_a_restart(prep, open_table, line):
    say(prep, PIGEON, "yes", "call him Big Tam")
    later = open_table()
    assert later.say(line).facts["proposal"] == list(offer(prep).sentences)
    assert not state_of(later).secondaries
    later.say("ok")
    assert state_of(later).antagonist == "Big Tam"


def test_players_get_nothing_of_prep(prep):
    say(prep, PIGEON, "yes")
    player = Seat(gm=False)
    assert [prep.say(line, player).outcome for line in ("ok", "prep sheet")] == ["talk", "refused"]
    say(prep, "do it all for me")
    state, seen = (
        state_of(prep),
        repr(prep.view(player).history()) + export(prep.view(player), Format.MARKDOWN).decode(),
    )
    hidden = [state.twist.text, state.opening, *state.complications, *(one.text for one in state.secrets.values())]
    assert [text for text in hidden if text in seen] == []
    assert "Secret:" in export(prep.view(), Format.SHEET).decode()


def test_the_cast_file_carries_all_of_it(prep, tmp_path):
    say(prep, PIGEON, "do it all for me")
    library.create(copy := tmp_path / "copy", cast=export(prep.view(), Format.CAST))
    with library.open_table(copy) as table:
        assert table.say("prep sheet").text == prep.say("prep sheet").text


def test_a_cell_grows_from_the_idea(cell):
    say(cell, "Ada, a nurse, and Tom want to get a poet past Inspector Vane", "give Ada 2 body", "make Ada tougher")
    play(cell, "do it all for me | Ada.traits.Bandages=order")
    state = state_of(cell)
    assert (list(state.members), next(iter(state.npcs))) == (["Ada", "Tom"], "Inspector Vane")
    assert state.members["Ada"].attributes["body"].size == 3


@pytest.mark.parametrize(
    ("topic", "answer", "people"),
    [
        ("people", "Two kids, Sam and Jo", ["Sam", "Jo"]),
        ("people", "My wife Mary Jones, in Leeds, and Peter", ["Mary Jones", "Peter"]),
        ("recruitment", "Met Frank in prison", ["Frank"]),
        ("limit", "Make bombs", []),
        ("secret", "Who my father is", []),
    ],
)
def test_a_players_own_answers_feed_an_anarchists_sheet(cell, topic, answer, people):
    say(cell, "yes", "Ada")
    skip_to(cell, f"Ada's {topic}")
    known = list(state_of(cell).members["Ada"].relationships)
    say(cell, answer, "yes")
    ada = state_of(cell).members["Ada"]
    assert (ada.answers[topic], list(ada.relationships)) == (answer, known + people)


def test_jobs_come_from_the_idea_and_from_an_answer_without_its_lead_in(cell):
    say(cell, "Two librarians, Ada and Tom, and a porter called Lol want to publish the list", "yes", "yes")
    say(cell, "oops no, she's the head archivist", "do it all for me")
    jobs = [one.answers["job"] for one in state_of(cell).members.values()]
    assert [job.partition(",")[0] for job in jobs] == ["Head archivist", "Librarian", "Porter"]


def test_a_rename_is_made_at_once_though_the_offer_has_the_old_name_in_it(cell):
    say(cell, "Ada and Tom want to publish the list", "yes", "yes", "driver for Tom", "rename Tom to Mr Pike")
    assert list(state_of(cell).members) == ["Ada", "Mr Pike"]
    assert offer(cell).sentences[0] == "Ada's job: Driver for Mr Pike"


def test_a_cells_sheet_says_how_to_run_the_evening(tmp_path):
    state, sheet = prepared(tmp_path, "anarchy", 1)
    opening, _, pressure = sheet.partition("An opening scene")[2].partition("Where to press")
    assert "3. Do it." in opening and "{" not in sheet
    assert all(f"{name}'s Secret" in pressure or f"{name} owned up" in pressure for name in state.members)


def test_the_prep_command_gives_one_reply_a_line(collision, game_file):
    done = collision("prep", "--game", game_file, "--json", typed="yes\ndo it all for me\nchecklist\n")
    assert [json.loads(line)["facts"].get("complete") for line in done.stdout.splitlines()] == [None, True, True]
    assert "What's the idea?" in done.stderr


@pytest.mark.parametrize(
    "remark", ["the pigeon is called Sir Alex", "Mick has hidden the body in a freezer", "the van is borrowed"]
)
def test_a_remark_on_the_idea_is_noted(prep, remark):
    say(prep, PIGEON, remark, "do it all for me")
    state = state_of(prep)
    assert state.downer == f"{PIGEON}." and state.notes[0].text.endswith(f"{remark.partition(' ')[2]}.")
    assert (state.thing, state.town, len(state.mains)) == ("the racing pigeon", "Glasgow", 3)
    assert state.antagonist != "Sir Alex"


def test_a_remark_about_prep_is_not_added_to_the_idea(prep):
    say(prep, PIGEON, "the stats are wrong", "yes")
    assert state_of(prep).downer == f"{PIGEON}."


def test_a_remark_on_a_cells_goal_is_noted(cell):
    say(cell, "Ada and Tom want to publish the list", "the list is hidden in a piano", "yes")
    assert (state_of(cell).goal, state_of(cell).notes) == ("Publish the list.", ("The list is hidden in a piano.",))


def test_an_idea_of_ones_own_replaces_a_ready_one(prep):
    say(prep, "yes", "They have lost a gangster's tuba", "yes")
    assert state_of(prep).downer == "They have lost a gangster's tuba."


@pytest.mark.parametrize(
    ("more", "kept"),
    [
        (" who fancies Priya", "fancies Priya"),
        (", who owes Mick a fiver", "owes a fiver to Mick"),
        (" who wants a quiet life", "Wants a quiet life"),
        (" with a limp", "Clipboard Clive has a limp."),
    ],
)
def test_what_is_said_of_a_newcomer_is_no_part_of_the_name(prep, more, kept):
    say(prep, PIGEON, "yes", f"add a food hygiene inspector called Clipboard Clive{more}")
    assert [one.name for one in state_of(prep).secondaries] == ["Clipboard Clive"]
    assert kept in prep.say("prep sheet").text


@pytest.mark.parametrize("is_accepted", [False, True])
@pytest.mark.parametrize("order", ["change complication 3 to:", "replace the third complication with"])
def test_one_complication_is_reworded(prep, order, is_accepted):
    prep.say(PIGEON)
    skip_to(prep, "the complications")
    say(prep, *["yes"] * is_accepted, f"{order} a child finds a gold tooth", "do it all for me")
    planned = state_of(prep).complications
    assert (len(planned), planned[2]) == (5, "A child finds a gold tooth.")


@pytest.mark.parametrize("topic", ["the cell", "an official", "trust"])
def test_one_distrust_leaves_everybody_somebody_to_trust(cell, topic):
    cell.say("Kofi, Ada and Little Pete want to publish the list")
    skip_to(cell, topic)
    say(cell, "Kofi doesn't trust Little Pete", "do it all for me")
    members = state_of(cell).members
    assert all(any(one.connections.values()) for one in members.values())
    assert not members["Kofi"].connections.get("Little Pete")


@pytest.mark.parametrize("topic", ["the premise", "the antagonist", "the muscle"])
def test_the_villain_is_named_at_any_stage(prep, topic):
    prep.say(PIGEON)
    skip_to(prep, topic)
    say(prep, "no, the villain is Big Senga, the bingo queen", "do it all for me")
    state = state_of(prep)
    assert (state.antagonist, state.cast["Big Senga"].stereotype) == ("Big Senga", "bingo queen")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("she's the queen of the bingo halls", ", queen of the bingo halls, vinegar"),
        ("his gang is the Late Fees, four ex-bouncers", " runs the Late Fees, four ex-bouncers"),
        ("make her a woman, Lady Vane", "secondary Lady Vane, loan shark"),
        ("make him a bishop called Holy Joe", "secondary Holy Joe, bishop"),
    ],
)
def test_the_antagonist_on_offer_is_redescribed(prep, line, shown):
    say(prep, PIGEON, "yes", line)
    assert shown in "\n".join(offer(prep).sentences)


def test_a_cells_hunter_is_renamed_as_a_woman(cell):
    say(cell, "Ada and Tom want to publish the list", "yes", "make her a woman, Inspector Vane", "yes")
    assert list(state_of(cell).npcs) == ["Inspector Vane"]


@pytest.mark.parametrize("line", ["swap their stats", "swap Jo's and Sam's stats", "swap Jo's stats with Sam's"])
def test_two_mains_swap_scores(prep, line):
    say(prep, "Jo and Sam have lost a tuba", "give Jo 2 vinegar", "give Sam 7 vinegar", line, "yes")
    assert [main.vinegar for main in state_of(prep).mains] == [7, 2]


def test_two_members_swap_scores(cell):
    say(cell, "Ada and Tom want to publish the list", "give Ada 5 body", "give Tom 2 body", "swap their stats", "yes")
    assert [one.attributes["body"].size for one in state_of(cell).members.values()] == [2, 5]


def test_no_twist_counts_a_thing_that_cannot_be_counted(prep):
    prep.say("Bev and Tash have sold a loan shark's ashes")
    skip_to(prep, "the twist")
    twists = " ".join(twist for _ in range(4) for twist in prep.say("again").facts["choices"])
    assert "the ashes" in twists
    assert "two of the ashes" not in twists and "not in the ashes" not in twists


TEETH = (
    "Bev and Kev run a burger van in Hull. They sold a dentist's gold teeth to a scrap dealer, and he wants them back"
    " before his daughter's wedding on Saturday"
)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_details_of_an_idea_feed_the_prep(tmp_path, seed):
    state, sheet = prepared(tmp_path, "collision", seed, TEETH)
    assert_hangs_together(state, sheet)
    by_trade = {one.stereotype: one for one in state.secondaries}
    assert f"{by_trade['scrap dealer'].name} has the gold teeth" in sheet
    assert f"""{by_trade["dentist's daughter"].name} is the daughter of {state.antagonist}""" in sheet
    assert "Saturday" in by_trade["dentist"].want and "Friday" not in sheet
    assert state.opening.startswith("The burger van")
    assert re.search("burger van|wedding", state.complications[0])
    assert "crusher operator" not in by_trade  # the scrapyard is only brushed


def test_trust_is_among_what_is_missing(cell):
    say(cell, "Ada and Tom want to publish the list", "yes")
    assert "No trust has been given by Ada and Tom" in cell.say("checklist").text
    cell.say("do it all for me")
    assert "No trust" not in cell.say("checklist").text


def test_a_cells_evening_is_about_its_goal(tmp_path):
    idea = "Two postmen in Dundee, Isla and Bo, must break Isla's brother Callum out of a detention camp by Tuesday"
    state, sheet = prepared(tmp_path, "anarchy", 1, idea)
    steps = sheet.partition("Steps to the goal")[2].partition("Complications")[0]
    assert "Callum" in state.npcs and "Callum" in steps and "the detention camp" in steps
    assert "Tuesday" in sheet.partition("The ending")[2]
    assert len({one.answers["job"] for one in state.members.values()}) == 2


@pytest.mark.parametrize("goal", prompts.data("anarchy/prep")["goals"])
def test_every_ready_goal_gives_a_whole_evening(tmp_path, goal):
    _, sheet = prepared(tmp_path, "anarchy", 1, goal)
    assert "3. Do it" in sheet and "If they bring it off" in sheet and "{" not in sheet


def test_a_hunter_who_opens_a_sentence_is_found(cell):
    say(cell, "Ada and Tom want to publish the list. Captain Royle suspects them.", "do it all for me")
    assert state_of(cell).npcs["Captain Royle"].kind == "official"
