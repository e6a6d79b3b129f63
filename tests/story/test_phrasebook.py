import re
from itertools import product
from random import Random

import pytest

import prompts
from assistant.gamekit import naming
from assistant.games.collision.story import kinds
from assistant.language import attempts
from assistant.story import guard, threads
from assistant.story.lines import Blanks, Line, lines
from assistant.story.tone import Tone
from rules.collision.chart import BANDS
from tests.scripts import narrations, play

CELLS = list(product(range(1, 21, 3), ["", " in a fight", " yodelling at a bus"]))
BOOKS = sorted({*prompts.FOLDER.glob("*/phrasebook/*.toml"), *prompts.FOLDER.glob("*/ladders/*.toml")})
BOOKS = [str(path.relative_to(prompts.FOLDER).with_suffix("")) for path in BOOKS if path.stem != "kinds"]


def lines_of(data):
    if isinstance(data, str):
        return [data] if " " in data else []
    return [line for part in (data.values() if isinstance(data, dict) else data) for line in lines_of(part)]


@pytest.mark.parametrize(("degree", "manner"), CELLS)
def test_eight_failures_in_a_cell_get_eight_lines_that_name_the_character(open_table, degree, manner):
    table = open_table(cast='[[main]]\nname = "Nell"\npiss = 5\nvinegar = 5')
    play(table, "tone clean |\n" + f"Nell fails by {degree}{manner} |\nundo |\n" * 8)
    texts = {narration.text for narration in narrations(table)}
    assert len(texts) == 8
    assert [text for text in texts if "Nell" not in text or re.search("[][{}<>|]|=>", text)] == []


def test_lines_stay_fresh_across_restarts(open_table):
    told = [narrations(table)[-1].text for table in (open_table() for _ in range(12)) if table.say("fail by 2")]
    assert len(set(told)) == 12


def test_every_kind_is_told_at_every_band_in_two_ways_and_each_rung_names_the_attempt():
    assert len(kinds.kinds()) >= 60
    for name, kind in kinds.kinds().items():
        ladders = prompts.data(f"collision/ladders/{kind.file}")[name]
        assert {ladder["mood"] for ladder in ladders} == {"silly", "dark"}, name
        for ladder, band in product(ladders, BANDS):
            rung = [Line(line) for line in lines_of(ladder[band])]
            assert all("who" in line.needs and line.needs & {"doing", "do", "thing"} for line in rung), (name, band)
            assert any(not line.source.startswith("(") and not line.needs & {"tool", "spot"} for line in rung), name


def test_at_least_150_lines_bring_a_thread_back():
    assert sum("{what}" in line for line in lines_of(prompts.data("collision/ladders/callbacks"))) >= 150


def test_no_line_stands_twice():
    every = [line for book in BOOKS for line in lines_of(prompts.data(book))]
    assert len(every) == len(set(every))


@pytest.mark.parametrize("book", BOOKS)
def test_every_line_keeps_to_each_tone_and_declares_a_real_thread(book):
    for line in map(Line, lines_of(prompts.data(book))):
        blanks = Blanks(dict.fromkeys(line.needs, "Pat"))
        for tone in (Tone("clean", "mild"), Tone("pub", "mild"), Tone("full", "gory")):
            text = re.sub(r"^\([a-z| ]+\) ", "", line.text(blanks, tone))
            assert not re.search("[][{}<>|]", text)
            assert guard.off_tone(text, tone) is None, text
        assert " => " not in line.source or line.settles or threads.declared(line.leaves(blanks, tone)), line


def test_subjects_are_kept_out(table):
    play(table, "keep out: dogs and police |\n" + "fail by 5 |\n" * 40)
    assert not re.search(
        r"\b(dogs?|greyhound|police|constable)\b", " ".join(one.text for one in narrations(table)), re.I
    )


def test_the_dead_stay_out_of_it(table):
    play(table, "Maureen dies |\nDerek dies |\n" + "Nell fails by 8 |\n" * 30)
    assert not re.search("Maureen|Derek|Allotment", " ".join(one.text for one in narrations(table)))


def codas(section, who):
    return tuple(line.text(Blanks({"who": who}), Tone()) for line in lines("collision/phrasebook/moments", section))


def test_a_death_in_a_flashback_is_only_a_tale(table):
    play(table, "flashback |\nNell fails by 20 |")
    assert narrations(table)[-1].text.endswith(codas("flashback_coda", "Nell"))


def test_only_a_main_is_left_on_the_brink_and_a_save_is_told(table):
    play(table, "Nell fails by 20 |")
    assert not narrations(table)[-1].text.endswith(codas("finish", "Nell"))
    play(table, "Otis saves Nell |")
    assert all(name in narrations(table)[1].text for name in ("Otis", "Nell"))
    play(table, "take over Slab |\nSlab fails by 20 |")
    assert narrations(table)[-1].text.endswith(codas("finish", "Slab"))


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


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("cooking the books", "forge"),
        ("cooking a goose", "cook"),
        ("entering a marrow in the show", None),
        ("sharing a tandem", None),
        ("finding out where Derek lives", None),
    ],
)
def test_a_verb_in_another_sense_does_not_reach_the_ladder_for_its_usual_one(said, kind):
    fits = kinds.fits(attempts.read(said, "Nell", ("Nell", "Damp Derek")))
    assert next((fit.name for fit in fits if fit.kind.file != "objects"), None) == kind
