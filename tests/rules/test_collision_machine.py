"""Any run of moves, legal or not, keeps the game's invariants."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from assistant import library

MAINS = ["Nell", "Otis", "Rita"]
SECONDARIES = ["Maureen", "Ivor", "Gloria", "Slab", "Derek"]
TRICKS = ["freeze frame", "voice over", "flip chronology", "flashback", "slow mo", "outline", "montage", "sepia"]

anyone, main, secondary = map(st.sampled_from, (MAINS + SECONDARIES, MAINS, SECONDARIES))
degree = st.integers(0, 21)


def said(template, *parts):
    return st.builds(template.format, *parts)


MOVES = st.one_of(
    said("{} fails by {}{}", anyone, degree, st.sampled_from(["", " in a fight"])),
    said("fail by {}", degree),
    said("{} takes on {} with {} piss", anyone, secondary, st.integers(0, 3)),
    said("{} fails against {}", anyone, anyone),
    said("{} saves {}", main, anyone),
    said("take over {} and {}", secondary, secondary),
    said("{} {}", anyone, st.sampled_from(["dies", "dies instead", "faces certain death", "succeeds", "meets Nell"])),
    said("{}{}", st.sampled_from(["", "GM "]), st.sampled_from(TRICKS)),
    said("make that {}", degree),
    said("that was {}", anyone),
    said("{} works for {}", secondary, secondary),
    st.sampled_from(["end scene", "keep them", "back to the present", "unfreeze", "remove Gloria", "wrap up"]),
)


class Caper(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "game")
        library.create(self.path, cast=library.ready_made("collision"), seed=1)
        self.table = library.open_table(self.path, library.Narrator.PHRASEBOOK)
        self.earlier = []

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    @rule(sentences=st.lists(MOVES, min_size=1, max_size=4))
    def move(self, sentences):
        for sentence in sentences:
            before = self.table.view().state
            reply = self.table.say(sentence)
            if reply.outcome == "ruled":
                self.earlier.append(before)
                assert all(main.piss <= before.cast[main.name].piss for main in self.table.view().state.mains)
            else:
                assert self.table.view().state == before

    @rule(redo=st.booleans())
    def undo(self, redo):
        now = self.table.view().state
        assert self.table.say("undo").outcome == ("ruled" if self.earlier else "refused")
        if self.earlier:
            assert self.table.view().state == self.earlier[-1]
            if redo:
                self.table.say("redo")
                assert self.table.view().state == now
            else:
                self.earlier.pop()

    @rule()
    def reopen(self):
        state = self.table.view().own_state
        self.table.close()
        self.table = library.open_table(self.path, library.Narrator.PHRASEBOOK)
        assert self.table.view().own_state == state

    @invariant()
    def nothing_is_overdrawn_or_misplayed(self):
        state = self.table.view().state
        assert state.pile >= 0
        assert all(main.piss >= 0 for main in state.mains)
        assert all(one.status != "doomed" for one in state.secondaries)
        assert all(state.antagonist not in scene.rigged for scene in state.scenes)
        assert all(state.cast[name].status == "alive" for name in state.scenes[0].rigged)


TestCaper = Caper.TestCase
TestCaper.settings = settings(max_examples=40, stateful_step_count=30)
