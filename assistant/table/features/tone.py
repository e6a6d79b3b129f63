"""The table's say over what narrators may say."""

import re
from functools import partial
from typing import get_args

from assistant.gamekit.commands import Request
from assistant.language.sentences import Language, typed
from assistant.language.slots import Choice
from assistant.language.words import series
from assistant.storage.preferences import Gore, Swearing
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S

MOST_SUBJECTS, LONGEST_SUBJECT = 30, 40
_BETWEEN_SUBJECTS = re.compile(r"[,;&/+|]|\. |\b(?:and|or|nor|plus)\b")


class SetTone(Request):
    swearing: Swearing | None = None
    gore: Gore | None = None


class KeepOut(Request):
    subject: str
    allowed: bool = False


def _keep_out(subject: str) -> KeepOut | None:
    return None if subject.lower().startswith("of ") else KeepOut(subject)  # "Keep out of sight."


class ToneSetting(Feature[S]):
    sentences = Language(
        {
            "narration": [
                typed("(tone|swearing) [{swearing}]", SetTone, "tone clean", "swearing: clean, pub or full"),
                typed("gore {gore}", SetTone, "gore mild", "gore: mild or gory"),
                typed("keep out [:] {subject:text}", _keep_out, "keep out: dogs, drowning", "subjects to leave alone"),
                typed("allow : {subject:text}", partial(KeepOut, allowed=True), "allow: dogs", "let a subject back in"),
            ]
        },
        {
            "swearing": Choice({one: one for one in get_args(Swearing)} | {"full swearing": "full", "off": "clean"}),
            "gore": Choice({one: one for one in get_args(Gore)} | {"off": "mild", "on": "gory", "full": "gory"}),
        },
    )

    def handlers(self) -> Handlers:
        return {SetTone: self._set, KeepOut: self._keep_out}

    def _set(self, command: SetTone, turn: Turn) -> Verdict:
        if command.swearing:
            self.table.store.set("swearing", command.swearing)
        if command.gore:
            self.table.store.set("gore", command.gore)
        return self._tone_now()

    def _keep_out(self, command: KeepOut, turn: Turn) -> Verdict:
        named = _subjects(command.subject)
        kept_out = [subject for stored in self.table.view().tone.keep_out for subject in _subjects(stored)]
        others = [subject for subject in kept_out if subject not in named]
        subjects = others if command.allowed else [*others, *named]
        if len(subjects) > MOST_SUBJECTS or max(map(len, subjects), default=0) > LONGEST_SUBJECT:
            return Verdict("refused", f"Keep out up to {MOST_SUBJECTS} subjects of up to {LONGEST_SUBJECT} characters.")
        self.table.store.set("keep_out", subjects)
        return self._tone_now()

    def _tone_now(self) -> Verdict:
        tone = self.table.view().tone
        kept_out = series(tone.keep_out) or "nothing"
        return Verdict("ruled", f"Swearing: {tone.swearing}. Gore: {tone.gore}. Kept out: {kept_out}.")


def _subjects(text: str) -> list[str]:
    pieces = (piece.strip(' .!"') for piece in _BETWEEN_SUBJECTS.split(text.lower()))
    return list(dict.fromkeys(re.sub(r"^(no|any|anything about|the) ", "", piece) for piece in pieces if piece))
