"""Ctrl-C on Windows."""

import asyncio
import signal
import socket
import threading

from assistant.serial import SerialQueue


class LoopAsOnWindows(asyncio.SelectorEventLoop):
    """As asyncio/proactor_events.py has it: on the main thread, and only there, it takes and gives up the signals."""

    def __init__(self):
        super().__init__()
        self.ends = socket.socketpair()
        self.ends[0].setblocking(False)
        if threading.current_thread() is threading.main_thread():
            signal.set_wakeup_fd(self.ends[0].fileno())

    def close(self):
        if threading.current_thread() is threading.main_thread():
            signal.set_wakeup_fd(-1)
        for end in self.ends:
            end.close()
        super().close()


def test_a_closed_queue_does_not_leave_signals_going_to_its_dead_socket(monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", LoopAsOnWindows)
    SerialQueue("table").close()
    assert signal.set_wakeup_fd(-1) == -1
