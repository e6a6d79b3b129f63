from assistant.table.replies import Seat
from tests.scripts import narrations, play


def test_undo_stops_at_the_cast_and_redo_at_the_next_move(table):
    play(
        table,
        """
        undo | refused
        redo | refused
        Nell fails against Slab |
        take over Ivor | Nell.status=dead
        cast |
        undo that | Nell.status=doomed; pile=15; scene=1
        redo | Nell.status=dead
        scratch that |
        Otis succeeds |
        redo | refused
        undo | pile=15
        undo | pile=0
        """,
    )


def test_a_correction_replaces_the_failure_in_one_step(table):
    play(
        table,
        """
        make that 3 | refused
        Nell fails by 7 in a fight |
        make that 17 | pile=17; Nell.status=doomed
        that was Otis | pile=17; Nell.status=alive; Otis.status=doomed
        make that 21 | off_the_chart
        that was Slab | gm_never_fails
        another | pile=17
        undo | pile=17; Nell.status=doomed; Otis.status=alive
        undo | pile=7; Nell.status=alive
        redo | pile=17
        undo |
        undo | pile=0
        Nell fails against Derek |
        make that 9 | refused
        that was Rita | who=Rita; pile=3
        slow mo |
        that was Nell | refused
        """,
    )


def test_a_lethal_failure_of_nobodys_asks_whose_it_was(table):
    assert table.say("fail by 20").options == ("Nell", "Otis", "Rita")
    play(table, "Rita | Rita.status=doomed; pile=20")


def test_redo_does_not_narrate_twice(table):
    play(table, "fail by 2 |\nundo |\nredo |")
    assert len(narrations(table)) == 1


def test_a_dry_run_changes_nothing(open_table, game_file):
    table = open_table(dry_run=True)
    before = game_file.read_bytes()
    play(table, "fail by 7 | gain=7; pile=0")
    assert game_file.read_bytes() == before


def test_a_correction_keeps_what_a_player_wrote(table):
    play(table, "Nell fails by 8 |\ntell it: The ladder was glued on. |\nmake that 9 |")
    assert table.view().last_move.narrations["story"].text == "The ladder was glued on."


def test_a_stale_answer_does_not_touch_somebody_elses_move(table):
    table.say("fail by 20")
    table.say("Otis fails by 3", Seat())
    play(table, "Nell | unclear; Nell.status=alive")
    assert table.view().last_move.facts["who"] == "Otis"
