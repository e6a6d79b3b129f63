"""What the table is willing to hear."""

from dataclasses import dataclass
from functools import cache

import prompts
from assistant.language.words import keys, stem
from assistant.storage.preferences import Gore, Swearing


@dataclass(frozen=True)
class Tone:
    swearing: Swearing = "pub"
    gore: Gore = "mild"
    keep_out: tuple[str, ...] = ()

    def forbids(self, text: str) -> str | None:
        """The first subject to keep out that the text touches on."""
        if not self.keep_out:
            return None
        words = _stems(text)
        return next((subject for subject in self.keep_out if any(sign in words for sign in _signs(subject))), None)


@cache
def _signs(subject: str) -> tuple[str, ...]:
    known = {stem(name): signs for name, signs in prompts.data("subjects").items()}
    return tuple(map(_stems, (subject, *known.get(stem(subject), ()))))


def _stems(text: str) -> str:
    return f" {' '.join(map(stem, keys(text)))} "
