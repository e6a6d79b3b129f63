"""What the recogniser listens for: a game's sentences with today's names, among decoys.

Vosk turns phrases into counts of word pairs. So the phrases need only cover each pair that a sentence can hold, and a
phrase is made likelier by repeating it.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from assistant.language.description import SPOKEN_OPENERS, Description, NewName
from assistant.language.line import Cast
from assistant.language.numbers import TENS, UNITS
from assistant.language.questions import NO, YES
from assistant.language.sentences import Language
from assistant.language.slots import Choice, Name, Number, Text
from assistant.language.template import Node
from assistant.language.words import FILLERS
from assistant.speech.covering import covering
from assistant.speech.decoys import decoys
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import UNKNOWN
from assistant.speech.own_words import OwnWords

_PHRASES_A_SENTENCE = 120  # at the least, so that a sentence with one wording is not lost among those with many
_PHRASES_IN_ALL = 6000  # at the least, so that a few sentences are not lost among the decoys
_DECOY_REPEATS = {"commonest": 60, "common": 12, "doings": 8, "strangers": 8}
_OPENING_REPEATS = 10
_FILLER_REPEATS = 80
_UNKNOWN_REPEATS = 200
_STRANGER_REPEATS = 2  # for each place where a name may stand
_USUAL_REPEATS = 5  # for a number that the game expects, against one that it does not
_ANSWER_REPEATS = 40
_WOKEN_EVERY = 10
_PAST_EVERY = 7
_TOO_BIG = (*TENS[1:], "a hundred", *(f"twenty {unit}" for unit in UNITS[1:10]))


def phrases(
    language: Language, cast: Cast, lexicon: Lexicon, wake_word: str = "", answers: Sequence[str] = (), game: str = ""
) -> list[str]:
    moves = move_phrases(language, cast, lexicon)
    return [
        *moves,
        *(OwnWords(game, cast, lexicon).phrases() if game else ()),
        *(f"{wake_word} {move}" for move in moves[::_WOKEN_EVERY] if wake_word),
        *(answer for answer in sorted(YES | NO) if len(answer) > 1),
        *(said for answer in answers for said in lexicon.sayings(answer) * _ANSWER_REPEATS),
        *_in_the_past(moves[::_PAST_EVERY], lexicon, language, cast),
        *(word for kind, repeats in _DECOY_REPEATS.items() for word in decoys(kind) * repeats),
        *(opening.replace("_", " ") for opening in decoys("openings") * _OPENING_REPEATS),
        *(filler.lower() for filler in FILLERS * _FILLER_REPEATS),
        *[UNKNOWN] * _UNKNOWN_REPEATS,
    ]


def move_phrases(language: Language, cast: Cast, lexicon: Lexicon) -> list[str]:
    @cache
    def fillings(kind: str) -> list[str]:
        slot = language.slots[kind]
        if isinstance(slot, NewName | Text):
            return [UNKNOWN, f"{UNKNOWN} {UNKNOWN}"]
        if isinstance(slot, Description):
            return [f"{opener} {UNKNOWN}" for opener in (*sorted(SPOKEN_OPENERS), "trying", "getting")]
        usual = [said for phrase in slot.phrases(cast) for said in lexicon.sayings(phrase, isinstance(slot, Name))]
        if isinstance(slot, Number):
            return [*usual * _USUAL_REPEATS, *_TOO_BIG]
        return [*usual, *[UNKNOWN] * _STRANGER_REPEATS] if usual and isinstance(slot, Name) else usual

    def sayings(node: Node) -> list[str]:
        return fillings(node.kind) if node.kind else lexicon.sayings(node.word)

    moves = []
    each = max(_PHRASES_A_SENTENCE, _PHRASES_IN_ALL // sum(sentence.spoken for sentence in language.sentences))
    for sentence in language.sentences:
        if sentence.spoken and (covered := list(covering(sentence.start, sayings))):
            moves += covered * max(1, each // len(covered))
    return moves


def _in_the_past(moves: Sequence[str], lexicon: Lexicon, language: Language, cast: Cast) -> Iterator[str]:
    """A story about a move ("he failed by two") is one faint sound away from the move itself."""
    choices = (phrase for slot in language.slots.values() if isinstance(slot, Choice) for phrase in slot.phrases(cast))
    no_verbs = {*decoys("commonest"), *choices}
    for move in moves:
        words = move.split()
        for at, word in enumerate(words[:-1]):
            past = word.removesuffix("s").removesuffix("e") + "ed"
            if word not in no_verbs and not lexicon.is_in_a_name(word) and len(word) > 3 and lexicon.knows(past):
                yield " ".join([*words[:at], past, *words[at + 1 :]])
                break
