"""Another way to say a name, for when the speech model keeps missing it."""

from assistant.gamekit.commands import Request
from assistant.language.names import short_forms
from assistant.language.numbers import read_number
from assistant.language.sentences import COMMON_SLOTS, Language, typed
from assistant.language.slots import Name
from assistant.language.words import PLAIN_WORDS, keys
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S


class Alias(Request):
    name: str
    alias: str


class Aliases(Feature[S]):
    sentences = Language(
        {
            "setup": [
                typed("alias {name:anyone} : {alias:phrase}", Alias, "alias Ruth: rooster", "another way to say a name")
            ]
        },
        {**COMMON_SLOTS, "anyone": Name("cast")},
    )

    def handlers(self) -> Handlers:
        return {Alias: self._add}

    def _add(self, command: Alias, turn: Turn) -> Verdict:
        cast, words = self.table.view().cast, keys(command.alias)
        if read_number(words, 0) or PLAIN_WORDS.issuperset(words):
            return Verdict("refused", f'"{command.alias}" comes up in too many sentences. Choose a rarer word.')
        for kind in cast.roster:
            for form in short_forms(command.alias):
                if others := [name for name in cast.index(kind).find(keys(form)) if name != command.name]:
                    return Verdict("refused", f'"{form}" already means {others[0]}. Choose another word.')
        self.table.store.set("aliases", {**self.table.view().preferences.aliases, command.name: command.alias})
        return Verdict("ruled", f'{command.name} now answers to "{command.alias}".')
