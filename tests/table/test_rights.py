"""What a player's seat may do, and what it may see."""

import importlib
import shutil
from pathlib import Path
from random import Random

import pytest

from assistant import games, library
from assistant.export import Format, export
from assistant.table.seats import Seat, Turn
from assistant.web.snapshot import snapshot
from tests.scripts import play

THE_GMS_LINES = [
    *(
        "reveal the twist",
        "reveal note 1",
        "note: the vicar did it {} times",
        "twist: the vicar had it {} times",
        "Slab dies",
    ),
    *("Rita faces certain death", "wrap up", "change Derek vinegar 9", "GM flashback", "undo", "undo", "redo"),
]


def player(character=None):
    return Seat(gm=False, character=character)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        *(("collision", one) for one in ("change Maureen vinegar 1", "rename Slab to X", "downer: x", "wrap up")),
        *(("collision", one) for one in ("rename Otis to X", "Derek works for Slab", "unlink Nell from Derek")),
        *(("collision", one) for one in ("secondary Al, spy, vinegar 1", "roll call bonus off", "GM montage")),
        *(
            ("anarchy", one)
            for one in ("remove Omar", "goal: x", "new session", "GM frames a scene", "rename Omar to X")
        ),
    ],
)
def test_a_player_can_neither_make_nor_unmake_nor_remake_the_gms_move(open_table, rules, sentence):
    table = open_table(rules=rules)
    seat = player("Nell" if rules == "collision" else "Ruth")
    for line in (sentence, "undo", "redo"):
        assert table.say(line, seat).facts == {"why": "not_your_move"}
        assert table.say(line).outcome == "ruled"


def test_a_player_may_change_their_own_main(table):
    assert table.say("change Nell piss 5", player("Nell")).outcome == "ruled"
    assert table.say("undo", player("Otis")).outcome == "refused"


def test_the_steps_of_format_1_have_rights_too(tmp_path):
    with library.open_table(Path(shutil.copy(Path(__file__).parents[1] / "saved/collision-1.game", tmp_path))) as table:
        outcomes = {}
        while last := table.view().last_move:
            outcomes[last.command["move"] if last.command else "secret"] = outcome = table.say("undo", player()).outcome
            if outcome == "refused":
                table.say("undo")
    assert (outcomes["fail"], outcomes["secret"]) == ("ruled", "refused")


def test_players_do_not_notice_the_gms_note(table):
    play(table, "Nell fails by 19 |")
    before = snapshot(table.view(player()), "game").model_dump(exclude={"row"})
    play(table, "note: the vicar did it |")
    assert snapshot(table.view(player()), "game").model_dump(exclude={"row"}) == before
    lines = ["Derek dies instead", "undo", "make that 3", "undo", "undo"]
    assert [table.say(line, player()).state["pile"] for line in lines] == [19, 19, 3, 19, 0]
    play(table, "note: so did the verger |")
    assert table.say("redo", player()).state["pile"] == 19
    assert table.view().secrets[-2:] == ["Note 1: the vicar did it", "Note 2: so did the verger"]


@pytest.mark.parametrize("answer", ["Otis dies in the last scene", "wrap up", "Sheila runs the whole racket"])
def test_the_rest_of_a_note_is_never_a_move(table, answer):
    before = table.view().state
    play(table, f"note: | unclear\n{answer} |")
    assert (table.view().state, table.view().secrets[-1]) == (before, f"Note 1: {answer}")


def test_the_answer_to_the_twist_is_never_a_move(open_table):
    table = open_table(cast=library.ready_made("collision").decode().replace("twist =", "# "))
    play(table, "prep |\nSheila runs the whole racket |\nyes |")
    assert table.view().secrets[0] == "Twist: Sheila runs the whole racket"
    assert not table.view().state.cast["Sheila Two Dinners"].organization


def test_a_short_answer_settles_the_seats_own_choice(open_table):
    table = open_table(rules="anarchy")
    play(table, "Omar with body against Joyce against 1 order die |")
    pools = table.view().summary["sides"]
    for name in ("Omar", "Joyce"):
        table.say(f"{name} rolls" + " 1" * int(pools[name][0]))
    play(table, "opposition rolls order 6 | owed=Omar, Joyce")
    assert table.say("shift", player("Joyce")).outcome != "ruled"  # a setback is the winner's to pick
    assert table.say("Joyce shifts attribute", player("Joyce")).outcome == "refused"
    play(table, "Omar shifts attribute |\nJoyce shifts attribute |\nOmar with wits against Joyce |")
    pools = table.view().summary["sides"]
    for name, face in (("Omar", " 1"), ("Joyce", " 6")):
        table.say(f"{name} rolls" + face * int(pools[name][0]))
    assert table.say("shift", player("Joyce")).command == {"move": "shift", "who": "Omar"}
    assert table.say("shift", player("Omar")).outcome != "ruled"


def test_the_solo_player_reaches_the_twist_by_playing(table):
    table.say("be the GM")
    replies = (table.submit(Turn("go on", player("Nell"), request=request)).result() for request in "01234")
    assert any("Swiss" in reply.text for reply in replies)
    play(table, "undo |\nstop being the GM |")
    assert table.say("redo", player("Nell")).outcome == "refused"
    assert "Swiss" not in table.submit(Turn("go on", player("Nell"), request="1")).result().text


def test_every_move_has_a_right_that_the_gm_holds():
    for name in games.NAMES:
        game = games.load(name)
        examples = [game.understand(one.example, game.rules.start) for one in game.language.sentences.sentences]
        kinds = importlib.import_module(f"rules.{name}.decide").DECIDERS
        rights = {game.rulings.right(move, game.rules.start).holder for move in examples if type(move) in kinds}
        assert rights == {"anyone", "gm"}


@pytest.mark.parametrize("seed", range(8))
def test_whatever_a_player_says_no_secret_reaches_them_and_no_gms_move_is_made_or_unmade(table, seed):
    rng, seat, received = Random(seed), player(["Nell", None][seed % 2]), []
    table.subscribe(seat, received.append)
    lines = [one.example for one in table.language.sentences] + ["undo", "redo", "yes", "cast", "Otis fails by 19"] * 6

    def the_gms_doing():
        state, log = table.view().own_state, table.view().history()
        secondaries = [(one.name, one.vinegar, one.works_for, one.organization) for one in state.secondaries]
        plot = state.twist, state.notes, state.links, state.downer, state.title, state.antagonist, state.over
        return secondaries, plot, [step.step for step in log if step.step in made_by_the_gm]

    made_by_the_gm = set()
    for number in range(150):
        if rng.random() < 0.3:
            line = rng.choice(THE_GMS_LINES).format(number)
            step = table.say(line).step
            made_by_the_gm |= {step} if line != "redo" else set()
            continue
        before = the_gms_doing()
        received.clear()
        received.append(table.submit(Turn(rng.choice(lines), seat, request=str(rng.randrange(200)))).result())
        assert the_gms_doing() == before
        view = table.view(seat)
        received += [snapshot(view, "game"), view.secrets, view.buttons(None), view.buttons("Nell"), view.own_state]
        received += [export(view, wanted) for wanted in Format if wanted is not Format.PDF and number % 10 == 0]
        received += [(moment.events, moment.before, moment.after) for moment in view.story().recent[:3]]
        state = table.view().own_state
        unrevealed = [note.text for note in (state.twist, *state.notes) if not note.revealed]
        assert [secret for secret in unrevealed if secret in repr(received)] == []
