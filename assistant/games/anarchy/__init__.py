"""Anarchy at the table."""

from assistant.gamekit.game import Display, Game, Preparation, Rulings, Storytelling, Vocabulary
from assistant.games.anarchy.display import board, buttons, crib, documents, summary
from assistant.games.anarchy.language import conflicts, sentences
from assistant.games.anarchy.prep import agenda, castfile, names, revising, spelling
from assistant.games.anarchy.rulings import answers, coach, dice, enquiries, refusals, rights, wording
from assistant.games.anarchy.story import briefs, happenings
from rules.anarchy import RULES, moves

GAME = Game(
    "anarchy",
    RULES,
    Vocabulary(sentences.LANGUAGE, sentences.roster, sentences.renames, conflicts.find, sentences.in_the_spotlight),
    Rulings(
        rights.right,
        wording.word,
        refusals.explain,
        answers.answer,
        enquiries.answer,
        wording.warning,
        roll=dice.roll,
        owed_question=coach.owed_question,
    ),
    Storytelling(
        happenings.happenings,
        lambda state: state.scene.number,
        lambda state: state.goal,
        moves.NextScene(),
        briefs.brief,
        briefs.complication,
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
        setup_topics=("setup", "blanks"),
        play_topics=("conflicts", "scenes"),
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
    ),
)
