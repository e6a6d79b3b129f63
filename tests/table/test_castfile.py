import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant import games, library
from assistant.export import Format, export
from assistant.gamekit import castfile
from assistant.gamekit.castfile import CastError

CLEAN = """
rules = "collision"
[[main]]
name = "Zoë"
piss = 3
vinegar = 7
[[secondary]]
name = "Damp Derek"
stereotype = "fence"
vinegar = 3
works_for = "Auntie Maureen"
[[secondary]]
name = "Auntie Maureen"
stereotype = "boss"
vinegar = 18
organization = { name = "the Society", size = "30" }
[[link]]
from = "Zoë"
to = "Damp Derek"
label = "owes money to"
"""


def events_of(content):
    return castfile.first_step(games.load("collision"), castfile.parse(content)).events


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("name", "Name").replace("[[main]]", "[[Main]]").replace("works_for", "Works-For"),
        CLEAN.replace("[[secondary]]", "[[Secondary]]", 1),
        CLEAN.replace('= "Auntie Maureen"', '= "auntie maureen"', 1).replace('from = "Zoë"', 'from = "ZOE"'),
        CLEAN.replace('to = "Damp Derek"', 'to = "Derek"'),
        CLEAN.replace('= "', '= "  ').replace("Damp Derek", "Damp \u00a0Derek "),
        CLEAN.replace("= 18", '= "18"').replace('"30"', "30"),
        CLEAN.replace("ë", "e\u0308"),
        CLEAN.replace("organization", "organisation"),
        f"Here is your cast:\n\n```toml{CLEAN}```\nHave fun!",
        CLEAN.replace(" = ", "\u00a0=\u00a0").replace("\npiss", "\n\u200bpiss"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_game(saved):
    assert events_of(saved.encode()) == events_of(CLEAN.encode())


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("piss", "pis"), 'main 1: "pis" is not a key. Did you mean "piss"?'),
        (CLEAN.replace("[[link]]", "[[links]]"), '"links" is not a key. Did you mean "link"?'),
        (CLEAN.replace("piss = 3", "piss = 3\nPiss = 4"), 'main 1: "piss" is given twice'),
        (CLEAN.replace("piss = 3\n", ""), "main 1, piss: it is missing"),
        (CLEAN.replace("piss = 3", "piss = true"), "main 1, piss: it should be a whole number"),
        (CLEAN.replace("piss = 3", "piss = 4"), "main 1: A main splits exactly 10"),
        (
            CLEAN.replace('to = "Damp Derek"', 'to = "Damp Derk"'),
            'link 1: "Damp Derk" is not in the cast. Did you mean Damp Derek?',
        ),
        (CLEAN.replace("[[main]]", "[main]"), "main: it should be a list"),
        (CLEAN.replace('"fence"', "“fence”"), "curly quotes"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"#" * (castfile.LARGEST_FILE + 1), "larger than"),
    ],
    ids=range(11),
)
def test_a_bad_cast_names_the_place_and_leaves_no_game(tmp_path, content, message):
    with pytest.raises(CastError, match=re.escape(message)):
        library.create(tmp_path / "game", cast=content if isinstance(content, bytes) else content.encode())
    assert list(tmp_path.iterdir()) == []


VALUES = st.sampled_from(
    ["1", "-1", "1e99", "nan", '""', '"x"', '"?"', "[]", "[1]", "{}", "true", "1979-05-27", "9" * 30]
)


@pytest.mark.parametrize("rules", games.NAMES)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_any_damage_gives_a_game_or_a_plain_error(rules, data):
    lines = library.ready_made(rules).decode().splitlines()
    at = data.draw(st.integers(0, len(lines) - 1))
    lines[at] = data.draw(st.text(max_size=8) | VALUES.map(lambda value: f"{lines[at].split('=')[0]} = {value}"))
    try:
        step = castfile.first_step(games.load(rules), castfile.parse("\n".join(lines).encode()))
    except CastError as error:
        assert str(error)
    else:
        assert step.events


def test_the_fullest_notes_can_be_exported_and_read_back(table, tmp_path):
    for number in range(130):
        table.say(f"note: {number} {'नम ' * 1300}")
    library.create(tmp_path / "copy", cast=export(table.view(), Format.CAST))
    with library.open_table(tmp_path / "copy") as copy:
        assert copy.view().secrets == table.view().secrets
