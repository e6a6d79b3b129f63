"""A chat server mocked with respx."""

import json

import httpx

URL = "http://127.0.0.1:9/v1"


class ChatServer:
    """A mocked chat server. It gives its `answers` in turn, and then repeats the last."""

    def __init__(self, router):
        self.answers = []
        self.requests = []
        self.keys = []
        router.post(f"{URL}/chat/completions").mock(side_effect=self._answer)

    @staticmethod
    def completion(text, finish="stop"):
        choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish}
        return httpx.Response(200, json={"choices": [choice]})

    @property
    def last_prompt(self):
        return "\n".join(message["content"] for message in self.requests[-1]["messages"])

    async def _answer(self, request):
        self.requests.append(json.loads(request.content))
        self.keys.append(request.headers["authorization"].removeprefix("Bearer "))
        answer = self.answers.pop(0) if self.answers[1:] else self.answers[0]
        answer = await answer() if callable(answer) else answer
        if isinstance(answer, Exception):
            raise answer
        return self.completion(answer) if isinstance(answer, str) else answer
