"""Another way to say a name, for when the speech model keeps missing it."""

from typing import Any

from assistant.language.line import Cast
from assistant.language.names import short_forms
from assistant.language.numbers import read_number
from assistant.language.words import PLAIN_WORDS, keys
from assistant.table.commands import Alias
from assistant.table.replies import Verdict
from assistant.table.store import Store

ALIASES = "aliases"  # the setting: for each full name, its one alias


def add_alias(store: Store[Any], cast: Cast, command: Alias) -> Verdict:
    words = keys(command.alias)
    if read_number(words, 0) or PLAIN_WORDS.issuperset(words):
        return Verdict("refused", f'"{command.alias}" comes up in too many sentences. Choose a rarer word.')
    for kind in cast.roster:
        for form in short_forms(command.alias):
            if others := [name for name in cast.index(kind).find(keys(form)) if name != command.name]:
                return Verdict("refused", f'"{form}" already means {others[0]}. Choose another word.')
    store.set(ALIASES, {**dict(cast.aliases), command.name: command.alias})
    return Verdict("ruled", f'{command.name} now answers to "{command.alias}".')
