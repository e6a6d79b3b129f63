import re
from itertools import product
from random import Random

import pytest

import prompts
from assistant.gamekit import naming
from assistant.story import guard, phrasebook
from assistant.story.tone import Tone
from rules.collision.chart import BANDS
from tests.scripts import narrations, play

CELLS = list(product(range(1, 21, 3), ["", " in a fight"]))


def lines_of(book):
    return [line for section in prompts.data(book).values() for lines in section.values() for line in lines]


@pytest.mark.parametrize(("degree", "fight"), CELLS)
def test_twelve_failures_in_a_cell_get_twelve_lines_that_name_the_character(open_table, degree, fight):
    table = open_table(cast='[[main]]\nname = "Nell"\npiss = 5\nvinegar = 5')
    play(table, "tone clean |\nsepia |\n" + f"Nell fails by {degree}{fight} |\nundo |\n" * 12)
    texts = {narration.text for narration in narrations(table)}
    assert len(texts) == 12
    assert [text for text in texts if "Nell" not in text or re.search('[{}<>|"]', text)] == []


def test_lines_stay_fresh_across_restarts(open_table):
    told = [narrations(table)[-1].text for table in (open_table() for _ in range(12)) if table.say("fail by 2")]
    assert len(set(told)) == 12


def test_no_line_serves_two_cells():
    books = ["collision/phrasebook/trouble", "collision/phrasebook/fight"]
    lines = [line for book in books for line in lines_of(book)]
    assert len(lines) == len(set(lines))
    assert all(tuple(prompts.data(book)) == BANDS for book in books)
    assert all("{who}" in line for line in lines)


@pytest.mark.parametrize("book", sorted(prompts.FOLDER.glob("*/phrasebook/*.toml")), ids=lambda path: path.stem)
def test_every_line_keeps_to_each_tone(book):
    for line in lines_of(str(book.relative_to(prompts.FOLDER).with_suffix(""))):
        for tone in (Tone("clean", "mild"), Tone("pub", "mild"), Tone("full", "gory")):
            text = phrasebook.fill(line, dict.fromkeys(phrasebook.fills_in(line), "Pat"), tone)
            assert not re.search("[{}<>|]", text)
            assert guard.off_tone(text, tone) is None, text


def test_a_line_suits_what_was_being_tried(table):
    play(table, "Nell fails by 2 hot-wiring the van |\n" + "another |\n" * 7)
    about_cars = set(map(phrasebook.line_key, prompts.data("collision/phrasebook/trouble")["1-3"]["cars"]))
    assert about_cars <= set(table._context.store.lines_used)


def test_subjects_are_kept_out(table):
    play(table, "keep out: dogs and police |\n" + "fail by 5 |\n" * 40)
    assert not re.search(
        r"\b(dogs?|greyhound|police|constable)\b", " ".join(one.text for one in narrations(table)), re.I
    )


def test_the_dead_stay_out_of_it(table):
    play(table, "Maureen dies |\nDerek dies |\n" + "Nell fails by 8 |\n" * 30)
    assert not re.search("Maureen|Derek|Allotment", " ".join(one.text for one in narrations(table)))


def test_a_death_in_a_flashback_is_only_a_tale(table):
    play(table, "flashback |\nNell fails by 20 |")
    codas = prompts.data("collision/phrasebook/moments")["flashback_coda"]["any"]
    assert narrations(table)[-1].text.endswith(tuple(phrasebook.fill(coda, {"who": "Nell"}, Tone()) for coda in codas))


def test_the_player_keeps_the_last_word(table):
    play(table, "keep 1 | refused\nanother | refused\nfail by 4 |\npitch nine | refused\npitch three |\nkeep two |")
    pitches = narrations(table)[1:]
    assert [pitch.pitch for pitch in pitches] == [1, 2, 3]
    assert len({pitch.text for pitch in pitches}) == 3
    assert table.view().last_move.narrations["story"].text == pitches[1].text
    play(table, "undo |\nkeep 1 | refused")


@pytest.mark.parametrize(
    "moves",
    [
        "Nell spends piss to survive",
        "Otis saves Nell",
        "Nell takes on Sheila",
        "GM voice over on Slab",
        "outline",
        "wrap up",
    ],
)
def test_other_moments_are_told_on_request_only(table, moves):
    table.say(moves)
    assert narrations(table) == []
    table.say("narrate")
    assert len(narrations(table)[0].text) > 30


def test_names_run_to_thousands_and_never_clash_with_the_cast(table):
    rng, cast = Random(1), table.view().cast.roster["cast"]
    assert len({table.game.prep.invent_name("", rng).name for _ in range(4000)}) > 2000
    names = " ".join(
        one.name
        for _ in range(100)
        for one in naming.invent(table.game.prep.invent_name, cast, "hitman", Tone(), rng, 6)
    )
    assert not re.search(r"\b(Derek|Ivor|Kettle|Slab|Sheila|Rita|Damp|Gloria)\b", names)
