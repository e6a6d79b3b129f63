"""Names on request: from the LLM if it gives enough good ones, and otherwise from the game's own parts."""

from collections.abc import Sequence

import prompts
from assistant.gamekit import naming
from assistant.gamekit.commands import Request
from assistant.gamekit.game import Gimmick
from assistant.language.sentences import Language, typed
from assistant.language.words import tidy
from assistant.llm.chat import Answer, ChatModel
from assistant.llm.conversation import Conversation
from assistant.llm.problems import Unfit
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import S

OFFERED, FEWEST = 6, 5
_LONGEST_REASON = 200


class Names(Request):
    role: str = ""


class _Idea(Answer):
    name: str
    reason: str


class _Ideas(Answer):
    names: list[_Idea]


class NameIdeas(Feature[S]):
    sentences = Language(
        {
            "questions": [
                typed(
                    "names [for [a|an|the] {role:phrase}]", Names, "names for a driver", "names, each with its reason"
                )
            ]
        },
        {},
    )

    def handlers(self) -> Handlers:
        return {Names: self._offer}

    async def _offer(self, wanted: Names, turn: Turn) -> Verdict:
        table, cast = self.table, self.table.view().cast.roster["cast"]
        from_llm = await table.try_the_llm(self._ask(table.llm, wanted.role, cast)) if table.llm else None
        tone = table.view().tone
        names = from_llm or naming.invent(table.game.prep.invent_name, cast, wanted.role, tone, table.rng, OFFERED)
        source = "llm" if from_llm else "phrasebook"
        lines = [f"Names from the {'LLM' if from_llm else source}:", *(f"  {one.name}: {one.reason}" for one in names)]
        facts = {"names": [one.name for one in names], "reasons": [one.reason for one in names], "source": source}
        return Verdict("ruled", "\n".join(lines), facts)

    async def _ask(self, llm: ChatModel, role: str, cast: Sequence[str]) -> list[Gimmick]:
        def check(answer: _Ideas) -> list[Gimmick]:
            offered = (Gimmick(tidy(one.name), tidy(one.reason)) for one in answer.names)
            usable = naming.distinct(filter(_is_usable, offered), cast, self.table.view().tone, OFFERED)
            if len(usable) < FEWEST:
                raise Unfit("its answer held too few usable names")
            return usable

        context = {"role": role, "cast": cast[:40], "count": OFFERED + 2, "tone": self.table.view().tone}
        request = prompts.render(f"{self.table.game.name}/names", **context)
        return await llm.structured(Conversation("", request), _Ideas, check, most_tokens=600)


def _is_usable(idea: Gimmick) -> bool:
    return naming.is_usable(idea.name) and 0 < len(idea.reason) <= _LONGEST_REASON
