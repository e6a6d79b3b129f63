"""Collision at the table."""

from assistant.gamekit.game import Display, Game, Preparation, Rulings, Storytelling, Vocabulary
from assistant.games.collision.display import board, buttons, crib, documents, summary
from assistant.games.collision.language import problems, sentences
from assistant.games.collision.prep import agenda, castfile, names, revising, spelling
from assistant.games.collision.rulings import answers, enquiries, refusals, rights, secrets, wording
from assistant.games.collision.story import briefs, happenings
from assistant.games.collision.story.solo import complications, director
from rules.collision import RULES, moves

GAME = Game(
    "collision",
    RULES,
    Vocabulary(sentences.LANGUAGE, sentences.roster, sentences.renames, problems.find, sentences.in_the_spotlight),
    Rulings(
        rights.right,
        wording.word,
        refusals.explain,
        answers.answer,
        enquiries.answer,
        wording.warning,
        secrecy=secrets.SECRECY,
        claim=rights.claim,
        as_intended=rights.as_intended,
    ),
    Storytelling(
        happenings.happenings,
        lambda state: state.scene_number,
        lambda state: state.downer,
        moves.EndScene(),
        briefs.brief,
        complications.complication,
        director.DIRECTOR,
    ),
    Preparation(
        agenda.agenda,
        agenda.take,
        revising.revise,
        revising.pointers,
        spelling.spell,
        spelling.gm_sheet,
        spelling.read_back,
        names.invent,
        setup_topics=("setup", "secrets", "roll-call"),
        play_topics=("failing", "conflicts", "piss", "death", "rigging", "tricks", "scenes"),
        read_cast=castfile.read,
        write_cast=castfile.write,
    ),
    Display(
        summary.summary,
        summary.title,
        summary.banner,
        board.board,
        buttons.playable,
        buttons.for_a_player,
        buttons.for_the_gm,
        documents.sheet,
        documents.screenplay,
        documents.actor,
        crib.crib,
        buttons.handover,
    ),
)
