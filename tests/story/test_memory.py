"""Prose, places, threads and ladders, as a table uses them."""

import pytest

from assistant.export import Format, export
from assistant.games.collision.story import failures
from assistant.storage.records import Thread
from assistant.story import threads
from assistant.story.memory import OpenThread
from assistant.table.seats import Seat
from tests.scripts import narrations, play


def screenplay(table):
    return export(table.view(), Format.FOUNTAIN).decode()


def test_typed_prose_is_kept_and_overheard_talk_is_not(table):
    assert table.say("The shop is dark.").facts == {"kept": True}
    assert table.say("pass the crisps", spoken=True).facts == table.say("okay").facts == {}
    assert ".SCENE 1\n\n!The shop is dark.\n\n> TO BE" in screenplay(table)


def test_a_bare_move_is_about_what_was_last_being_tried(table):
    play(table, "Nell picks the lock while Otis distracts the porter. | talk\nNell fails by 2 |\nfail by 3 | who=Otis")
    assert ["lock" in one.text or "porter" in one.text for one in narrations(table)] == [True, True]
    assert "A failure by 1." in play(table, "fail by 1 | who=null").text


def test_the_story_never_picks_who_is_doomed(table):
    assert "Whose was it" in play(table, "Nell picks the lock. | talk\nfail by 20 | who=null").text


def test_undo_and_redo_carry_the_prose_and_a_new_move_leaves_it_among_the_cuttings(table, open_table):
    play(table, "fail by 1 |\ntell it: My own telling. |\nA dog barks. | talk\nundo |")
    assert "dog barks" not in screenplay(table)
    play(table, "redo |")
    assert "dog barks" in screenplay(table)
    play(table, "undo |\nI succeed |")
    assert open_table().say("cuttings").facts["cuttings"] == ["A dog barks.", "My own telling."]
    play(table, "restore 2 |")
    assert "My own telling." in screenplay(table)


@pytest.mark.parametrize("replacing", ["another |", "tell it: Other words. |", "pitch two |\nkeep 1 |"])
def test_own_words_that_are_replaced_can_be_put_back(table, replacing):
    play(table, f"fail by 1 |\ntell it: Mine. |\n{replacing}\nput that back |")
    assert table.view().last_move.narrations["story"].text == "Mine."


def test_a_telling_after_the_scene_has_ended_replaces_nothing(table):
    play(table, "fail by 1 |\ntell it: First. |\nend scene |\ntell it: Second. |")
    assert "!First.\n\n> CUT TO:\n\n.SCENE 2\n\n!Second." in screenplay(table)


def test_prose_survives_a_correction_and_its_undoing(table):
    play(table, "Nell fails by 1 |\nRain falls. | talk\nmake that 2 |\nIt stops. | talk\nundo |")
    assert "!Rain falls.\n\n!It stops." in screenplay(table)


def test_a_player_strikes_only_their_own_prose(table):
    table.say("Mine.", nell := Seat(gm=False, character="Nell"))
    table.say("The GM's.")
    assert [table.say("strike that", nell).outcome for _ in range(2)] == ["ruled", "refused"]
    assert "Mine" not in screenplay(table) and "The GM's." in screenplay(table)


def test_a_cut_is_one_step_with_its_place(table):
    play(table, "scene: the shop, 3am |\ncut to the allotments | scene=2\ncut to the chase | talk")
    assert ".SCENE 1 - THE SHOP - 3AM\n\n> CUT TO:\n\n.SCENE 2 - THE ALLOTMENTS" in screenplay(table)
    play(table, "flashback |\nscene: the war |\nend scene |")
    assert table.view().memory.scene.place == "the allotments"
    play(table, "undo |\nundo |\nundo | scene=1")
    assert table.view().memory.scene.heading == "the shop, 3am"


def test_threads_are_left_listed_closed_and_brought_back(table):
    play(
        table,
        "thread: the van keys |\nthread: the alibi |\nclose thread 1 | threads=the alibi\nclose thread 2 | refused",
    )
    play(table, "Nell fails by 5 climbing the wall |\nOtis fails by 6 bribing the porter |\nend scene |\n" * 15)
    recalled = [told for moment in table.view().moments() for told in moment.narrations.values() if told.recalls]
    assert len(recalled) >= 5


def test_who_is_in_hospital_stays_there_until_the_story_says_otherwise(table):
    play(table, "Nell fails by 11 in a fight |\nend scene |\nOtis and Nell are here. | talk")
    assert table.view().memory.holding("Nell")
    play(table, "Nell is discharged at dawn. | talk")
    assert not table.view().memory.holding("Nell")


def test_an_edit_keeps_a_story_s_thread_and_a_new_story_does_not(table):
    play(table, "Nell fails by 11 in a fight |")
    play(table, f"tell it: {table.view().now.narrations['story'].text} Nobody sends grapes. |")
    assert table.view().memory.holding("Nell")
    play(table, "tell it: She trips over a bollard. |")
    assert not table.view().memory.holding("Nell")


def test_an_attempt_follows_a_rename_that_was_made_in_a_flashback(table):
    play(table, "Nell picks the lock. | talk\nflashback |\nrename Nell to Eleanor |\nend scene |")
    scene = table.view().memory.scene
    assert (scene.cast, scene.intent_of("Eleanor").doing) == (("Eleanor",), "picking the lock")


def test_threads_follow_a_rename_and_end_with_a_death(table):
    play(table, "Nell fails by 11 in a fight |\nrename Nell to Eleanor |")
    assert "Eleanor is in the hands of the hospital." in table.say("threads").facts["threads"]
    play(table, "Eleanor dies |\nthreads | threads=")


@pytest.mark.parametrize("degree", [2, 12, 20])
@pytest.mark.parametrize(
    ("asked", "failed"),
    [
        ("ladder: Nell picking the lock", "fail by {}"),
        ("ladder: picking the lock", "Nell fails by {} trying to pick the lock"),
        ("Nell picks the lock.\nwhat would a twelve look like", "Nell fails by 1\nmake that {}"),
        ("ladder for Nell in a fight", "Nell fails by {} in a fight"),
    ],
)
def test_the_rung_that_was_shown_is_the_one_that_is_told(table, open_table, asked, failed, degree):
    rungs = [table.say(line) for line in asked.splitlines()][-1].facts["rungs"]
    table = open_table()
    band = [table.say(line) for line in failed.format(degree).splitlines()][-1].facts["band"]
    assert len(set(rungs.values())) == 7
    assert narrations(table)[-1].text.replace("Muggins", "Nell") == rungs[band].replace("Muggins", "Nell")


def test_a_ladder_stays_the_same_until_another_is_asked_for_and_binds_no_other_attempt(table):
    first, again, fresh = (
        table.say(said).facts["rungs"] for said in ("ladder: Nell singing", "ladder", "another ladder")
    )
    assert first == again != fresh
    table.say("Nell fails by 2 dancing")
    assert narrations(table)[-1].text != fresh["1-3"]


def test_a_narration_can_be_steered(table):
    play(table, "Nell fails by 5 picking the lock |\nanother, with Slab in it |\nshorter |\nmake it funnier |")
    _, with_slab, shorter, _ = (one.text for one in narrations(table))
    assert "Slab" in with_slab and len(shorter) < 0.8 * len(with_slab)
    play(table, "Slab dies |\nNell fails by 1 |\nanother with Slab in it | refused")


def test_the_recap_tells_the_film_in_order(table):
    play(table, "scene: the shop |\nThe pie is gone. | talk\nNell fails by 5 picking the lock |")
    play(
        table,
        "cut to the docks |\nSlab dies |",
    )
    recap = table.say("recap").text
    places = [
        recap.index(part) for part in ("pigeon", "the shop", "pie is gone", "pick the lock", "the docks", "Slab died")
    ]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("stakes", "woven"),
    [("to get the ledger out", " the ledger out"), ("The ledger", " the ledger"), ("Keep Omar safe", " Omar safe")],
)
def test_anarchy_weaves_the_stakes_in(open_table, stakes, woven):
    table = open_table(rules="anarchy")
    assert "at stake" in table.say("Ruth with wits against Gaunt").text
    play(table, f"Ruth wants: {stakes} |\nroll |")
    assert woven in narrations(table)[-1].text and ":" + woven not in narrations(table)[-1].text


def test_anarchy_offers_an_opening_that_the_table_may_overrule(open_table):
    table = open_table(rules="anarchy")
    play(table, "next scene |")
    opening = narrations(table)[-1].text
    assert table.view().memory.scene.place in opening.lower() and opening in screenplay(table)
    play(table, "scene: the roof |")
    assert opening not in screenplay(table) and "THE ROOF" in screenplay(table)


def test_the_roll_that_takes_somebody_tells_of_that(open_table):
    table = open_table(rules="anarchy")
    while "Ruth" not in table.view().state.farewells:
        table.say("Ruth with wits against 30 order dice")
        table.say("roll")
        told = table.game.story.brief(table.view().story())
        while table.view().state.owed and "Ruth" not in table.view().state.farewells:
            table.say("1" if table.view().state.members["Ruth"].flips_owed else "Ruth shifts attribute")
    assert told.demands.is_taken and "Ruth" in told.choices[0].blanks.values["taken"]


@pytest.mark.parametrize(
    ("thread", "comes_back"),
    [
        (Thread(kind="lost", what="the wallet", whose="Nell"), False),
        (Thread(kind="lost", what="the hat", whose="Nell"), True),
        (Thread(kind="witness", what="the cleaner", whose="Slab"), False),
        (Thread(kind="witness", what="the cleaner", whose="Otis"), True),
    ],
)
def test_a_failure_recalls_neither_its_own_object_nor_a_secondarys_past(table, monkeypatch, thread, comes_back):
    monkeypatch.setattr(threads, "to_bring_back", lambda *_: OpenThread("1", thread, step=0, scene=0))
    failure = failures.Failure("Nell", 4, fight=False, against=None, doing="grabbing the wallet")
    assert bool(failures.brief(failure, table.view().story()).callback) == comes_back
