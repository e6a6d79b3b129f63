import io
import json

import pytest
from markdown_it import MarkdownIt
from screenplain import types
from screenplain.parsers import fountain

from assistant import games, library
from assistant.export import Format, export
from tests.scripts import narrations, play

NASTY = '<b>Sol</b> & "Sons" *x* [[y]] /* z'

EVENING = f"""
    note: the vicar did it |
    main {NASTY} piss 5 vinegar 5 |
    link Sol to Nell: # `hates` |
    roll call Slab: ironing a balaclava |
    Nell fails by 9 |
    Otis fails by 2 |
    tell it: UNDONE |
    undo |
    Sol fails by 3 |
    tell it: INT. NOT A HEADING ] |
    freeze frame |
    voice over: Nell had never been lucky. |
    flashback |
    Rita succeeds |
    end scene |
    Slab dies |
    wrap up |
"""


@pytest.fixture
def evening(table):
    play(table, EVENING)
    return table


@pytest.mark.parametrize("wanted", [Format.MARKDOWN, Format.FOUNTAIN, Format.JSON])
def test_the_story_holds_what_was_kept_and_no_secret(evening, wanted):
    text = export(evening.view(), wanted).decode()
    assert max(narrations(evening)[0].text.replace('"', ".").split("."), key=len) in text
    assert [word for word in ("vicar did", "Swiss", "UNDONE") if word in text] == []


@pytest.mark.parametrize("rules", games.NAMES)
def test_a_cast_reads_back_without_loss(open_table, tmp_path, rules):
    table = open_table(rules=rules, cast="")
    play(table, "do it all for me |")
    if rules == "collision":
        play(table, f"note: {NASTY} \\ |\nnote: two |\nreveal note 2 |\nreveal the twist |\nroll call bonus off |")
    library.create(tmp_path / "copy", cast=export(table.view(), Format.CAST))
    with library.open_table(tmp_path / "copy") as copy:
        assert copy.view().own_state == table.view().own_state


def test_a_cast_from_mid_game_starts_afresh(table, tmp_path):
    play(table, "Nell spends piss to survive |\nSlab dies |")
    library.create(tmp_path / "copy", cast=export(table.view(), Format.CAST))
    with library.open_table(tmp_path / "copy") as copy:
        play(copy, "status | Nell.piss=3; Slab.status=alive")


def test_text_stays_text_in_markdown(evening):
    page = MarkdownIt().render(export(evening.view(), Format.MARKDOWN).decode())
    assert "<li>&lt;b&gt;Sol&lt;/b&gt; &amp; &quot;Sons&quot; *x* [[y]] /* z: piss 5" in page
    assert "<b>" not in page and "<code>hates" not in page


def test_the_screenplay_parses_as_it_was_meant(evening):
    script = list(fountain.parse(io.StringIO(export(evening.view(), Format.FOUNTAIN).decode())))
    headings = [str(part.line) for part in script if isinstance(part, types.Slug)]
    assert headings == ["OPENING TITLES", "SCENE 1", "FLASHBACK", "BACK IN THE PRESENT"]
    assert "Nell had never been lucky" in [str(part.blocks[0][1]) for part in script if isinstance(part, types.Dialog)]
    cards = [str(part.lines[0]) for part in script if isinstance(part, types.Action) and part.centered]
    assert "BODY COUNT: 1 (Slab)" in cards
    assert NASTY.replace("[[y]]", "[ [y] ]") in cards


def test_a_pdf(evening):
    assert export(evening.view(), Format.PDF).startswith(b"%PDF")


def test_a_pdf_names_each_letter_that_it_cannot_show(table):
    play(table, "rename Nell to Nguyễn |\nrename Otis to Zoë 李 |\nNguyễn fails by 1 |\nZoë fails by 1 |")
    export(table.view(), Format.PDF, warn=(warnings := []).append)
    assert '"ê" for latin small letter e with circumflex and tilde' in warnings[0]
    assert '"?" for cjk unified ideograph-674e' in warnings[0]
    assert "diaeresis" not in warnings[0]


def test_an_export_can_go_to_a_new_file_and_only_to_a_new_one(evening, collision, game_file):
    """PowerShell's > would write it again as UTF-16."""
    arguments = ("export", "--game", game_file, "--format", "pdf", "--output")
    assert collision(*arguments, story := game_file.with_suffix(".pdf")).stderr == ""
    assert story.read_bytes().startswith(b"%PDF")
    assert "exists already" in collision(*arguments, game_file).stderr


def test_the_command(evening, collision, game_file):
    assert json.loads(collision("export", "--game", game_file, "--format", "json").stdout)["state"]["over"]
    assert "There is no game at" in collision("export", "--game", game_file.with_name("x"), "--format", "json").stderr


def test_the_screenplay_does_not_say_who_began_a_conflict(open_table):
    table = open_table(rules="anarchy")
    table.say("Ruth with wits against Gaunt")
    assert "!Now it is between Ruth and Inspector Gaunt." in export(table.view(), Format.FOUNTAIN).decode()


@pytest.mark.parametrize(
    ("deed", "talk"),
    [
        ("Otis punches the bouncer", ", he's about vinegar 6"),
        ("Otis tries to sweet-talk Sheila Two Dinners", ", no fighting, and goes for the win"),
    ],
)
def test_a_deed_reaches_the_screenplay_without_the_talk_about_the_game(table, deed, talk):
    table.say(deed + talk)
    assert f"!{deed}.\n" in export(table.view(), Format.FOUNTAIN).decode()
