"""Everything that a table can do in Collision. Names are full names."""

from typing import ClassVar, Literal

from rules.collision.state import Trick
from rules.core import Move


class SetupMove(Move):
    """A move that does not begin play."""


class AddMain(SetupMove):
    name: str
    piss: int
    vinegar: int


class AddSecondary(SetupMove):
    name: str
    stereotype: str
    vinegar: int
    untouchable: bool = False
    works_for: str | None = None


class Employ(SetupMove):
    name: str
    works_for: str | None = None


class MakeUntouchable(SetupMove):
    name: str


class Found(SetupMove):
    name: str
    organization: str
    size: str = ""


class AddLink(SetupMove):
    source: str
    target: str
    label: str


class Unlink(SetupMove):
    source: str
    target: str


class Rename(SetupMove):
    name: str
    new_name: str


class Edit(SetupMove):
    name: str
    vinegar: int | None = None
    piss: int | None = None
    stereotype: str | None = None


class Remove(SetupMove):
    name: str


class SetTitle(SetupMove):
    text: str


class SetIdea(SetupMove):
    text: str


class SetFact(SetupMove):
    about: str
    text: str


class SetDowner(SetupMove):
    text: str


class SetThing(SetupMove):
    text: str


class SetTown(SetupMove):
    text: str


class SetOpening(SetupMove):
    text: str


class SetComplication(SetupMove):
    text: str
    number: int | None = None  # the one that it replaces


class DropComplication(SetupMove):
    number: int


class SetWant(SetupMove):
    name: str
    text: str


class SetSecret(SetupMove):
    name: str
    text: str


class RevealSecret(SetupMove):
    name: str


class SetTwist(SetupMove):
    text: str


class AddNote(SetupMove):
    text: str


class RevealTwist(SetupMove):
    pass


class RevealNote(SetupMove):
    number: int


class RollCall(SetupMove):
    who: str
    shot: str


class RollCallBonus(SetupMove):
    on: bool


class ComesTrue(Move):
    who: str


class Fail(Move):
    degree: int
    who: str | None = None
    fight: bool = False
    doing: str = ""


class Succeed(Move):
    who: str | None = None
    doing: str = ""


class Conflict(Move):
    against: str | int  # a character, an organization, or a walk-on's vinegar
    choice: Literal["fail", "succeed"]
    who: str | None = None
    piss: int = 0
    fight: bool = True
    doing: str = ""


class DeathMove(Move):
    """A move that decides who lives, which a flashback cannot."""


class Save(DeathMove):
    who: str | None = None
    target: str | None = None
    doing: str = ""


class Doom(DeathMove):
    who: str


class Spare(DeathMove):
    who: str


class Kill(DeathMove):
    who: str


class DieInstead(DeathMove):
    who: str


class TakeOver(Move):
    target: str | None = None
    targets: tuple[str, ...] = ()


class KeepThem(Move):
    pass


class Meet(Move):
    who: str
    target: str


class EndScene(Move):
    pass


class FlipBack(Move):
    pass


class WrapUp(Move):
    pass


class Unfreeze(Move):
    pass


class TrickMove(Move):
    trick: ClassVar[Trick]
    gm: bool = False
    doing: str = ""


class FreezeFrame(TrickMove):
    trick = "freeze_frame"


class VoiceOver(TrickMove):
    trick = "voice_over"


class Flip(TrickMove):
    trick = "flip"


class Flashback(TrickMove):
    trick = "flashback"


class SlowMo(TrickMove):
    trick = "slow_mo"


class Outline(TrickMove):
    trick = "outline"
    slow_mo: bool = False


class Montage(TrickMove):
    trick = "montage"


class BlackAndWhite(TrickMove):
    trick = "black_and_white"
