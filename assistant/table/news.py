"""What other programs have added to the game file, as anyone may be told it."""

from collections.abc import Sequence
from typing import Any

from assistant.storage.records import Prose, Record, Reversal, Step, Told
from assistant.storage.timeline import Timeline
from assistant.table.replies import Changed


def news_of(made_elsewhere: Sequence[Record], timeline: Timeline[Any]) -> Changed:
    """Of several moves at once, only the latest: an earlier one may be a reveal that has been taken back."""
    latest = timeline.latest.text if timeline.latest else None
    news = []
    for record in made_elsewhere:
        is_the_latest_move = isinstance(record, Step | Reversal) and record.text == latest
        if isinstance(record, Step | Reversal | Told | Prose) and (is_the_latest_move or _stands(record, timeline)):
            news.append(record.text)
    return Changed(tuple(news))


def _stands(record: Record, timeline: Timeline[Any]) -> bool:
    return isinstance(record, Told | Prose) and timeline.find(record.step) is not None
