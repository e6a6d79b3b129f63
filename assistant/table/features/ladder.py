"""Showing every way that an attempt could go wrong, before the player chooses."""

from dataclasses import replace

from assistant.gamekit.commands import LadderPlan, LadderRequest
from assistant.storage.records import LadderShown, Telling
from assistant.story import llm_narrator
from assistant.story.brief import Steer
from assistant.story.lines import Mood
from assistant.table.feature import Feature, Handlers
from assistant.table.replies import Verdict
from assistant.table.seats import Turn
from rules.core import Refusal, S


class Ladders(Feature[S]):
    """The sentences are the game's, since only some games have a chart."""

    def handlers(self) -> Handlers:
        return {LadderRequest: self._show}

    async def _show(self, request: LadderRequest, turn: Turn) -> Verdict:
        story = self.table.story()
        try:
            plan = request.plan(story, turn.seat.character)
        except Refusal as why:
            raise self.referee.refuse(why, story.state) from None
        is_still_fit = plan.shown and not any(story.tone.forbids(rung.text) for rung in plan.shown.rungs.values())
        rungs = plan.shown.rungs if plan.shown and is_still_fit else await self._written(plan)
        if not (is_still_fit and story.memory.scene.intents[-1:] == (plan.intent,)):
            self.keep(LadderShown(intent=plan.intent, opponent=plan.opponent, fight=plan.fight, rungs=rungs))
        shown = [band for band in rungs if plan.only in (None, band)]
        lines = [_heading(plan), *(f"{plan.names[band]} ({band})\n  {rungs[band].text}" for band in shown), plan.advice]
        facts = {
            "answered": True,
            "rungs": {band: rung.text for band, rung in rungs.items()},
            "rung_names": plan.names,
            "who": plan.intent.who,
            "attempt": plan.intent.doing,
        }
        return Verdict("ruled", "\n".join(lines), facts)

    async def _written(self, plan: LadderPlan) -> dict[str, Telling]:
        """The phrasebook fills any gaps that the LLM leaves, from one ladder if it can."""
        table, rungs = self.table, None
        if table.llm and self.storyteller.is_on:
            rungs = await table.try_the_llm(llm_narrator.ladder(table.llm, plan.briefs, lambda: table.view().tone))
        moods: tuple[Mood, ...] = ("silly", "dark")
        steer = Steer(mood=table.rng.choice(moods))
        return {
            band: (rungs or {}).get(band) or self.storyteller.at_once(replace(brief, steer=steer))
            for band, brief in plan.briefs.items()
        }


def _heading(plan: LadderPlan) -> str:
    against = f"against {plan.opponent}" if plan.opponent else "in a fight" if plan.fight else ""
    what = ", ".join(filter(None, [plan.intent.who, plan.intent.doing, against]))
    tip = (
        ""
        if plan.intent.doing or against
        else ' For one that fits, say what is being tried: "ladder: picking the lock".'
    )
    return (
        f"How it could go wrong{what and ' for '}{what}.{tip}"
        if plan.intent.who
        else f"How it could go wrong{what and ', '}{what}.{tip}"
    )
