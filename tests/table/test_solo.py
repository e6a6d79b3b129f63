import re
from random import Random

import pytest

import prompts
from assistant.export import Format, export
from assistant.games.collision.story import kinds
from assistant.games.collision.story.solo import plot as plots
from assistant.games.collision.story.solo.take import FOLDER, places
from assistant.language import attempts
from assistant.story.lines import Blanks, Line
from assistant.story.tone import Tone
from assistant.terminal.prompt import Prompt
from benchmarks import solo
from tests.scripts import narrations, play

BARE = """rules = "collision"
downer = "The crew has lost a borrowed tuba in a canal."
main = [{name = "Nell", piss = 3, vinegar = 7}]
secondary = [{name = "Slab", stereotype = "hitman", vinegar = 15}]
"""
TO_THE_FINALE = "go on |\n" * 5


def plot(table):
    return plots.stored(table.view().now.and_earlier())


def finish(table, choose=lambda suggestions: suggestions[0]):
    """Gives the name of the ending."""
    for _ in range(60):
        suggestions = table.say("what can we do").facts["suggestions"]
        if not suggestions:
            return re.match(r"The end: ([^.]+)", narrations(table)[-1].hint)[1]
        assert table.say(choose(suggestions)).outcome == "ruled"
    pytest.fail("the film did not end")


def until(table, kind):
    while not (plot(table).beat and plot(table).beat.kind == kind):
        assert table.say(table.say("what can we do").facts["suggestions"][0]).outcome == "ruled"


@pytest.fixture
def rich(table):
    """With 54 in the pile, and the GM in the chair."""
    play(table, "Nell fails by 18 |\n" * 3 + "be the GM |")
    return table


@pytest.mark.parametrize(("seed", "cast"), [(1, None), (2, None), (3, None), (4, BARE.encode()), (5, BARE.encode())])
def test_suggestions_alone_lead_to_an_ending(game_file, seed, cast):
    film = solo.play(game_file, seed, cast)
    assert film.is_over
    assert film.ending
    assert not any("{" in text or "politely away" in text for text in film.passages)


def test_going_on_and_nothing_else_reaches_an_ending(table):
    play(table, "be the GM |\n" + "go on |\n" * 9)
    assert table.view().state.over


def test_success_alone_ends_badly(table):
    table.say("be the GM")
    assert finish(table) in ("run out of town", "a funeral")
    assert table.view().state.cast["Auntie Maureen"].status == "alive"


def test_an_ambush_that_outweighs_the_villain_wins_the_film(rich):
    for name in ("Slab", "Sergeant Biscuit"):
        rich.say(f"take over {name}")
        until(rich, "scheme")
        play(rich, f"{name} succeeds |")
    assert "25 of the 19" in rich.say("what can we do").text
    assert finish(rich, lambda suggestions: "go on" if "go on" in suggestions else suggestions[0]) == "clean away"
    assert {"Slab", "Sergeant Biscuit", "Auntie Maureen"} <= set(rich.view().state.named("dead"))


def test_an_ambush_that_falls_short_kills_only_the_ambusher(rich):
    rich.say("take over Slab")
    until(rich, "scheme")
    play(rich, "Slab succeeds |\n" + "go on |\n" * 6)
    assert plot(rich).beat.victims == ["Slab"]
    rich.say("go on")
    assert any(re.search(r"(shoots|care over) Slab", one.text) for one in narrations(rich))
    assert re.search(r"(shoots|care over) Slab.*SLAB is dead", screenplay(rich), re.DOTALL)


def test_a_wish_for_a_secondary_is_told_how_it_is_done(rich):
    assert "cannot be taken" in rich.say("I want Auntie Maureen to burn the place down").text
    assert 'say "take over Slab"' in rich.say("we need Slab to be somewhere else tonight").text


def test_the_players_own_scheme_takes_the_place_of_the_gms(rich):
    play(rich, "take over Slab |\nSlab plants the evidence on Sheila. | talk\nSlab succeeds |")
    assert plot(rich).patsy == "Sheila Two Dinners"
    play(rich, "rename Sheila to Sheila Three Dinners |")
    finish(rich, lambda suggestions: suggestions[-1] if "go on" in suggestions else suggestions[0])
    assert rich.view().state.named("dead") == ["Sheila Three Dinners"]


def test_beating_the_villain_in_person_is_no_way_to_win(table):
    play(table, "be the GM |\n" + TO_THE_FINALE + "Otis takes on Maureen with 3 piss |\ngo on | Maureen.status=dead")
    assert finish(table) == "nicked"


def test_the_gms_moves_and_the_plot_are_undone_and_redone(table):
    play(table, "be the GM |\nend scene |\nfail by 5 |")
    before = plot(table)
    play(table, "go on | scene=3")
    after = plot(table)
    assert table.view().state.twist.revealed
    play(table, "undo | scene=2")
    assert plot(table) == before
    assert not table.view().state.twist.text
    play(table, "redo | scene=3")
    assert plot(table) == after


def test_a_correction_changes_what_came_of_the_failure(table):
    play(table, "be the GM |\nfail by 5 |\nmake that 15 |")
    assert plot(table).was_loud
    play(table, "undo |")
    assert not plot(table).was_loud


def test_the_film_is_picked_up_after_a_restart(open_table):
    first = open_table()
    offered = play(first, "be the GM |\nfail by 5 |").facts["suggestions"]
    first.close()
    assert open_table().say("what can we do").facts["suggestions"] == offered


def test_a_failure_is_at_the_problem_that_was_set_and_belongs_to_whoever_faced_it(table):
    table.say("be the GM")
    beat = plot(table).beat
    assert table.say("ladder").facts["attempt"] == beat.doing
    assert beat.doing in play(table, f"fail by 5 | who={beat.who}").text


def test_asking_what_now_lets_nobody_die(table):
    before = play(table, "be the GM |\nNell fails by 20 |").state
    assert table.say("what now").state == before


def test_prose_becomes_the_attempt_and_gets_an_answer(table):
    table.say("be the GM")
    heard = len(narrations(table))
    reply = play(table, "Rita tries to climb the drainpipe. | talk")
    assert "Rita succeeds" in reply.facts["suggestions"]
    assert len(narrations(table)) == heard + 1
    assert "climbing the drainpipe" in play(table, "fail by 4 | who=Rita").text


def test_prose_moves_the_scene(table):
    play(table, "be the GM |\nWe head to the harbour to see Slab. | talk")
    assert table.view().memory.scene.place == "the harbour"
    assert "takes on Slab" in play(table, "I succeed |").facts["suggestions"][0]


@pytest.mark.parametrize(
    ("question", "again", "agrees"),
    [
        ("is anybody following us?", "are we being tailed?", True),
        ("is the back door locked?", "is the back door open?", False),
        ("does Slab have a gun?", "is Slab armed", True),
    ],
)
def test_an_answer_stays_true(table, question, again, agrees):
    table.say("be the GM")
    first = table.say(question).text
    play(table, "go on |")
    second = table.say(again).text
    assert {first[:2], second[:2]} <= {"Ye", "No"}
    assert (first[:2] == second[:2]) is agrees
    assert "settled" in second


def test_asking_about_a_secondary_gives_the_want_and_keeps_the_secret(table):
    table.say("be the GM")
    answer = table.say("tell me about Slab").text
    assert "get even with Damp Derek" in answer
    assert "faints" not in answer
    assert "can't tell" in table.say("does Slab faint at the sight of blood?").text
    assert "piss 3" in table.say("how much piss has Nell got?").text


def test_going_straight_for_the_thing_is_the_theft(table):
    play(table, "be the GM |\nI succeed |\nNell fails against Sheila without a fight |")
    play(table, f"We head to the harbour to see {plot(table).holder}. | talk\ngo on |")
    play(table, "Otis sneaks in and grabs the pigeon. | talk\nOtis succeeds |")
    assert plot(table).crew_has_it


def test_going_to_see_the_villain_brings_on_the_finale(table):
    play(table, "be the GM |\nlet's go and see Maureen | talk\ngo on |")
    assert plot(table).is_the_finale


@pytest.mark.parametrize(
    ("downer", "has_it"), [("They have stolen a tuba.", True), ("They have stolen a tuba, and lost it.", False)]
)
def test_the_downer_says_whether_the_crew_starts_with_the_thing(open_table, downer, has_it):
    table = open_table(cast=re.sub('downer = ".*"', f'downer = "{downer}"', BARE))
    table.say("be the GM")
    assert plot(table).crew_has_it is has_it


def test_failing_is_never_the_attempt(table):
    table.say("be the GM")
    doing = plot(table).beat.doing
    assert "how much" in table.say("she fails badly").text.lower()
    assert doing in play(table, "fail by 14 |").text


def test_a_suggestion_can_be_picked_by_its_place(table):
    third = table.say("be the GM").facts["suggestions"][2]
    assert table.say("the third one").text.startswith(third)


def test_what_the_story_holds_is_not_left_to_chance(table):
    table.say("be the GM")
    assert table.say("is anyone hurt?").text.startswith("No")
    assert table.say("is Ivor here?").text.startswith("Yes")
    found = table.say("I look around for a back door").text.splitlines()[-1]
    assert table.say("is there a back door?").text[:2] == found[:2]


def test_solo_needs_a_cast(open_table):
    play(open_table(cast=""), "be the GM | refused\ngo on | talk")


def test_a_game_without_a_thing_takes_one_from_its_downer(open_table):
    assert plots.thing(open_table(cast=BARE).view().state) == "the borrowed tuba"


def test_what_now_draws_on_the_prep_and_the_threads_and_changes_nothing(table):
    table.say("thread: Derek still has the van keys")
    ideas = {table.say("what now").text for _ in range(25)}
    assert len(ideas) == 25
    assert any("van keys" in idea for idea in ideas)
    assert ideas & set(table.view().own_state.complications)
    assert table.view().last_move is None


@pytest.mark.parametrize("rules", ["collision", "anarchy"])
def test_a_table_with_a_person_as_gm_gets_suggestions_too(open_table, rules):
    table, rng = open_table(rules=rules), Random(1)
    for _ in range(8):
        assert table.say(rng.choice(table.say("what can we do").facts["suggestions"])).outcome == "ruled"


def every_problem():
    yield from (line for place in places().values() for line in place.problems)
    for section in prompts.data(f"{FOLDER}/problems").values():
        yield from (line for lines in section.values() for line in lines)


def test_every_problem_reaches_a_ladder_of_its_own_kind():
    names = ("Nell", "Slab", "Maureen")
    values = {"who": "Nell", "foe": "Slab", "boss": "Maureen", "thing": "the vase", "proof": "the tape"}
    missed = []
    for source in every_problem():
        what = "the wallet" if re.search(r"(stealing|selling|stashing|rid of) \{what\}$", source) else "the porter"
        doing = Line(source).leaves(Blanks(values | {"what": what}), Tone("pub", "mild", ()))
        attempt = attempts.read(doing, "Nell", names)
        missed += [] if attempt and kinds.fits(attempt) else [doing]
    assert not missed, ", ".join(missed)


def test_somebody_who_was_framed_can_still_lie_in_wait(rich):
    play(rich, "take over Sergeant Biscuit |\nBiscuit plants the evidence on Slab. | talk\nBiscuit succeeds |")
    rich.say("take over Slab")
    until(rich, "scheme")
    play(rich, "Slab succeeds |")
    assert plot(rich).patsy == "Slab"
    assert "Lying in wait: Slab, worth 15" in rich.say("who is lying in wait?").text
    while not (plot(rich).beat and plot(rich).beat.victims):
        rich.say("go on")
    assert plot(rich).beat.kind == "ambush"
    assert finish(rich) in ("all square", "on the payroll")


@pytest.mark.parametrize("line", ["3", "the sixth one", "the fourth one", "Slab", "Sergeant Biscuit", "asdf"])
def test_a_fragment_is_not_kept(table, line):
    play(table, "be the GM |")
    while table.say("what can we do").facts["suggestions"][3:]:
        table.say("I succeed")
    before, reply = screenplay(table), table.say(line)
    assert reply.facts["suggestions"][0] in reply.text
    assert screenplay(table) == before


def test_the_gms_advice_stays_out_of_the_film(table):
    table.say("be the GM")
    assert all("a yes or a no" in table.say(f"why is the {one} so late?").text for one in ("bus", "post"))
    assert not re.search("yes or (a )?no|a yes", screenplay(table))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what are we trying to do?", "with Auntie Maureen off your backs"),
        ("who is lying in wait?", "Nobody is lying in wait"),
        ("is anybody lying in wait?", "Nobody is lying in wait"),
        ("who has been framed?", "Nobody has been framed"),
    ],
)
def test_a_question_about_the_plan_is_answered(table, question, answer):
    table.say("be the GM")
    assert answer in table.say(question).text


def test_a_weapon_is_not_taken_for_a_deed(table):
    play(table, "be the GM |\nNell takes on Slab with her handbag |")
    assert "Nell takes on Slab with her handbag." in screenplay(table)
    assert "dealing with her handbag" not in screenplay(table)


def test_reopening_shows_the_open_problem(table, open_table, capsys):
    play(table, "be the GM |")
    doing = plot(table).beat.doing
    Prompt(open_table())._greet("")
    assert doing in " ".join(capsys.readouterr().out.split())


def screenplay(table):
    table.finish()
    return export(table.view(), Format.FOUNTAIN).decode()


def test_the_twist_is_followed_up_and_proof_of_it_weakens_the_villain(rich):
    play(rich, "take over Slab |\nSlab succeeds |")
    assert "15 of the 19" in rich.say("what can we do").text
    while not rich.view().state.twist.revealed:
        rich.say("go on")
    assert plot(rich).beat.kind == "proof"
    heat = plot(rich).heat
    play(rich, "I succeed |")
    assert "15 of the 15" in rich.say("what can we do").text
    assert plot(rich).heat == heat
    finish(rich, lambda suggestions: "go on" if "go on" in suggestions else suggestions[0])
    assert "Auntie Maureen" in rich.view().state.named("dead")
    assert plot(rich).proof in " ".join(one.text for one in narrations(rich)[-4:])


def cast_with(downer):
    more = '{name = "Mo", stereotype = "boss", vinegar = 18}, {name = "Al", stereotype = "fence", vinegar = 3}, '
    return re.sub('downer = ".*"', f'downer = "{downer}"', BARE).replace("secondary = [", f"secondary = [{more}")


def test_the_film_keeps_to_the_people_and_places_in_the_downer(open_table):
    downer = "Nell has sold a tuba to a hitman, and needs it for the christening."
    table = open_table(cast=cast_with(downer))
    table.say("be the GM")
    assert "Slab has the tuba" in table.say("who has the tuba?").text
    play(table, TO_THE_FINALE)
    assert plot(table).scene.place == "the christening"


def test_the_scenes_of_a_film_are_of_several_kinds(table):
    table.say("be the GM")
    finish(table)
    assert len(set(plot(table).kinds)) >= 5


def test_a_word_of_a_gimmick_name_does_not_make_a_scene_about_them(open_table):
    more = '{name = "Mo", stereotype = "boss", vinegar = 18}, {name = "Car Park Al", stereotype = "fence", vinegar = 3}'
    table = open_table(cast='opening = "A car, with Slab in it."\n' + BARE.replace("15}]", f"15}}, {more}]"))
    table.say("be the GM")
    assert plot(table).scene.foe == "Slab"


def test_going_on_from_an_open_problem_says_so(table):
    table.say("be the GM")
    assert "left undone" in table.say("go on").text


@pytest.mark.parametrize(
    "question",
    ["What letter?", "why is Slab so cross?", "why are we at a pub?", "Hang on. What letter?", "(ooc: what letter?)"],
)
def test_a_question_is_answered_and_stays_out_of_the_screenplay(table, question):
    table.say("be the GM")
    before = screenplay(table)
    assert table.say(question).facts["answered"] and screenplay(table) == before


def test_why_we_are_here_is_answered(table):
    play(table, "be the GM |\ngo on |")
    assert plot(table).scene.foe in table.say("why are we at this place?").text


def test_a_journey_may_name_its_vehicle(table):
    table.say("be the GM")
    table.say("Nell and Otis drive the milk float to the gasworks.")
    assert plot(table).scene.place == "the gasworks"


def test_a_getaway_that_is_skipped_leaves_the_thing_behind(rich):
    for name in ("Slab", "Sergeant Biscuit"):
        rich.say(f"take over {name}")
        until(rich, "scheme")
        play(rich, f"{name} succeeds |")
        rich.say("go on")
    until(rich, "last_word")
    rich.say("go on")
    until(rich, "grab")
    rich.say("go on")
    assert "alive and skint" in narrations(rich)[-1].hint


def test_whoever_has_gone_to_start_the_car_is_in_no_shoot_out(open_table):
    guard = '{name = "Joist", stereotype = "bouncer", vinegar = 2}'
    others = f'untouchable = true}}, {guard}, {{name = "Felix", stereotype = "hitman", vinegar = 18}}]'
    table = open_table(cast=BARE.replace("vinegar = 15}]", f"vinegar = 5, {others}"))
    play(table, "Joist works for Slab |\n" + "Nell fails by 18 |\n" * 2 + "be the GM |\ntake over Felix |")
    until(table, "scheme")
    play(table, "Felix succeeds |")
    while not (plot(table).beat and plot(table).beat.kind == "last_word"):
        assert table.say("go on").outcome == "ruled"
    table.say("Nell takes on Joist without a fight")
    assert plot(table).has_a_way_out and plot(table).beat.victims == ["Felix", "Slab"]


def test_the_finale_is_where_the_prep_sheet_ends(open_table):
    table = open_table(cast=BARE.replace("The crew has", "They run a bakery, and have"))
    play(table, "be the GM |\n" + TO_THE_FINALE)
    assert plot(table).scene.kind == "finale" and plot(table).scene.place == "the bakery"


def test_a_thing_that_was_destroyed_is_not_sought_whole(open_table):
    table = open_table(cast=BARE.replace("lost a borrowed tuba in a canal", "melted a borrowed tuba"))
    table.say("be the GM")
    assert "the stand-in tuba" in table.say("where is the tuba?").text


def test_the_epilogue_has_a_word_for_every_living_main(table):
    play(table, "be the GM |\n" + "go on |\n" * 9)
    fates = " ".join(one.text for one in narrations(table)[-3:])
    assert all(main.name in fates for main in table.view().state.mains if main.status == "alive")


@pytest.fixture
def with_the_tuba(open_table):
    table = open_table(cast=re.sub('downer = ".*"', 'downer = "They have stolen a tuba."', BARE))
    table.say("be the GM")
    return table


@pytest.mark.parametrize("line", ["We drive to the arcade and give it back to Slab", "Nell hands Slab the tuba"])
def test_giving_the_thing_back_brings_on_the_finale_and_says_so(with_the_tuba, line):
    assert "only in person" in with_the_tuba.say(line).text
    play(with_the_tuba, "go on |")
    assert plot(with_the_tuba).is_the_finale


@pytest.mark.parametrize("line", ["Nell gives Slab the finger", "We will never give it back to Slab"])
def test_other_giving_is_no_surrender(with_the_tuba, line):
    assert "only in person" not in with_the_tuba.say(line).text


def test_a_thing_that_the_crew_lacks_cannot_be_given_back(table):
    play(table, "be the GM |")
    assert "not the crew's to give" in table.say("We give it back to Maureen").text


def test_piss_can_shift_the_blame_in_the_finale(table):
    play(table, "be the GM |\n" + TO_THE_FINALE)
    foe, offered = plot(table).beat.foe, table.say("what can we do").facts["suggestions"]
    table.say(next(one for one in offered if "piss" in one))
    assert plot(table).patsy == foe and finish(table) in ("all square", "on the payroll")


def test_a_bare_success_wins_nobody_round(table):
    play(table, "be the GM |\n" + TO_THE_FINALE)
    assert "still to be faced" in table.say("I succeed").text and not plot(table).patsy


def test_the_pile_can_tip_an_ambush_in_the_finale(rich):
    play(rich, "take over Slab |\nSlab succeeds |\n" + TO_THE_FINALE)
    place, offered = plot(rich).scene.place, rich.say("what can we do").facts["suggestions"]
    rich.say(next(one for one in offered if one.startswith("take over")))
    play(rich, "I succeed |\ngo on |")
    assert plot(rich).scene.place == place and "Auntie Maureen" in plot(rich).beat.victims


def test_a_failure_in_the_finale_leaves_the_pile_to_be_spent(table):
    play(table, "be the GM |\n" + TO_THE_FINALE)
    beat = plot(table).beat
    offered = table.say(f"{beat.who} fails against {beat.foe} without a fight").facts["suggestions"]
    assert offered[0].startswith("take over") and not any("takes on" in one for one in offered)


def test_the_twist_is_told_in_the_scene_that_it_brings(table):
    table.say("be the GM")
    while not table.view().state.twist.revealed:
        table.say("go on")
    assert table.view().state.twist.text in screenplay(table).rpartition("CUT TO:")[2]


def test_the_film_has_the_harm_the_contents_and_the_occasion(open_table):
    downer = "They have dented a tuba. It has a duke's ashes inside, and the scattering is on Sunday."
    table = open_table(cast=cast_with(downer))
    table.say("be the GM")
    finish(table)
    epilogue = next(one.text for one in narrations(table) if one.part == "epilogue")
    assert plot(table).is_mended and all(one in epilogue for one in ("the ashes", "dented", "scattering"))


def test_a_reply_that_is_all_speech_has_a_dialogue_cue(table):
    table.say("be the GM")
    table.say(f'Nell: "Please help us, {plot(table).scene.foe}."')
    table.say(f'Nell: "Please, {plot(table).scene.foe}, I beg you."')
    assert f"@{plot(table).scene.foe.upper()}" in screenplay(table)


def test_telling_somebody_a_tale_has_a_ladder_about_talking():
    attempt = attempts.read("telling Slab the tuba is away being polished", "Nell", ("Nell", "Slab"))
    assert [one.name for one in kinds.fits(attempt)] == ["persuade"]
