"""Lines of the game's own words in any order, as a recogniser makes of talk."""

from random import Random

import pytest

from assistant import library
from assistant.language.lexicon import lexicon

LINES = 250
SMALL_WORDS = "I me my a the of to by and with in on for her it not is 's , . : ? one six 13 0 [unk] bag & - ' ( ñ"
VERBS = ["tries to", "runs", "works for", "takes on", "uses", "wants", "saves", "is"]
OPENINGS = {
    "collision": ["fail by 18", "Nell fails by 14 in a fight", "take over Derek", "freeze frame", "be the GM"],
    "anarchy": ["Ruth with wits against Gaunt", "roll", "next scene"],
}


def salad(rng, game, names):
    words = lexicon(game)
    pools = [sorted(words.spellings), sorted(words.other_words), names, SMALL_WORDS.split(), SMALL_WORDS.split()]
    opening = rng.choice(
        ["", "", "fail by six ", f"{rng.choice(names)} fails by four ", f"{rng.choice(names)} {rng.choice(VERBS)} "]
    )
    return opening + " ".join(rng.choice(rng.choice(pools)) for _ in range(rng.randint(1, 12)))


@pytest.mark.parametrize("game", OPENINGS)
def test_any_line_gets_a_reply_and_only_a_ruling_changes_the_game(open_table, game):
    rng, table = Random(game), open_table(rules=game, cast=library.ready_made(game).decode())
    names = [name for kind in table.view().cast.roster.values() for name in kind]
    for _ in range(LINES):
        if rng.random() < 0.1:
            table.say(rng.choice([*OPENINGS[game], "undo", "undo"]))
        line, before = salad(rng, game, names), table.view().summary
        reply = table.say(line, spoken=rng.random() < 0.5)
        assert reply.outcome == "ruled" or table.view().summary == before, line
