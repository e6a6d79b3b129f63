"""What must hold of each game that plugs into the table."""

import importlib

import pytest

import prompts
from assistant import games
from assistant.language.line import Line
from assistant.language.parser import understand
from assistant.language.sentences import Language
from assistant.table.features.help import pages
from rules.core import Command

pytestmark = pytest.mark.parametrize("rules", games.NAMES)


@pytest.fixture
def table(open_table, rules):
    """With the ready-made cast, and the Ruth whom the shared sentences name."""
    table = open_table(rules=rules)
    table.say("main Ruth piss 5 vinegar 5")
    return table


def examples(table):
    return {sentence.example: table.understand(sentence.example) for sentence in table.language.sentences}


def test_each_example_is_an_example_of_its_own_sentence(table, rules):
    for sentence in table.language.sentences:
        alone = understand(Language({"": [sentence]}, table.language.slots), Line(sentence.example, table.view().cast))
        assert isinstance(alone, Command), sentence.example
        assert table.understand(sentence.example) == alone


def test_every_move_has_a_sentence(table, rules):
    sayable = {type(command) for command in examples(table).values()}
    assert set(importlib.import_module(f"rules.{rules}.decide").DECIDERS) <= sayable


def test_every_refusal_has_wording(rules):
    codes = importlib.import_module(f"rules.{rules}.refusals").Why
    assert {why.name.lower() for why in codes} == set(prompts.data(f"{rules}/refusals"))


def test_every_sentence_is_on_a_help_page(table, rules):
    shown = "".join(table.say(f"help {topic}").text for topic in pages(rules))
    assert [example for example in examples(table) if example not in shown] == []


def test_every_prompt_renders(table, rules):
    story = table.view().story()
    brief = table.game.story.complication(story)
    assert "Who is who" in prompts.render(f"{rules}/world", **brief.context())
    assert "swearing" in prompts.render(f"{rules}/system", tone=story.tone)
    assert '"spy"' in prompts.render(f"{rules}/names", role="spy", cast=[], count=5, tone=story.tone)
    assert len(table.say("names for a spy").facts["names"]) >= 5
