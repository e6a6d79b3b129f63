"""The client against servers that each lack or add something. Sizes, proxies and queues need real sockets."""

import asyncio
import json
import threading
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from assistant.llm.chat import AT_ONCE, MOST_WAITING, Answer, ChatModel
from assistant.llm.conversation import Conversation, Exchange
from assistant.llm.problems import LlmProblem, Stopped
from assistant.llm.settings import LlmSettings
from tests.chat_server import URL, ChatServer

ASKED = Conversation("Be brief.", "And then?", (Exchange("Begin.", "Once."),))


class Colour(Answer):
    colour: str


@pytest.fixture
def connect():
    with ExitStack() as models:
        yield lambda url=URL, **more: models.enter_context(closing(ChatModel(LlmSettings(base_url=url, **more))))


def prose(llm, **more):
    return asyncio.run(llm.prose(ASKED, str, 200, **more))


def colour(llm):
    return asyncio.run(llm.structured(ASKED, Colour, lambda answer: answer.colour, 200))


def rejecting(server, is_wrong, complaint, answer, status=400):
    async def respond():
        return (
            httpx.Response(status, json={"error": {"message": complaint}}) if is_wrong(server.requests[-1]) else answer
        )

    server.answers = [respond]


@pytest.mark.parametrize("names_it", [True, False])
@pytest.mark.parametrize(
    ("is_wrong", "complaint"),
    [
        (lambda asked: "max_tokens" in asked, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'."),
        (lambda asked: "reasoning_effort" in asked, "Unrecognized request argument supplied: reasoning_effort"),
        (lambda asked: "response_format" in asked, "response_format is not supported"),
        (lambda asked: len(asked["messages"]) > 1, "System role not supported"),
    ],
)
def test_what_a_server_rejects_is_given_up_for_good(server, connect, is_wrong, complaint, names_it):
    rejecting(server, is_wrong, complaint if names_it else "Bad request", '{"colour": "red"}')
    assert colour(llm := connect()) == "red"
    server.requests.clear()
    assert colour(llm) == "red"
    assert len(server.requests) == 1
    assert "Once." in server.last_prompt


def test_a_schema_is_strict(server, connect):
    server.answers = ['```json\n{"colour": "red"}\n```']
    assert colour(connect()) == "red"
    asked = server.requests[0]["response_format"]["json_schema"]
    assert asked["strict"] and asked["schema"]["additionalProperties"] is False


@pytest.mark.parametrize("thought", [{"content": "<think>Hm"}, {"content": "", "reasoning_content": "Hm"}, {}])
def test_a_model_that_will_think_is_given_room(server, connect, thought):
    async def think():
        if server.requests[-1]["max_tokens"] > 1000:
            return "<think>Hm.</think>Twice."
        return httpx.Response(200, json={"choices": [{"message": thought, "finish_reason": "length"}]})

    server.answers = [think]
    llm = connect()
    assert [prose(llm), prose(llm), len(server.requests)] == ["Twice.", "Twice.", 3]


@pytest.mark.parametrize(
    "content",
    [
        "Twice.<|im_end|>\n<|im_start|>user",
        "Twice.</s>",
        "Twice.<end_of_turn>",
        [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "Twi"}, {"type": "text", "text": "ce."}],
    ],
)
def test_only_the_answer_is_taken(server, connect, content):
    server.answers = [ChatServer.completion(content)]
    assert prose(connect()) == "Twice."


def stream(*pieces, finish="stop"):
    chunks = [{"choices": [{"delta": {"content": piece}}]} for piece in pieces]
    chunks += [{"choices": [{"delta": {}, "finish_reason": finish}]}] if finish else []
    body = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
    return httpx.Response(200, text=body, headers={"content-type": "text/event-stream"})


def test_words_stream_in_without_the_thoughts(server, connect):
    server.answers, seen = [stream("<think>Hm", "</think>Twi", "ce.")], []
    assert prose(connect(), on_text=seen.append) == "Twice."
    assert list(dict.fromkeys(seen)) == ["Twi", "Twice."]


def test_a_stream_that_just_stops_is_no_answer(server, connect):
    server.answers = [stream("Twi", finish=None)]
    with pytest.raises(LlmProblem, match="cut short"):
        prose(connect(), on_text=str)


@pytest.mark.parametrize("objects", [True, False])
def test_a_server_that_cannot_stream_still_answers(server, connect, objects):
    rejecting(server, lambda asked: objects and "stream" in asked, "stream is not supported", "Twice.")
    assert prose(connect(), on_text=str) == "Twice."


def test_a_stall_ends_at_the_deadline(server, connect):
    server.answers = [lambda: asyncio.sleep(60)]
    with pytest.raises(LlmProblem, match="took more than"):
        prose(connect(deadline_s=0.05))


@pytest.mark.parametrize("retry_after", ["120", "Fri, 01 Jan 2100 00:00:00 GMT"])
def test_a_rate_limit_is_a_pause(server, connect, retry_after):
    server.answers = [httpx.Response(429, json={}, headers={"Retry-After": retry_after})]
    llm = connect()
    for cause in ("rate limit", "pause", "pause"):
        with pytest.raises(LlmProblem, match=cause):
            prose(llm)
    assert len(server.requests) == 1


def test_a_flood_of_requests_makes_a_short_queue(server, connect):
    async def flood():
        requests = [asyncio.ensure_future(llm.prose(ASKED, str, 200)) for _ in range(60)]
        while sum(request.done() for request in requests) < 60 - AT_ONCE - MOST_WAITING:
            await asyncio.sleep(0.01)
        at_once = len(server.requests)
        released.set()
        return at_once, (await asyncio.gather(*requests, return_exceptions=True)).count("Twice.")

    async def held():
        await asyncio.to_thread(released.wait)
        return "Twice."

    server.answers, released, llm = [held], threading.Event(), connect()
    at_once, answered = asyncio.run(flood())
    assert at_once <= AT_ONCE and answered == AT_ONCE + MOST_WAITING


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.answer()

    def answer(self):
        self.send_response(200 if self.path.endswith("/v1/chat/completions") else 404)
        self.end_headers()
        with suppress(OSError):
            for _ in range(400 * self.path.startswith("/huge")):
                self.server.sent += self.wfile.write(b" " * 100_000)
            self.wfile.write(ChatServer.completion("Twice.").content)

    def log_message(self, *_):
        pass


class HangsUpAfterAStream(Handler):
    """As llama.cpp's server does, without having said that it would. Its first answer runs out of tokens."""

    protocol_version, has_answered = "HTTP/1.1", False

    def answer(self):
        if self.has_answered or self.path.startswith("/rude"):
            self.close_connection = True
            return
        choice = {"delta": {"content": "Twice."}, "finish_reason": "stop" if self.server.sent else "length"}
        events = f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n".encode()
        self.server.sent, self.has_answered = len(events), True
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(events), events))


@pytest.fixture
def real_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.sent, server.url = 0, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_second_try_does_not_go_down_a_connection_that_the_server_is_closing(real_server, connect):
    real_server.RequestHandlerClass = HangsUpAfterAStream
    assert prose(connect(f"{real_server.url}/v1"), on_text=str) == "Twice."


def test_a_server_that_hangs_up_is_not_said_to_be_out_of_reach(real_server, connect):
    real_server.RequestHandlerClass = HangsUpAfterAStream
    with pytest.raises(LlmProblem, match="hung up"):
        prose(connect(f"{real_server.url}/rude/v1"))


def test_this_machine_is_reached_without_the_proxy(real_server, connect, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.delenv("NO_PROXY", raising=False)
    assert prose(connect(f"{real_server.url}/v1")) == "Twice."


def test_an_address_without_v1_gets_a_hint(real_server, connect):
    with pytest.raises(LlmProblem, match="end in /v1"):
        prose(connect(real_server.url))


def test_a_huge_answer_is_cut_off_early(real_server, connect):
    with pytest.raises(LlmProblem, match="far too much"):
        prose(connect(f"{real_server.url}/huge/v1"))
    assert real_server.sent < 20_000_000


@pytest.mark.parametrize(("gives_up", "outcome"), [(False, Stopped), (True, asyncio.CancelledError)])
def test_closing_stops_whoever_still_waits(server, connect, gives_up, outcome):
    llm, asked = connect(), threading.Event()

    async def never():
        asked.set()
        try:
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0.2)  # a connection takes a moment to drop

    async def wait_and_close():
        waiting = asyncio.create_task(llm.prose(ASKED, str, 200))
        await asyncio.to_thread(asked.wait)
        if gives_up:
            waiting.cancel()
            await asyncio.wait([waiting])
        llm.close()
        await waiting

    server.answers = [never]
    with pytest.raises(outcome):
        asyncio.run(wait_and_close())
