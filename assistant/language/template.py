"""Sentence templates, compiled to a graph that can both match a line and generate one.

word             that word            [a b]           optional
(a|b)            either               (a b)+          once or more
, or :           that mark, or the other, must stand here
{field:kind}     a slot; the kind defaults to the field's name
{+field:kind}    a slot whose values are gathered into a tuple
{_:kind}         a slot whose value is dropped
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.names import fold

_TOKEN = re.compile(r"\{[^}]*\}|[\[\]()|+,:]|[\w']+")


@dataclass(eq=False)
class Node:
    """One place in a template: a word, a slot or a mark."""

    word: str = ""
    field_name: str = ""
    kind: str = ""
    mark: str = ""
    follow: list["Node"] = field(default_factory=list, repr=False)
    is_last: bool = False

    def __post_init__(self) -> None:
        self.key = fold(self.word)


class _Fragment(NamedTuple):
    first: list[Node]
    last: list[Node]
    optional: bool


def compile_template(template: str) -> Node:
    """The graph's start: an empty node, followed by whatever can open the sentence."""
    tokens = deque(_TOKEN.findall(template))
    whole = _alternatives(tokens)
    if tokens:
        raise ValueError(f"unbalanced template: {template}")
    for node in whole.last:
        node.is_last = True
    return Node(follow=whole.first)


def nodes(start: Node) -> Iterator[Node]:
    """Every node that can be reached from this one."""
    seen, waiting = set(start.follow), deque(start.follow)
    while waiting:
        yield (node := waiting.popleft())
        waiting.extend(following for following in node.follow if following not in seen)
        seen.update(node.follow)


def _alternatives(tokens: deque[str]) -> _Fragment:
    first, last, optional = _sequence(tokens)
    while tokens and tokens[0] == "|":
        tokens.popleft()
        other = _sequence(tokens)
        first, last, optional = first + other.first, last + other.last, optional or other.optional
    return _Fragment(first, last, optional)


def _sequence(tokens: deque[str]) -> _Fragment:
    whole = _Fragment([], [], True)
    while tokens and tokens[0] not in ")]|":
        part = _item(tokens)
        _join(whole, part)
        whole = _Fragment(
            whole.first + part.first if whole.optional else whole.first,
            whole.last + part.last if part.optional else part.last,
            whole.optional and part.optional,
        )
    return whole


def _item(tokens: deque[str]) -> _Fragment:
    token = tokens.popleft()
    if token in "([":
        inner = _alternatives(tokens)
        tokens.popleft()
        part = inner._replace(optional=inner.optional or token == "[")
    else:
        node = _node(token)
        part = _Fragment([node], [node], False)
    if tokens and tokens[0] == "+":
        tokens.popleft()
        _join(part, part)
    return part


def _node(token: str) -> Node:
    if token.startswith("{"):
        field_name, _, kind = token[1:-1].partition(":")
        return Node(field_name=field_name, kind=kind or field_name)
    return Node(mark=token) if token in ",:" else Node(word=token)


def _join(before: _Fragment, after: _Fragment) -> None:
    for node in before.last:
        node.follow += after.first
