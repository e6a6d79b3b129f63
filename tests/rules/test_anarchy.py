"""The rules, through their sentences, with the ready-made cell.

Body, intellect and wits: Ruth 2 4 4, Omar 5 2 3, Joyce 3 3 4; Gaunt 3 4 4, all Order; Pike 2 4 3, all Anarchy.
Trust: Ruth has 2 in Omar and 1 in Joyce; Omar 2 in each; Joyce 0 in Ruth and 2 in Omar.
"""

from dataclasses import replace

import pytest

from rules.anarchy import RULES, moves
from rules.anarchy.dice import Pool
from rules.anarchy.state import Attribute
from tests.scripts import play

SCRIPTS = {
    "sides": """
        Gaunt with wits against Pike | bad_sides
        Ruth with wits against Ruth | bad_sides
        Ruth with wits against 2 dice against 3 dice | bad_sides
        Ruth with wits against 0 order dice | bad_sides
        Ruth with wits against 101 order dice | too_many_dice
        roll | no_conflict
        odds | no_conflict
        Ruth against Gaunt | unclear
        wits | sides.Ruth=4/0; sides.Gaunt=0/4
        next scene | conflict_is_open
        undo | sides=
        Pike against Omar with body against one anarchy and two order dice | sides.Pike=2/0; sides.opposition=1/2
    """,
    "building": """
        Ruth with wits against Gaunt |
        Ruth uses false papers | sides.Ruth=5/0
        Ruth uses Liar | one_anarchy_trait
        Ruth uses Boxing | not_on_the_sheet
        Ruth uses Shorthand | sides.Ruth=5/1
        Ruth uses Father | sides.Ruth=5/3
        Ruth uses Father | once_each
        Ruth protects her secret | sides.Ruth=8/3
        Omar helps Gaunt | members_only
        Omar helps Ruth with 2 order dice | wrong_help
        Omar helps Ruth | sides.Ruth=10/3
        Omar helps Ruth | already_involved
        Omar uses Boxing | not_a_side
        Omar bows out | not_a_side
        Joyce fills order trait Driving | conflict_is_open
    """,
    "real dice, and ties": """
        Ruth with wits against Gaunt |
        Ruth rolls 6 5 4 | faces_do_not_match
        Ruth rolls 6 5 4 0 | bad_face
        Ruth rolls six five two one |
        Ruth rolls 6 6 6 6 | has_rolled
        Ruth crosses the line | pools_are_locked
        Gaunt rolls order 1 2 5 6 | reroll=true; owed=
        Ruth uses Shorthand | pools_are_locked
        Ruth rolls 6 5 3 1 |
        Gaunt rolls order 6 5 2 2 | winner=Ruth; flavour=order; Ruth.wits=3/1
        shift | owed=
        Ruth with body against 2 order dice |
        Ruth uses Patience |
        Ruth rolls 4 2 order 1 |
        opposition rolls order 4 2 | winner=Ruth
        1 | unclear
        who wants pizza | talk
        Ruth wants a drink | talk
        new trait | unclear
        Steady Hands | Ruth.traits.Steady=anarchy
        Omar with intellect against 3 order dice |
        Omar uses Uniform |
        Omar rolls 4 2 order 1 |
        opposition rolls order 4 2 1 | winner=opposition
    """,
    "help": """
        Joyce with body against Gaunt |
        Ruth helps Joyce | no_trust
        undo |
        Ruth with body against Gaunt |
        Joyce helps Ruth | sides.Ruth=3/0
        Omar helps Ruth | sides.Ruth=5/0
        Ruth rolls 6 6 1 1 1 |
        Gaunt rolls order 1 1 1 | owed=Ruth; Ruth.connections.Joyce=2; Ruth.connections.Omar=2; Joyce.connections.Ruth=1
        Ruth deepens Father | cannot_deepen
        Ruth gains relationship Shorthand | on_the_sheet
        Ruth deepens Lydia | Ruth.relationships.Lydia=3/0
        Ruth trusts Omar 1 | sheet_is_fixed
        Joyce trusts Omar 1 | sheet_is_fixed
        Ruth with body against Gaunt |
        Omar helps Ruth |
        Ruth rolls 1 1 1 1 |
        Gaunt rolls order 6 1 1 | owed=Ruth, Omar; Ruth.connections.Omar=1; Omar.body=4/1; Ruth.body=1/1
        new session | choice_is_owed
        Ruth shifts attribute |
        Omar converts Boxing | cannot_convert
        Omar deepens Nadia | Omar.relationships.Nadia=0/4
        Ruth with body against Gaunt | sides.Ruth=0/1
        Omar helps Ruth | sides.Ruth=0/2
        undo |
        Omar helps Ruth with 1 anarchy die | sides.Ruth=1/1
    """,
    "conversions last for one use": """
        Omar with intellect against 1 order die |
        Omar uses Engines |
        Omar rolls 6 6 order 1 |
        opposition rolls order 1 |
        Omar converts Engines | cannot_convert
        convert uniform |
        Omar with intellect against 1 order die |
        Omar uses Boxing |
        Omar uses Uniform | sides.Omar=4/0
        Omar rolls 6 6 1 1 |
        opposition rolls order 1 |
        Omar gains trait Calm |
        Omar with intellect against 1 order die |
        Omar uses Uniform | sides.Omar=2/1
    """,
    "the Limit": """
        Omar with body against Ruth against Gaunt |
        Omar protects his secret | sides.Omar=5/3
        Ruth bows out | sides=Omar, Inspector Gaunt
        Ruth flips body | last_order_die
        Omar crosses the line | Omar.crossings=0
        Omar bows out | has_crossed
        Omar rolls 1 1 1 1 1 1 1 1 |
        Gaunt rolls order 6 1 1 | Omar.crossings=1; Omar.body=4/1
        Omar shifts attribute |
        Omar with body against Gaunt | sides.Omar=1/1
        Omar bows out | sides=
        Omar with wits against Gaunt | sides.Omar=1/0
        Ruth flips body | no_flip
    """,
    "scenes": """
        next scene | framer=GM
        Joyce frames a scene | framer=Joyce
        Ruth frames a colour scene | colour=true
        Omar with body against Gaunt | in_a_colour_scene
        next scene | framer=Omar; colour=false
        Ruth frames a color scene | colour_scene_used
        GM frames a colour scene |
        new session |
        Omar with body against Gaunt |
        undo |
        next scene | framer=GM
        Ruth frames a colour scene |
    """,
    "setup": """
        checklist | complete=true
        member Ivy body 6 intellect 2 wits 2 | bad_split
        member gm body 3 intellect 3 wits 4 | name_taken
        member Ivy body 1 intellect 5 wits 4 | Ivy.body=1/0; Ivy.connections.Ruth=0
        checklist | complete=false
        Ruth trusts Ivy 2 | trust_over_the_cap
        Ivy trusts Joyce 3 |
        Ivy trusts Ruth 2 |
        Ivy trusts Omar 1 | trust_overspent
        remove Omar | trust_overspent
        change Joyce body 5 intellect 1 wits 4 | trust_over_the_cap
        Ivy fills anarchy relationship Stan |
        Ivy fills anarchy relationship stan | Ivy.relationships.Stan=2/0
        Ivy fills anarchy relationship Mo | no_blank
        Ivy erases Stan | Ivy.relationships=
        rename Joyce to Joy | Ivy.connections.Joy=3
        remove Ivy | Ruth.connections=Omar, Joy
        other Major Frost body 3 intellect 11 wits 1 | bad_npc_attribute
        other Major Frost body 3 intellect 4 wits 1/3 |
        Ruth with wits against Frost | sides.Frost=1/3
    """,
}


@pytest.fixture
def table(open_table):
    return open_table(rules="anarchy")


@pytest.mark.parametrize("name", SCRIPTS)
def test_script(table, name):
    play(table, SCRIPTS[name])


def worn_down(state, **anarchy_left):
    """With only so many Anarchy dice in each member's body, intellect and wits."""
    members = {
        name: replace(
            one,
            attributes={
                attribute: Pool(left, pool.size - left)
                for (attribute, pool), left in zip(one.attributes.items(), anarchy_left[name], strict=True)
            },
        )
        for name, one in state.members.items()
    }
    return replace(state, members=members)


def ruth_loses(state):
    state = RULES.play(state, moves.Conflict((moves.Entrant("Ruth", Attribute.BODY), moves.Entrant(Pool(order=1)))))
    return RULES.play(state, moves.Roll((1, 1, 6)))


def test_a_fall_runs_through_the_cell(table):
    state = ruth_loses(worn_down(table.view().state, Ruth=(0, 1, 0), Omar=(1, 1, 1), Joyce=(0, 0, 1)))
    assert (state.farewells, state.owed, state.members["Omar"].flips_owed) == (("Ruth", "Joyce"), ["Omar"], 2)
    state = RULES.play(RULES.play(state, moves.Flip("Omar", Attribute.BODY)), moves.Flip("Omar", Attribute.WITS))
    framers = [(state := RULES.play(state, moves.NextScene())).scene.framer for _ in range(5)]
    assert framers == ["Ruth", "Joyce", "GM", "Omar", "GM"]


def test_with_everyone_out_only_the_farewells_are_left(table):
    state = ruth_loses(worn_down(table.view().state, Ruth=(1, 0, 0), Omar=(1, 0, 1), Joyce=(0, 0, 1)))
    assert (state.over, state.farewells) == (True, ("Ruth", "Joyce", "Omar"))
    assert not RULES.allows(state, moves.NewSession())
    assert RULES.allows(state, moves.NextScene())


def test_faces_are_stored_so_redo_and_reopening_never_roll_again(table, open_table):
    rolled = play(table, "Ruth with wits against 30 order dice |\nroll |")
    assert rolled.text in play(table, "undo |\nredo |").text
    assert open_table().view().state == table.view().state


def test_the_same_seed_rolls_the_same_dice_whoever_narrates(collision, tmp_path):
    def evening(name, narrator):
        collision("new", tmp_path / name, "--rules", "anarchy", "--ready-made", "--seed", 7)
        script = "Ruth with wits against 20 order dice\nroll\nshift\n" * 2
        done = collision("play", "--game", tmp_path / name, "--narrator", narrator, typed=script)
        return [line for line in done.stdout.splitlines() if "success" in line]

    assert evening("one", "off") == evening("two", "phrasebook") != []
