"""Moves and questions as people put them."""

from collections import Counter
from pathlib import Path

import pytest

import prompts
from assistant import games
from assistant.export import Format, export
from assistant.table.trust import Evidence
from benchmarks.sayings import score as sayings
from tests.scripts import play

CORPUS = list(sayings.rows(Path(__file__).with_name("sayings.jsonl")))


def test_no_line_of_the_corpus_is_ruled_wrongly_and_nearly_all_are_understood():
    verdicts = [(row["say"], *sayings.verdict(row)[:2]) for row in CORPUS]
    assert [said for said, _, how in verdicts if how == "wrong"] == []
    counts = Counter((kind, how) for _, kind, how in verdicts)
    totals = Counter(kind for _, kind, _ in verdicts)
    assert counts["moves", "right"] >= 0.85 * totals["moves"]
    assert counts["moves", "right"] + counts["moves", "asked"] >= 0.95 * totals["moves"]
    assert counts["questions", "right"] >= 0.9 * totals["questions"]
    assert counts["talk", "asked"] <= 0.1 * totals["talk"]


@pytest.mark.parametrize(
    "script",
    [
        "Otis fails by three misfortune trying to steal a car | who=Otis; pile=3",
        "Otis tries to sweet-talk Sheila and fails by four | who=Otis; pile=4",
        "I'll take a seven | pile=7",
        "fial by 7 | pile=7",
        "rita fails by 7 in a fihgt | fight=true",
        "Nell fails by 3\nshe fails again | who=Nell; pile=6",
        "Rita fights Derek and burns a piss | Rita.piss=0",
        "fail by 5\nlet's rig Derek | pile=2",
        "Nell fails by seven picking the lock, no wait, nine | pile=9",
        "fail by 2\nfreeze! | pile=1",
        "Nell fails by four, Otis by six | pile=10",
        "Otis vs Ivor 2p for the win | Otis.piss=4",
        "fail by 12\ntake over Sheila and Derek both | pile=2",
        "Nell fails by 19\nGloria dies in her place | unclear\nyes | Nell.status=alive; Gloria Handbrake.status=dead",
    ],
)
def test_a_move_is_found_by_its_parts(table, script):
    play(table, script)


@pytest.mark.parametrize(
    "script",
    [
        "Nell fails by 5 and Otis by 6 | pile=11\nundo | pile=0",
        "Nell and Otis fail by three | pile=6\nundo | pile=0",
        "Rita fails by 6 and so does Nell | pile=12\nundo | pile=0",
        "Rita fails by 2 on the stairs, Nell as well, and Otis does the same | pile=6",
        "Rita fails by 6, as does Otis | pile=12",
        "Nell fails by 2, then we rig Slab | refused; pile=0",
        "R fails 6, N fails 2 | pile=8\nundo | pile=0",
        "Nell fails by 4 and Gerald fails by 5 | unclear; pile=0",
    ],
)
def test_two_moves_in_a_line_are_one_step_or_none(table, script):
    play(table, script)


@pytest.mark.parametrize(
    "script",
    [
        "wrap up? | unclear",
        "Slab dies in the next scene, right? | unclear; Slab.status=alive",
        "that's the end of Slab | unclear; Slab.status=alive\nyes | Slab.status=dead",
        "Gerald fails by three misfortune trying to steal a car | unclear; pile=0",
        "note Slab is afraid of geese | unclear",
        "Nell fails by 3\nundo twice | unclear; pile=3",
    ],
)
def test_what_is_doubtful_or_grave_is_asked_about(table, script):
    play(table, script)


@pytest.mark.parametrize(
    "line",
    [
        "Nell takes on Slab. Only joking.",
        "As you walk in, the lights go out.",
        "Well done!",
        "We'll help him out.",
        "Nell meets Slab at the door and says nothing",
        "By seven the light is failing and the pub is filling up.",
        "Were Otis to fail by twenty, I should weep.",
        "let's keep the slow-mo for the finale",
        "We lost two on the way here.",
    ],
)
def test_talk_changes_nothing(table, line):
    play(table, f"fail by 9\n{line} | talk; pile=9")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what does Derek cost", "3"),
        ("can we afford Slab", "15 short"),
        ("how much piss has Rita got", "piss 1"),
        ("what happens if I fail by thirteen", "13"),
        ("how does piss work", "adds 5 vinegar"),
        ("whose turn is it", "no turns"),
    ],
)
def test_a_question_is_answered(table, question, answer):
    reply = table.say(question)
    assert (reply.outcome, reply.facts["answered"], reply.step) == ("ruled", True, None)
    assert answer in reply.text


def test_what_is_said_around_a_move_is_kept(table):
    assert table.say("Otis tries to sweet-talk Sheila and fails by four").command["doing"]
    table.say("The rain has got into the fireworks, so Nell fails by two, and the whole street comes out to look")
    assert "the whole street comes out" in str(table.view().history())


def test_names_that_differ_only_in_their_vowel_signs_are_two_people(table):
    table.say("main राम piss 5 vinegar 5")
    assert table.say("main रमा piss 5 vinegar 5").outcome == "ruled"
    assert {"राम", "रमा"} <= set(table.view().state.cast)


@pytest.mark.parametrize(
    ("line", "outcome", "words"),
    [
        ("Ruth brings in Good Liar", "ruled", "draws on Good Liar"),
        ("Ruth uses Good Liar and Shorthand", "ruled", "Shorthand"),
        ("Ruth uses Shorthand and Trombone", "unclear", "Trombone"),
        ("she backs down", "ruled", "bows out"),
        ("Ruth wants to get the ledger", "ruled", "the ledger"),
        ("You can go first.", "talk", "Kept"),
    ],
)
def test_anarchy_in_a_conflict(open_table, line, outcome, words):
    anarchy = open_table(rules="anarchy")
    anarchy.say("Ruth with wits against 3 order dice")
    reply = anarchy.say(line)
    assert reply.outcome == outcome
    assert words in reply.text


@pytest.mark.parametrize(
    ("rules", "lines", "words"),
    [
        (
            "collision",
            ["fail by 2", "Next scene: the lock-up, that night."],
            "scene 2.\nThe scene: the lock-up, that night",
        ),
        ("collision", ["O. fails by 4, wrong door"], "Otis fails by 4"),
        ("collision", ["S. fails by 4, wrong door"], 'know "S"'),
        ("collision", ["Nell fails by 11", "change that fail to a six"], "Corrected. Nell fails by 6"),
        ("collision", ["tell the table Slab's secret"], "Do you mean"),
        ("anarchy", ["GM colour scene: Gaunt at the barber's"], "a colour scene"),
        ("collision", ["Slab punches Nell"], '"Nell takes on Slab" or "Nell fails against Slab"'),
        ("collision", ["Rita fails by 5", "Nell nips round the back", "she pulls it off"], "Nell succeeds"),
        ("collision", ["Nell tries the lock", "goes horribly, eleven"], '"Nell fails by 11"'),
        ("anarchy", ["next scene", "next scene", "I mean make this a colour scene"], "Scene 2. Ruth frames a colour"),
        (
            "anarchy",
            ["Omar with body against 6 dice", "If Omar wins, the bus gets through, if he loses he has to ditch it"],
            '"Omar wants: the bus gets through"',
        ),
        ("collision", ["Slab fills the doorway.", "can Otis beat him?"], "Slab"),
        ("collision", ["fail by 9", "Rig the next scene: Derek", "status"], "pile is 6"),
        ("collision", ["Nell gets in a scrap with a roadie and fails by 6"], "in a fight"),
        ("collision", ["Tempting as a flashback is, no."], "Kept as story"),
        ("anarchy", ["Ruth with wits against Gaunt", "R 6 5 1 1, Gaunt order 4 3 2 2"], "Ruth wins"),
        ("collision", ["brilliant. cut to the hospital"], "The scene: the hospital"),
        ("collision", ["Nell goes for Slab and gets absolutely battered"], "fails against Slab"),
        ("collision", ["Nell fails by 3", "no no, not like that"], 'say "undo"'),
        ("collision", ["Nell fails by 3", "Slab comes round with a spade and drags Otis out by the ear"], "Kept"),
        ("collision", ["Nell fails by 19", "Gloria dies in her place", "yes, RIP"], "DEAD"),
        (
            "anarchy",
            ["Joyce keeps watch. Gaunt comes in.", "Ruth will bluff him, her wits against his"],
            "Ruth with wits against Inspector Gaunt",
        ),
        ("anarchy", ["Ruth with wits against Gaunt", "what are the stakes?"], "No stakes are set"),
        (
            "anarchy",
            ["Ruth with wits against Gaunt", "Ruth wants to convince him it is overtime", "stakes?"],
            "overtime",
        ),
        ("collision", ["We open in the back of the pie shop"], "The scene: the back of the pie shop"),
        (
            "anarchy",
            ["Next scene, Omar's: the bridge"],
            "Omar frames it, heading for a conflict.\nThe scene: the bridge",
        ),
        ("anarchy", ["Ruth lends a hand"], "No conflict is open"),
        ("anarchy", ['Gaunt says, "Working late?"'], "Kept as story"),
        ("anarchy", ["Omar with body against 4 dice", "the soldiers want to impound the bus", "yes"], "impound"),
        ("collision", ["Nell tries the lock.", "what would a 5 look like here?"], "Real trouble (4-6)"),
        ("collision", ["Slab punches Otis", "no", "Otis takes the beating"], '"Otis fails against Slab"'),
    ],
)
def test_an_exchange_ends_as_a_player_would_expect(open_table, rules, lines, words):
    *_, reply = map(open_table(rules=rules).say, lines)
    assert words in reply.text


def test_naming_a_scene_that_has_only_just_begun_does_not_begin_another(table):
    play(table, "That's the end of that scene. |\nNext scene: the lock-up |")
    assert (table.view().memory.scenes_ended, table.view().memory.scene.place) == (1, "the lock-up")


def test_an_accident_is_kept_as_story_and_not_as_the_attempt(table):
    table.say("Nell tries the window.")
    reply = table.say("Nell sneezes loudly. Fail by 5")
    assert reply.text.startswith("Nell fails by 5, trying the window")


def test_fighting_back_is_against_whoever_the_story_put_there(table):
    play(table, "Ivor grabs Rita. | talk\nRita fights back and burns a piss | unclear\nyes | Rita.piss=0")


@pytest.mark.parametrize(
    ("rules", "line", "sentence"),
    [
        (
            "collision",
            "We pay Sheila's importance, namely seven, and rig a scene with her.",
            "take over Sheila Two Dinners",
        ),
        ("collision", "I am pleased to say that Otis manages the parallel parking perfectly well.", "Otis succeeds"),
        ("anarchy", "Ruth's having a colour one too", "Ruth frames a colour scene"),
    ],
)
def test_a_move_that_no_pattern_spells_is_found_by_the_impression_of_the_line(open_table, rules, line, sentence):
    table = open_table(rules=rules)
    table.say("fail by 12")
    assert table.read(line, table.seat, spoken=False).plainly.sentence == sentence


@pytest.mark.parametrize(
    "line",
    [
        "Rita succeeding is boring, it earns nothing.",
        "Nice flashback, that explains the ferret.",
        "Had Otis failed by 3 there, we would be rich",
        "worst case, Nell fails by thirteen and we deal with it",
        "Otis fails by fourteen, wait, no, I take it back",
        "Rita dies. Of embarrassment, I mean, not really, she's fine.",
    ],
)
def test_talk_about_a_move_is_not_the_move(table, line):
    assert table.say(line).step is None


def test_a_move_and_a_request_in_one_line_are_asked_for_one_at_a_time(table):
    play(table, "Nell fails by 3\nundo that, Rita fails by 10 | unclear; pile=3")


def test_a_deed_told_in_the_first_person_beside_a_move_is_kept(table):
    table.say("I climb the drainpipe in my wedding suit. The gutter groans. Otis fails by 3 reaching for the sill.")
    assert "drainpipe in my wedding suit" in " ".join(table.view().memory.scene.lines)


def test_every_piece_of_evidence_has_a_fitted_weight():
    assert set(prompts.data("trust")) == set(Evidence._fields)


@pytest.mark.parametrize("game", games.NAMES)
def test_every_hunch_is_for_a_mark_that_was_fitted(game):
    assert set(prompts.data(f"{game}/hunches")) <= set(prompts.data(f"{game}/impressions"))


@pytest.mark.parametrize("answer", ["yeah, sorry Derek", "yes, that one", "Yes of course", "yep, poor old Derek"])
def test_a_yes_may_have_company(table, answer):
    play(table, f"Nell fails by 19\ncan it be Derek who gets blown up instead | unclear\n{answer} | Nell.status=alive")


@pytest.mark.parametrize("answer", ["yes but Gloria", "ok Nell runs for the door", "yes, sorry, I meant no"])
def test_a_yes_that_goes_on_is_no_yes(table, answer):
    play(table, "Nell fails by 19\nDerek dies in her place | unclear")
    table.say(answer)
    assert table.view().state.cast["Damp Derek"].status == "alive"


def test_a_bare_number_is_asked_about_only_straight_after_an_attempt(table):
    play(table, "sod it, twelve | talk\nNell tries to pick the lock | talk\nsod it, twelve | unclear\nyes | pile=12")
    play(table, "Otis tries the window | talk\nThe kettle boils. | talk\n4 | talk")


def test_everyday_words_for_a_move_that_the_rules_would_refuse_are_story(table):
    play(table, "that's when Nell walks in on Derek | talk")


def test_a_loose_save_of_somebody_who_is_not_doomed_is_asked_about(table):
    assert table.say("Otis drags Nell out").text == 'Do you mean "Otis saves Nell"? Nell is not doomed.'
    play(table, "no | talk\nNell fails by 19\nOtis drags Nell out | Nell.status=alive")


@pytest.mark.parametrize(
    ("line", "attempt"),
    [
        ("Nell climbs the drainpipe. She fails by 3 and lands in the bins", "climbing the drainpipe"),
        ("Rita rolls her eyes and has a go at the lock, fails by 4", "having a go at the lock"),
    ],
)
def test_the_attempt_is_neither_the_lead_up_nor_what_came_of_it(table, line, attempt):
    assert table.say(line).command["doing"] == attempt


def test_both_sides_stakes_can_be_said_in_one_line(open_table):
    cell = open_table(rules="anarchy")
    cell.say("Ruth with wits against 4 order dice")
    cell.say("Ruth wants to get past and the patrol wants to search the bag")
    cell.say("yes both")
    assert [side.stakes for side in cell.view().state.sides.values()] == ["to get past", "to search the bag"]


def test_the_gm_frames_the_first_scene_and_says_where(open_table):
    cell = open_table(rules="anarchy")
    cell.say("I'll frame the first one. We're at the print shop at midnight")
    assert cell.say("yes").facts["framer"] == "GM"
    assert "print shop" in cell.view().memory.scene.place


def screenplay(table):
    return export(table.view(), Format.FOUNTAIN).decode()


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('Nell says "We only came about the bins" and hands him a pie. She succeeds.', "We only came about the bins"),
        ("Nell puts on the hat and fines the vicar. I'll take a five", "Nell puts on the hat and fines the vicar."),
        ("Otis rides the pony through the shop door. He succeeds", "Otis rides the pony through the shop door."),
        ('"Mind the step!" Otis fails by four, on the step', '"Mind the step!"'),
    ],
)
def test_the_story_beside_a_move_reaches_the_screenplay_once(table, line, told):
    assert table.say(line).step
    assert told in screenplay(table)
    assert "tries to" not in screenplay(table)


@pytest.mark.parametrize("then", ["yes", "no", "Nell fails by 3", "Derek dies in her place", "undo\nredo"])
def test_a_line_that_was_asked_about_is_never_lost(table, then):
    play(table, "Nell fails by 19\nThe chimney lands on the greenhouse. Gloria dies in her place | unclear")
    for line in then.splitlines():
        table.say(line)
    assert "The chimney lands on the greenhouse." in screenplay(table)


def test_a_yes_stores_the_line_that_it_confirms(table):
    play(table, "Nell fails by 19\nGloria dies in her place | unclear\nyes")
    assert table.say("undo").text.startswith('Taken back: "Gloria dies in her place"')


@pytest.mark.parametrize("correction", ["make that 9", "actually make that a nine"])
def test_a_correction_straight_after_a_question_is_of_the_move_on_offer(table, correction):
    play(table, "Rita fails by 5\nOtis fails by 8? | unclear")
    assert table.say(correction).text.startswith("Otis fails by 9")
    assert table.view().state.pile == 14


def test_banter_is_kept_out_of_the_recap(table):
    play(table, "Nell fails by 3\nThe dog wakes up. | talk\nlol poor Nell | talk")
    recap = table.say("recap").text
    assert "The dog wakes up." in recap
    assert "lol" not in recap
