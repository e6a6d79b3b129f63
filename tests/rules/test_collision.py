"""The rules, through their sentences, with the ready-made cast.

Mains (piss/vinegar): Nell 3/7, Otis 6/4, Rita 1/9. Maureen (18, untouchable) employs Ivor (12), who employs Gloria (4).
Slab is 15, Biscuit 10, Sheila 7 and Derek 3.
"""

import pytest

from rules.collision import RULES, events
from tests.scripts import play

SCRIPTS = {
    "the chart": """
        fail by 0 | off_the_chart
        fail by 21 | off_the_chart
        fail by 3 | band=1-3; gain=3; who=null
        fail by 4 | band=4-6
        Nell fails by 12 in a fight | band=10-12; fight=true; Nell.status=alive
        Nell fails by 18 | band=16-18; Nell.status=alive
        Nell fails by 13 in a fight | Nell.status=doomed
        Otis fails by 19 | band=19-20; Otis.status=doomed; pile=69
        fail by 1 | who=Rita
        Rita succeeds | pile=70
        Slab fails by 2 | gm_never_fails
    """,
    "conflicts": """
        Nell takes on Derek | narrator=player; pile=0
        Nell takes on Sheila | narrator=both
        Nell takes on the Allotment Society | narrator=gm
        Nell takes on vinegar 6 | narrator=player
        Nell takes on vinegar 21 | bad_vinegar
        Nell takes on Otis | both_played
        Slab takes on Nell | gm_starts_it
        Slab takes on Derek | gm_never_fails
        Nell fails against Gloria | gain=4; fight=true
        Nell fails against the Allotment Society without a fight | gain=18; Nell.status=alive
        I take on Derek | unclear
        Otis | who=Otis; narrator=player
    """,
    "piss": """
        Otis takes on Slab with 2 piss | piss_falls_short
        Otis takes on Slab with 7 piss | not_enough_piss
        Otis takes on Slab with -1 piss | not_enough_piss
        Otis fails against Slab with 1 piss | piss_on_a_failure
        Nell takes on Ivor with a piss | narrator=both; Nell.piss=2; Nell.vinegar=7
        Otis takes on Slab with three piss | narrator=player; Otis.piss=3
        Rita saves Nell | not_enough_piss
        Otis saves Derek | nobody_saves_a_secondary
        Otis saves Nell | Otis.piss=1; Nell.piss=2
        Rita faces certain death | Rita.status=doomed
        I spend piss to survive | Rita.status=alive; Rita.piss=0
    """,
    "death": """
        GM spares Nell | not_doomed
        Slab faces certain death | only_mains_are_doomed
        Nell faces certain death | pile=0
        Nell faces certain death | already_doomed
        Nell succeeds | is_doomed
        Nell saves Otis | Nell.status=doomed; Nell.piss=1
        end scene | Nell.status=dead; scene=2
        Otis saves Nell | is_dead
        Maureen dies | Maureen.status=dead
        Otis takes on the Allotment Society | is_dead
        Maureen dies | is_dead
    """,
    "a stand-in, only at once and only outside a fight": """
        Nell fails by 19 |
        Otis dies instead | secondaries_only
        status |
        Derek dies instead | Nell.status=alive; Derek.status=dead
        Nell fails by 20 |
        Otis succeeds |
        Slab dies instead | no_blast
        Rita fails by 20 in a fight |
        Slab dies instead | no_blast
    """,
    "rigging": """
        take over Derek | pile_too_small
        fail by 18 |
        fail by 18 |
        take over Maureen | untouchable
        take over Gloria and Ivor | pile=24; scene=2; rigged=Ivor the Kettle, Gloria Handbrake
        Ivor takes on Gloria | both_played
        Ivor takes on Slab with 1 piss | mains_only
        Ivor fails against Slab | Ivor.status=dead; rigged=Gloria Handbrake; pile=39
        fail by 1 | who=Gloria Handbrake
        keep them | pile=36; scene=3
        Slab meets Nell | no_meeting
        Gloria meets Nell | rigged=; scene=3; pile=36
        take over Derek |
        Nell takes on Derek | rigged=; narrator=player
        keep them | nobody_rigged
    """,
    "the chain passes over the dead and the untouchable": """
        secondary Old Money, financier, vinegar 2 |
        Maureen works for Money |
        Money works for Gloria | boss_loop
        Ivor dies |
        fail by 2 |
        take over Money | rigged=Old Money, Gloria Handbrake; pile=0
    """,
    "freeze frames": """
        fail by 9 |
        voice over | needs_a_freeze_frame
        unfreeze | not_frozen
        freeze frame | pile=8; frozen=true
        GM voice over | pile=8
        GM montage | frozen=true
        voice over | pile=11
        voice over | needs_a_freeze_frame
        freeze frame |
        voice over | pile=13
        I succeed | frozen=false
        flip chronology | needs_a_freeze_frame
        GM freeze frame | frozen=false; pile=13
    """,
    "limited tricks": """
        GM slow mo | pile=0
        slow mo | pile=2
        GM outline | pile=0
        GM outline | gm_outline_used
        outline in slow motion | pile=7
        slow mo | trick_used_up
        outline | trick_used_up
        black and white scene | silent=true; pile=9
        montage | pile=8
        end scene | silent=false
        black and white | trick_used_up
    """,
    "flips": """
        Slab dies |
        Nell fails by 19 |
        freeze frame |
        flip chronology | time=flip; frozen=false; pile=16
        Nell fails by 20 | Nell.status=doomed; pile=36
        take over Slab | rigged=Slab; time=flip; scene=1
        fail by 1 | who=null
        Slab fails by 20 | rigged=Slab; Slab.status=dead
        GM flip chronology | rigged=
        wrap up | in_the_past
        end scene | rigged=Slab; time=flip
        back to the present | time=present; frozen=true; Nell.status=doomed; scene=1
        back to the present | in_the_present
    """,
    "flashbacks": """
        flashback | pile=2; time=flashback
        Nell fails by 20 | band=19-20; gain=0; Nell.status=alive
        Otis takes on Maureen | narrator=player
        Otis takes on Maureen with 3 piss | not_in_a_flashback
        Nell faces certain death | not_in_a_flashback
        GM flashback | not_in_a_flashback
        GM black and white scene | not_in_a_flashback
        take over Derek | not_in_a_flashback
        end scene | time=present; scene=1
    """,
    "the roll-call": """
        roll call Slab: ironing a balaclava |
        roll call Slab: twice | one_shot_each
        roll call Nell: losing a bet to a horse |
        Slab's roll call comes true | pile=3
        Slab's roll call comes true | shot_paid
        Otis's roll call comes true | no_shot
        roll call Otis: late | roll_call_over
        roll call bonus off |
        Nell's roll call comes true | pile=3
    """,
    "setup": """
        checklist | complete=true
        main Bev piss 5 vinegar 6 | bad_split
        main Bev piss -1 vinegar 11 | bad_split
        main NELL piss 5 vinegar 5 | name_taken
        main Bev piss 0 vinegar 10 | Bev.piss=0
        change Bev piss 4 | Bev.vinegar=6
        secondary Norman, forger, vinegar 0 | bad_vinegar
        secondary Norman, forger, vinegar 9, untouchable | second_antagonist
        secondary Norman, forger, vinegar 9, works for Nell | secondaries_only
        Slab runs the allotment society | name_taken
        link Slab to Slab: hates | self_link
        rename Ivor to Ivor the Teapot | Teapot.vinegar=12
        remove Derek |
        unlink Slab from Gloria |
        checklist | complete=false
        fail by 12 |
        change Bev piss 9 | split_is_fixed
        take over Teapot | rigged=Ivor the Teapot, Gloria Handbrake
    """,
    "the wrap-up": """
        Slab dies |
        wrap up | happy=true; over=true
        main Bev piss 5 vinegar 5 | game_over
        status |
        undo |
        Nell faces certain death |
        black and white scene |
        wrap up | happy=false; Nell.status=dead; silent=false; scene=1
    """,
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_script(table, name):
    play(table, SCRIPTS[name])


def test_the_past_has_a_floor(table):
    play(table, "GM flip chronology |\n" * 50 + "GM flip chronology | too_deep")


def test_short_piss_is_refused_with_what_a_draw_and_a_win_take(table):
    assert "A draw takes 2 and a win 2" in table.say("Otis takes on Ivor with 1 piss").text
    assert "A draw takes 3 and a win 3" in table.say("Nell takes on Maureen with 2 piss").text
    table.say("change Otis vinegar 5")
    assert "A draw takes 2 and a win 3" in table.say("Otis takes on Slab with 1 piss").text


def test_a_rename_reaches_the_roll_call_but_a_stored_one_replays_as_it_did(table):
    table.say("roll call Otis: Otis drops a tray")
    before = table.view().state
    table.say("rename Otis to Bernard")
    assert table.view().state.cast["Bernard"].shot == "Bernard drops a tray"
    assert RULES.replay(before, [events.Renamed("Otis", "Bernard")]).cast["Bernard"].shot == "Otis drops a tray"
