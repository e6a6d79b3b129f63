"""How long a move takes to reach 50 screens while the LLM hangs, beside a bare FastAPI app that only relays it.

usage: python -m benchmarks.web
"""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager, suppress
from statistics import quantiles

import httpx2
from fastapi import FastAPI
from fastapi.sse import EventSourceResponse, ServerSentEvent

SCREENS, MOVES = 50, 100

relay = FastAPI()
_queues: list[asyncio.Queue[str]] = []


@relay.get("/api/events", response_class=EventSourceResponse)
async def _events() -> AsyncIterable[ServerSentEvent]:
    _queues.append(queue := asyncio.Queue[str]())
    yield ServerSentEvent(raw_data="hello")
    while True:
        yield ServerSentEvent(raw_data=await queue.get())


@relay.post("/api/say")
async def _say(saying: dict[str, str]) -> None:
    for queue in _queues:
        queue.put_nowait(json.dumps(saying))


async def measure(port: int) -> list[float]:
    """For each move, the milliseconds from sending it until the last screen has it."""
    screens = [await asyncio.open_connection("127.0.0.1", port, limit=2**22) for _ in range(SCREENS)]
    for reader, writer in screens:
        writer.write(b"GET /api/events HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        await reader.readuntil(b"data: ")
    delays = []
    async with httpx2.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as phone, asyncio.timeout(120):
        for number in range(MOVES):
            mark, start = f"trying door {number} now", time.perf_counter()
            arrivals = asyncio.gather(*(reader.readuntil(mark.encode()) for reader, _ in screens))
            (await phone.post("/api/say", json={"text": f"Nell fails by 3 {mark}"})).raise_for_status()
            await arrivals
            delays.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.15)
    return delays


def _wait_for(port: int) -> None:
    for _ in range(300):
        with suppress(httpx2.TransportError):
            httpx2.get(f"http://127.0.0.1:{port}/api/state", trust_env=False, timeout=30)
            return
        time.sleep(0.1)
    raise TimeoutError("the server did not start")


@contextmanager
def running(module: str, *arguments: str, env: dict[str, str]) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", module, *arguments, "--port", str(port)]
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield port
        finally:
            server.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, socket.create_server(("127.0.0.1", 0), backlog=MOVES) as mute_llm:
        env = {**os.environ, "COLLISION_HOME": home, "OPENAI_BASE_URL": f"http://127.0.0.1:{mute_llm.getsockname()[1]}"}
        new = [sys.executable, "-m", "assistant", "new", f"{home}/game", "--ready-made"]
        subprocess.run(new, env=env, check=True, stdout=subprocess.DEVNULL)
        for name, command in (
            ("collision serve", ("assistant", "serve")),
            ("bare relay", ("uvicorn", "benchmarks.web:relay")),
        ):
            with running(*command, env=env) as port:
                cuts = quantiles(asyncio.run(measure(port)), n=100)
            print(f"{name}: p50 {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms")


if __name__ == "__main__":
    main()
