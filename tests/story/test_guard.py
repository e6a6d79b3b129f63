from dataclasses import replace

import pytest

from assistant.story.brief import Demands
from assistant.story.guard import objection


@pytest.mark.parametrize(
    ("move", "text", "expected"),
    [
        ("fails by 2", "Nell's torch dies, and then so does the conversation in the van.", None),
        ("fails by 2", "Nell dies of embarrassment when the trousers catch on the railing.", None),
        ("fails by 11", "Nell opens the freezer and a corpse slides out, wearing Nell's coat.", None),
        ("fails by 20", "The boiler blows up, and Nell is buried in a matchbox on Friday.", None),
        ("fails by 2", "Certainly! Nell trips over the cat and lands in the trifle.", "was not only the story"),
        ("fails by 2", "**Nell** trips over the cat and lands in the trifle.", "was not only the story"),
        ("fails by 2", "The cat takes Nell's ankle, and Nell succeeds only in falling in the trifle.", None),
        ("fails by 2", "Nell trips and trips and trips and trips and trips.", "went round in circles"),
        ("fails by 2", "Nell trips.", "was the wrong length"),
        ("fails by 2", "Nell trips over the cat and loses 2 vinegar for it.", "spoke of the game's numbers"),
        ("fails by 2", "Otis trips over the cat and lands in the trifle.", "was not about Nell"),
        ("fails by 2", "Nell opens the safe flawlessly and goes home for tea.", "told a success"),
        ("fails by 2", "Nell trips over the cat, hits the fender and dies.", "killed someone who lives"),
        ("fails by 5", "Nell opens the freezer and a corpse slides out.", "had a corpse in it"),
        ("fails by 14 in a fight", "Nell takes a slap and limps home to bed.", "left out the death"),
        ("fails by 19", "Nell is killed by a falling piano, in B flat.", "left out the explosion"),
        ("fails by 2", "Nell trips over the fucking cat and lands in the trifle.", "swore more than this table likes"),
    ],
)
def test_objections(table, move, text, expected):
    table.say(f"Nell {move}")
    story = table.view().story()
    assert objection(text, table.game.story.brief(story), story.tone) == expected


def test_a_name_that_ends_in_s_is_known_in_the_possessive(table):
    table.say("Otis fails by 2")
    story = table.view().story()
    assert (
        objection("The cat takes a liking to Otis's ankle, and keeps it.", table.game.story.brief(story), story.tone)
        is None
    )


@pytest.mark.parametrize("name", ["Nell", "Zoë", "McCoy", "O'Neil", "Ross", "DJ"])
def test_the_living_and_the_dead_are_known_however_a_name_is_spelt(table, name):
    table.say("Otis fails by 2")
    story = table.view().story()
    brief = table.game.story.brief(story)

    def objection_to(text, **demands):
        return objection(text, replace(brief, demands=Demands(**demands)), story.tone)

    assert objection_to(f"Later that night {name} buys a round.", dead=(name,)) == f"brought {name} back"
    assert objection_to(f"Later that night {name}'s hat turns up.", dead=(name,)) is None
    for death in (f"{name} trips over the cat and dies.", f"They find {name}'s body in the canal."):
        assert objection_to(death, subject=name, subject_dies=False) == "killed someone who lives"
