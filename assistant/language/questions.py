"""A question that a short answer settles."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from assistant.language.names import name_index
from assistant.language.numbers import read_number
from assistant.language.words import FILLERS, keys, listed
from rules.core import Command

YES = listed("y yes yeah yep aye ok okay sure")
_AGREEMENTS = frozenset(
    ("yup", "correct", "exactly", "do it", "thats right", "thats it", "thats the one", "i do", "go ahead", "go for it")
)
_BESIDE_A_YES = re.compile(
    r"\b((sorry|poor( old)?|bye|goodbye|unlucky)( \w+)?$|(both|all)( of (them|those))?|(that|this) one|of course"
    r"|oh|please|thanks|thank you|cheers|then|mate|definitely|absolutely|indeed|sadly|im afraid|lol|rip|obviously|duh"
    r"|go on|why not|(thats )?(just )?what i (just )?(said|meant))\b"
)
NO = listed("n no nope nah neither none cancel")


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...] = ()
    resolve: Callable[[str], str | Command] | None = None  # from an answer to the sentence or command that was meant
    is_open: bool = False  # whether an answer that is none of the options is worth a try
    wants_prose: bool = False  # any typed words answer it, even those that read as a move

    def chosen(self, answer: str) -> str | None:
        """The option that the answer picks: by a word of it, by its place in the list, or by "yes" if it is alone."""
        words = keys(answer)
        if len(self.options) == 1 and is_yes(answer):
            return self.options[0]
        if len(named := name_index(self.options).find(words)) == 1:
            return named[0]
        if (number := _whole_number(answer)) is None:
            return None
        numbers = {_whole_number(option): option for option in self.options}
        return (dict(enumerate(self.options, 1)) if None in numbers else numbers).get(number)


def is_yes(answer: str) -> bool:
    """With nothing more than its usual company: "yes, Nell fails by six" is a move."""
    said = " ".join(_BESIDE_A_YES.sub("", " ".join(keys(answer))).split())
    first, _, rest = said.partition(" ")
    return "?" not in answer and (said in _AGREEMENTS or (first in YES and (not rest or rest in _AGREEMENTS | YES)))


def is_no(answer: str) -> bool:
    said = " ".join(key for key in keys(answer) if key not in ("wait", "sorry", "thanks"))
    return said in NO | {"never mind", "forget it"} or said.removeprefix("no ") in ("not yet", "not now", "not that")


def could_be_an_answer(text: str) -> bool:
    """Not a refusal, a question or a noise."""
    return not (is_no(text) or text.endswith("?") or keys(text) in map(keys, FILLERS) or not keys(text))


def _whole_number(text: str) -> int | None:
    found = read_number(keys(text), 0)
    return found[0] if found and found[1] == len(keys(text)) else None
