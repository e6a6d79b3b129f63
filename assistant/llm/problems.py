"""The ways in which an LLM can be no help."""


class LlmProblem(Exception):
    """The LLM gave nothing usable. The message names the cause, and never holds the key or the server's own words."""


class Unfit(LlmProblem):
    """The server works, and this answer will not do. Another try might."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.detail = detail  # for the LLM alone, since it may quote the GM's secrets


class Stopped(LlmProblem):
    """Nobody wants the answer any more."""


class Unreachable(LlmProblem):
    """Nothing answers at the address."""


class Rejected(LlmProblem):
    """The server turned the request down."""

    def __init__(self, cause: str, status: int, complaint: str, retry_after: str | None) -> None:
        super().__init__(cause)
        self.status = status
        self.complaint = complaint  # the server's own words, to learn from and never to show
        self.retry_after = retry_after
