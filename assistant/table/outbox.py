"""Who is told what. Listeners are called on the table's thread, so they should be quick."""

from collections.abc import Callable

from assistant.table.replies import Changed, Output
from assistant.table.seats import Seat

Subscriber = Callable[[Output | Changed], None]


class Outbox:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Output], None]] = []  # the host's own, which get every seat's replies
        self._subscribers: tuple[tuple[Seat, Subscriber], ...] = ()

    def subscribe(self, seat: Seat, subscriber: Subscriber) -> None:
        self._subscribers += ((seat, subscriber),)

    def publish(self, output: Output | Changed, only_to: Seat | None = None) -> None:
        if not isinstance(output, Changed):
            for listener in self.listeners:
                listener(output)
        for seat, subscriber in self._subscribers:
            if only_to in (None, seat):
                subscriber(output)

    def close(self) -> None:
        self.listeners.clear()
        self._subscribers = ()
