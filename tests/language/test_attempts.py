import pytest

from assistant.games.collision.story import kinds
from assistant.language import attempts

NAMES = ("Nell", "Otis", "Ivor the Kettle")


@pytest.mark.parametrize(
    ("said", "do", "doing", "thing", "kind"),
    [
        ("picking a padlock", "pick a padlock", "picking a padlock", "the padlock", "lock"),
        ("trying to hot-wire the van", "hot-wire the van", "hot-wiring the van", "the van", "steal_vehicle"),
        (
            "when she bribes Ivor the Kettle",
            "bribe Ivor the Kettle",
            "bribing Ivor the Kettle",
            "Ivor the Kettle",
            "bribe",
        ),
        ("while I hide my diary", "hide Nell's diary", "hiding Nell's diary", "Nell's diary", "stash"),
        ("to worm Ivor the Kettle's pony", "worm Ivor the Kettle's pony", None, "Ivor the Kettle's pony", "any_animal"),
        ("climbing a wall and cutting wires, badly", "climb a wall and cut wires", None, "the wall", "climb"),
        ("quietly turning the alarm off", "quietly turn the alarm off", None, "the alarm", "alarm"),
        ("driving to Leeds", "drive to Leeds", "driving to Leeds", None, "drive"),
    ],
)
def test_an_attempt_is_turned_and_its_kind_found(said, do, doing, thing, kind):
    attempt = attempts.read(said, "Nell", NAMES)
    fit = kinds.fits(attempt)[0]
    assert (attempt.do, attempt.doing, fit.thing and fit.thing.text, fit.name) == (
        do,
        doing or attempt.doing,
        thing,
        kind,
    )


@pytest.mark.parametrize("said", ["", "in the kitchen", "to the shops", "because it is dark"])
def test_words_with_no_deed_in_them_are_no_attempt(said):
    assert attempts.read(said, "Nell", NAMES) is None


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("Nell creeps round the back and tries the window.", [("Nell", "trying the window")]),
        (
            "Nell is going to lift the grate while Otis keeps watch",
            [("Nell", "lifting the grate"), ("Otis", "keeping watch")],
        ),
        ('Otis sighs. "Nell eats glass." He drilled the wall.', [("Otis", "drilling the wall")]),
        ("I'll bribe the porter", [(None, "bribing the porter")]),
        ("Nell is frightened. The door opens. Otis knows why.", []),
    ],
)
def test_prose_sets_up_attempts(prose, expected):
    assert attempts.intents(prose, NAMES) == expected
