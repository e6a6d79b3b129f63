"""The lists of everyday words in prompts/speech/decoys.toml."""

from functools import cache

import prompts


@cache
def decoys(kind: str) -> tuple[str, ...]:
    return tuple(prompts.data("speech/decoys")[kind].split())
