"""Who speaks to the table, what they may do, and what they are in the middle of."""

from dataclasses import dataclass, field

from assistant.gamekit.commands import ANYONE, THE_GM, player_of
from assistant.gamekit.preparing import Proposal
from assistant.language.questions import Question
from assistant.storage.records import Microphone, Right
from assistant.storage.timeline import Change
from assistant.table.prep_page import Page


@dataclass(frozen=True)
class Playing:
    pass


@dataclass(frozen=True)
class Considering:
    """A proposal made in the middle of play."""

    proposal: Proposal


@dataclass(frozen=True)
class Preparing:
    page: Page = field(default_factory=Page)
    earlier: "Preparing | None" = None  # to go back to
    is_amending: bool = False  # a line of the offer may be typed back with changes

    @property
    def proposal(self) -> Proposal | None:
        return self.page.offer


Activity = Playing | Considering | Preparing


@dataclass(frozen=True)
class Answering:
    """The next line may answer a question. Whatever it is, the seat then goes back to its activity."""

    question: Question
    asked_after: Change | None
    activity: Activity
    about: str = ""  # a line that is prose, if the answer is no
    amends: int | None = None  # as the line that was asked about would have


Mode = Activity | Answering


@dataclass(eq=False)
class Seat:
    """One person's, or one microphone's, side of the conversation. Only the table changes its mode."""

    gm: bool = True
    character: str | None = None
    mode: Mode = field(default_factory=Playing)
    last_reply: int = 0

    @property
    def activity(self) -> Activity:
        return self.mode.activity if isinstance(self.mode, Answering) else self.mode

    @property
    def question(self) -> Question | None:
        return self.mode.question if isinstance(self.mode, Answering) else None

    @property
    def proposal(self) -> Proposal | None:
        return None if isinstance(self.activity, Playing) else self.activity.proposal

    @property
    def author(self) -> Right:
        """Whose its words are."""
        return THE_GM if self.gm else player_of(self.character) if self.character else ANYONE

    def holds(self, right: Right, solo: bool) -> bool:
        match right.holder:
            case "anyone":
                return True
            case "character":
                return self.gm or self.character == right.character
            case "solo player":
                return self.gm or solo
        return self.gm


@dataclass(frozen=True)
class Voice:
    """How a line was heard."""

    microphone: Microphone
    since: int  # the game file's last row when the speaker began
    doubtful: frozenset[str] = frozenset()  # words that may have been misheard


@dataclass(frozen=True)
class Turn:
    """One line from one seat."""

    text: str
    seat: Seat
    spoken: bool = False
    request: str | None = None  # an id, unique among all seats, by which a repeat is known
    last_step: int | None = None  # an undo or a correction is meant for this move
    only_after: int | None = None  # the line is meant for when this is the last move; 0 is for when there is none
    at: float | None = None  # seconds of sound
    about: int | None = None  # the step whose story is to be told again, if not the latest
    voice: Voice | None = None
    amends: int | None = None  # the step that the first part of this sentence made; 0 if its reply made none

    @property
    def microphone(self) -> Microphone | None:
        return self.voice.microphone if self.voice else None


def whose(right: Right) -> str:
    return f"{right.character}'s player or the GM" if right.character else "the GM"
