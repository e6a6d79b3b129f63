"""The table's say over what narrators may say."""

from typing import Any

from assistant.language.words import series
from assistant.table.commands import KeepOut, SetTone
from assistant.table.replies import Verdict
from assistant.table.store import Store

MOST_SUBJECTS, LONGEST_SUBJECT = 30, 40


def change_tone(store: Store[Any], command: SetTone | KeepOut) -> Verdict:
    if isinstance(command, KeepOut):
        named = [subject.strip(" .!").lower() for subject in command.subject.replace(" and ", ",").split(",")]
        others = [subject for subject in store.timeline.tone.keep_out if subject not in named]
        subjects = others if command.allowed else [*others, *dict.fromkeys(filter(None, named))]
        if len(subjects) > MOST_SUBJECTS or max(map(len, subjects), default=0) > LONGEST_SUBJECT:
            return Verdict("refused", f"Keep out up to {MOST_SUBJECTS} subjects of up to {LONGEST_SUBJECT} characters.")
        store.set("keep_out", subjects)
    elif command.swearing:
        store.set("swearing", command.swearing)
    elif command.gore:
        store.set("gore", command.gore)
    tone = store.timeline.tone
    return Verdict(
        "ruled", f"Swearing: {tone.swearing}. Gore: {tone.gore}. Kept out: {series(tone.keep_out) or 'nothing'}."
    )
