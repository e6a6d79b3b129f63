"""A cell played by its own buttons, from fresh to the last farewell, keeps the game's invariants."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from assistant import library
from rules.anarchy import rolling


class Cell(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game")
        library.create(self.path, cast=library.ready_made("anarchy"), seed=1)
        self.table = library.open_table(self.path, library.Narrator.PHRASEBOOK)
        self.first = self.table.view().state

    def teardown(self):
        with library.open_table(self.path) as reopened:
            assert reopened.view().state == self.table.view().state
        self.table.close()
        self.folder.cleanup()

    def options(self):
        game, state = self.table.game, self.table.view().state
        return [
            *game.display.gm_buttons(state),
            *(option for name in state.members for option in game.display.player_buttons(state, name)),
        ]

    def say(self, sentence):
        reply = self.table.say(sentence)
        assert reply.outcome == "ruled", (sentence, reply.text)

    @rule(pick=st.integers(0, 10_000))
    def press_a_button(self, pick):
        if options := [option for option in self.options() if option.group != "Real dice"]:
            option = options[pick % len(options)]
            sentence = option.sentence + f" Thing{self.table.view().row}" * bool(option.blank)
            if option.barred:
                assert self.table.say(sentence).outcome == "refused", sentence
            else:
                self.say(sentence)

    @rule(pick=st.integers(0, 10_000), losses=st.integers(1, 3))
    def lose_ground(self, pick, losses):
        """Hurries the cell towards its falls."""
        for _ in range(losses):
            while self.table.view().state.owed:
                self.say("shift" if "shift" in self.table.say("status").text else "1")
            state = self.table.view().state
            if state.active and not (state.sides or state.farewells or state.scene.is_colour):
                self.say(f"{state.active[pick % len(state.active)].name} with body against 6 order dice")
            for name, pool in rolling.unrolled(self.table.view().state).items():
                self.say(f"{name} rolls {'1 ' * pool.anarchy}{'order' * bool(pool.order)}{' 6' * pool.order}")

    @rule()
    def undo_and_redo(self):
        before = self.table.view().state
        if self.table.say("undo").outcome == "ruled":
            self.say("redo")
        assert self.table.view().state == before

    @invariant()
    def no_pool_gains_or_loses_a_die(self):
        for name, someone in self.table.view().state.members.items():
            for attribute, pool in someone.attributes.items():
                assert pool.size == self.first.members[name].attributes[attribute].size
                assert min(pool.anarchy, pool.order) >= 0
            assert someone.is_out == (someone.anarchy_left == 0)

    @invariant()
    def no_connection_passes_its_cap(self):
        members = self.table.view().state.members
        for someone in members.values():
            assert all(0 <= points <= members[name].lowest_attribute for name, points in someone.connections.items())

    @invariant()
    def the_table_can_always_move_on(self):
        state = self.table.view().state
        moving_on = [option for option in self.options() if option.group != "Fill a blank" and not option.barred]
        assert bool(moving_on) == (not state.over or bool(state.farewells))


TestCell = Cell.TestCase
TestCell.settings = settings(max_examples=15, stateful_step_count=50)
