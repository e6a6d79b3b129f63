"""What an undo takes out of the story, and what it leaves."""

from assistant.language.words import counted
from assistant.storage.records import Placed, Prose, ThreadOpened
from assistant.storage.timeline import Entry
from assistant.story.happenings import Cut, GoneBack, Returned
from assistant.story.moments import Chronicle
from assistant.table.seats import Seat
from rules.core import S


def spared(entry: Entry[S], seat: Seat, chronicle: Chronicle[S]) -> tuple[int, ...]:
    """The rows of what other seats have added since the move. A place goes with the scene that it was the place of."""
    if entry.corrected:
        return ()  # the first version gets them all
    began_a_scene = any(
        isinstance(one, Cut | GoneBack | Returned) for one in chronicle.happenings(entry.events, entry.after)
    )
    rows = []
    for row, passage in entry.passages:
        match passage:
            case Placed() if began_a_scene:
                pass
            case Prose(leads=False) | Placed() | ThreadOpened() if passage.right not in (None, seat.author):
                rows.append(row)
    return tuple(rows)


def notice(entry: Entry[S], rows_spared: tuple[int, ...]) -> str:
    if entry.corrected:
        return f'Correction taken back: "{entry.corrected.label}" stands again.'
    cut = sum(stored.row not in rows_spared for stored in entry.own_words)
    story = f", with {counted(cut, 'line', 'lines')} of story" if cut else ""
    return f'Taken back: "{entry.label}"{story}.'
