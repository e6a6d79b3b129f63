"""The openai client, held to one server and to answers of a sane size. Importing this is slow, so it is done late."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import httpx2
from openai import APIConnectionError, APIStatusError, AsyncOpenAI, DefaultAsyncHttpxClient

from assistant.llm.completion import Body, Completion
from assistant.llm.problems import LlmProblem, Rejected, Unreachable
from assistant.llm.settings import LlmSettings

LARGEST_ANSWER = 2_000_000  # bytes; a stream spends some 250 on each token
_ADDRESS = 'check the address in "collision narrator" or OPENAI_BASE_URL'


class Connection:
    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        with self._explained():
            http = DefaultAsyncHttpxClient(
                trust_env=not _is_this_machine(settings.base_url),  # or a proxy would be handed the story
                follow_redirects=False,
                # llama.cpp hangs up after a stream, just as a second try would be sent down the same connection.
                limits=httpx2.Limits(max_keepalive_connections=0),
                event_hooks={"response": [_limit]},
            )
            key = settings.api_key.get_secret_value() if settings.api_key else "none"
            self._client = AsyncOpenAI(
                base_url=settings.base_url, api_key=key, max_retries=0, timeout=None, http_client=http
            )
            self._completions = self._client.chat.completions.with_raw_response

    async def complete(self, request: dict[str, Any], on_text: Callable[[str], None]) -> Completion:
        """`on_text` gets all of a streamed answer so far, each time that it grows."""
        completion = Completion()
        with self._explained():
            raw = await self._completions.create(model=self._settings.model, **request)
            if not (request.get("stream") and "event-stream" in raw.headers.get("content-type", "")):
                body = Body.model_validate_json(await raw.http_response.aread())
                if not body.choices:
                    raise ValueError("no choices")
                completion.add(body)
                return completion
            async with raw.parse() as chunks:
                async for chunk in chunks:
                    completion.add(Body.model_validate({"choices": [], **chunk.to_dict(warnings=False)}))
                    on_text(completion.text)
        completion.finish = completion.finish or "length"  # a stream that just stops was cut short
        return completion

    async def models(self) -> list[str]:
        with self._explained():
            return [str(model.id) for model in (await self._client.models.list()).data]

    async def close(self) -> None:
        await self._client.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except APIStatusError as error:
            retry_after = error.response.headers.get("retry-after")
            raise Rejected(self._why_rejected(error), error.status_code, str(error.body)[:2000], retry_after) from None
        except Exception as error:  # the package's own errors do not cover all that a server or a URL can cause
            causes = (error, error.__cause__)
            if too_large := next((one for one in causes if isinstance(one, LlmProblem)), None):
                raise too_large from None
            if any(isinstance(one, httpx2.RemoteProtocolError | httpx2.ReadError) for one in causes):
                raise LlmProblem("its server hung up before it had answered") from None
            if isinstance(error, APIConnectionError):
                raise Unreachable(f"its server could not be reached ({_ADDRESS})") from None
            raise LlmProblem(f"its server did not answer with a chat completion ({self._address_hint})") from None

    def _why_rejected(self, error: APIStatusError) -> str:
        match error.status_code:
            case 401 | 403:
                return 'its server refused the key (check it in "collision narrator" or OPENAI_API_KEY)'
            case 404 | 405 if self._lacks_v1:
                return f"its server has nothing at that address ({self._address_hint})"
            case 404:
                model = self._settings.model
                return f'its server does not know "{model}" (choose a model in "collision narrator" or COLLISION_MODEL)'
            case 429:
                return "its server says that the rate limit or the quota is used up"
            case 301 | 302 | 307 | 308:
                return f"its server points to another address ({self._address_hint})"
        return f"its server answered with error {error.status_code}"

    @property
    def _lacks_v1(self) -> bool:
        return "/v1" not in self._settings.base_url

    @property
    def _address_hint(self) -> str:
        return f"most addresses end in /v1: {_ADDRESS}" if self._lacks_v1 else _ADDRESS


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > LARGEST_ANSWER:
                raise LlmProblem("its server sent far too much")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _limit(response: httpx2.Response) -> None:
    if isinstance(response.stream, httpx2.AsyncByteStream):
        response.stream = _Limited(response.stream)


def _is_this_machine(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
