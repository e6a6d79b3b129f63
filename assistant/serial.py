"""A thread that does one thing at a time."""

import asyncio
import logging
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from typing import Any, TypeVar

T = TypeVar("T")
Work = Coroutine[Any, Any, T]


class SerialQueue:
    """Work takes its turn, and nothing interrupts it until it awaits. So what only this queue touches needs no lock."""

    def __init__(self, name: str) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        made: Future[asyncio.AbstractEventLoop] = Future()
        self._thread = threading.Thread(target=_run_a_loop, args=[made], name=name, daemon=True)
        self._thread.start()
        self._loop = made.result()

    def submit(self, work: Work[T]) -> Future[T]:
        """From any thread. Cancelling the future cancels the work."""
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def call(self, work: Work[T]) -> T:
        """From any thread, waiting for the result."""
        if threading.current_thread() is self._thread:
            return _without_waiting(work)
        future = self.submit(work)
        try:
            return result_of(future)
        finally:
            future.cancel()  # after Ctrl-C, nobody wants it

    def start(self, work: Work[None]) -> asyncio.Task[None]:
        """From the queue itself: work that nobody waits for."""
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def close(self) -> None:
        """Work that is under way runs to its end first."""
        self.submit(self._drain()).add_done_callback(lambda _: self._loop.call_soon_threadsafe(self._loop.stop))
        if threading.current_thread() is not self._thread:
            self._thread.join()

    async def _drain(self) -> None:
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others)
        await self._loop.shutdown_asyncgens()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, BrokenPipeError):  # a reader who has gone is no fault
            logging.error("Background work failed", exc_info=error)


def result_of(future: Future[T]) -> T:
    """It wakes now and then, because on Windows Ctrl-C cannot break into a wait for a lock."""
    while not future.done():
        wait([future], timeout=0.25)
    return future.result()


def _run_a_loop(made: Future[asyncio.AbstractEventLoop]) -> None:
    """On Windows, a loop that is made on the main thread takes over its signals, and only that thread can free them."""
    try:
        loop = asyncio.new_event_loop()
    except OSError as error:
        made.set_exception(error)
        return
    made.set_result(loop)
    loop.run_forever()
    loop.close()


def _without_waiting(work: Work[T]) -> T:
    """For a call from the queue's own thread, which would otherwise wait for itself."""
    try:
        work.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    work.close()
    raise RuntimeError("A listener cannot wait for the LLM. Say this from another thread.")
