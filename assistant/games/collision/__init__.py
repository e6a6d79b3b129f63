"""Collision at the table: its sentences, its wording and its narration."""

from assistant.games.collision import (
    answers,
    briefs,
    castfile,
    director,
    gimmicks,
    papers,
    prep,
    refusals,
    seats,
    sentences,
    views,
    wording,
)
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
    complication=director.complication,
    director=director.DIRECTOR,
    propose=prep.propose,
    setup_topics=("setup", "secrets", "roll-call"),
    play_topics=("failing", "conflicts", "piss", "death", "rigging", "tricks", "scenes"),
    sheet=papers.sheet,
    screenplay=papers.screenplay,
    write_cast=castfile.write,
    read_cast=castfile.read,
)
