"""Collision at the table: its sentences, its wording and its narration."""

from assistant.games.collision import answers, briefs, castfile, gimmicks, refusals, seats, sentences, views, wording
from assistant.table.game import Game
from rules.collision import RULES

GAME = Game(
    name="collision",
    rules=RULES,
    language=sentences.LANGUAGE,
    roster=sentences.roster,
    public=views.public,
    summary=views.summary,
    title=views.title,
    banner=views.banner,
    word=wording.word,
    explain=refusals.explain,
    answer=answers.answer,
    is_for_the_gm=seats.is_for_the_gm,
    claim=seats.claim,
    brief=briefs.brief,
    invent_name=gimmicks.invent,
    read_cast=castfile.read,
)
