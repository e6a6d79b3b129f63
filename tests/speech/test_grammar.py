from itertools import pairwise

import pytest

from assistant.language.line import Cast
from assistant.language.sentences import Language, Sentence
from assistant.language.slots import Name, Number
from assistant.language.template import nodes
from assistant.language.words import keys
from assistant.speech.grammar import move_phrases, phrases
from assistant.speech.lexicon import Lexicon
from assistant.speech.listener import Listener
from assistant.speech.soundalikes import soundalikes
from rules.core import Command
from tests.speech.sounds import scene


class Roll(Command):
    who: str
    faces: tuple[int, ...]


def test_the_model_knows_every_word_that_it_is_given(open_table, model):
    table = open_table()
    table.say("secondary Zoë Ó'Blathnaid-Przemek 3, forger, vinegar 2")
    words = {
        word
        for phrase in phrases(table.language, table.view().cast, Lexicon(model.knows, ()))
        for word in phrase.split()
    }
    assert {word for word in words if not model.knows(word)} == set()


def test_every_spoken_sentence_is_in_the_grammar_and_no_typed_one(table, model):
    said = move_phrases(table.language, table.view().cast, Lexicon(model.knows, ()))
    pairs = {pair for phrase in said for pair in pairwise(keys(phrase))}
    assert {("nora", "fails"), ("by", "twenty"), ("on", "doris"), ("flip", "chronology"), ("ten", "piss")} <= pairs
    assert not any("secondary" in pair for pair in pairs)
    words = {word for phrase in set(said) for word in keys(phrase)}
    spoken = [sentence for sentence in table.language.sentences if sentence.spoken]
    assert {
        node.key for sentence in spoken for node in nodes(sentence.start) if node.word and model.knows(node.key)
    } <= words


def test_another_game_with_dice_read_aloud_needs_no_change(model):
    rolls = Sentence("{who} rolls ({+faces:die})+", Roll, "Nora rolls 6 5", "real dice")
    language = Language({"dice": [rolls]}, {"who": Name("cast"), "die": Number(range(1, 7))})
    listener = Listener(model, language, Cast({"cast": ("Nora", "Pete")}))
    heard = listener.hear(scene("Nora rolls six five two", 0.6))
    assert [sentence.text for sentence in heard] == ["nora rolls six five two"]


@pytest.mark.parametrize(
    ("word", "alias"), [("knuckleduster", "knuckle duster"), ("Zoë", "zoe"), ("zbigniew", "z big new")]
)
def test_a_word_gets_stand_ins_that_sound_like_it(model, word, alias):
    assert alias in soundalikes(word, model.knows)


def test_a_stand_in_is_never_a_word_that_means_something_else(model):
    assert "seven" not in Lexicon(model.knows, reserved={"seven"}).sayings("Sevven", is_a_name=True)
    assert "seven" in Lexicon(model.knows, reserved=()).sayings("Sevven", is_a_name=True)
