"""The features of every table. Their sentences are listed in help in this order."""

from functools import reduce
from operator import or_
from typing import Any

from assistant.table.feature import Feature
from assistant.table.features.aliases import Aliases
from assistant.table.features.enquiries import Enquiries
from assistant.table.features.help import HelpPages
from assistant.table.features.ladder import Ladders
from assistant.table.features.llm_reading import LlmReading
from assistant.table.features.moves import Moves
from assistant.table.features.names import NameIdeas
from assistant.table.features.narration import Narrating
from assistant.table.features.own_words import OwnWords
from assistant.table.features.prep.chat import PrepChat
from assistant.table.features.proposals import Proposals
from assistant.table.features.prose import ProseKeeper
from assistant.table.features.questions import Questions
from assistant.table.features.scenes import Scenes
from assistant.table.features.solo import SoloGm
from assistant.table.features.stop import Stopping
from assistant.table.features.suggestions import Suggestions
from assistant.table.features.tone import ToneSetting

FEATURES: tuple[type[Feature[Any]], ...] = (
    Questions,
    HelpPages,
    NameIdeas,
    Aliases,
    Moves,
    Narrating,
    Stopping,
    ToneSetting,
    PrepChat,
    Proposals,
    SoloGm,
    Suggestions,
    Scenes,
    ProseKeeper,
    Ladders,
    Enquiries,
    OwnWords,
    LlmReading,
)
SHARED = reduce(or_, (feature.sentences for feature in FEATURES))
