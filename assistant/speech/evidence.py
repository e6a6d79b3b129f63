"""The chance that a candidate is what was said, and was meant for the table.

It is one logistic score. `benchmarks/speech/fit.py` fits the weights in prompts/speech/weights.toml.
Every margin is a difference of log likelihood, cut off where more would add nothing.
"""

import math
from typing import NamedTuple

import prompts


class Evidence(NamedTuple):
    # The sound
    shortfall: float  # by which it trails the likeliest guess
    shortfall_a_word: float  # a long sentence may trail further, since talk seldom resembles one by chance
    lead_over_talk: float  # over the best guess that is no sentence
    rival: float  # how near a sentence comes that means something else, or how far ahead it is
    close_rival: float  # the same for one of the manual's sentences, once it is within half that
    # The sentence
    length: float  # the logarithm of its words
    follows_a_mumble: float
    unplayed: float  # it is the move of somebody whom nobody is playing
    # Words that follow it
    odd_tail: float  # the grammar cannot take them for a description
    unconfirmed_tail: float  # nor can dictation
    remark: float  # dictation has them open as a remark does: "... would be daft"
    # People's own words
    loose: float
    unconfirmed: float  # dictation, given the grammar's names and numbers, does not make the same of them
    unsure: float  # typed, it would be asked about
    spare_words: float  # the logarithm of those that are no part of the move
    padded: float  # the same, where no name or number shows that it is about this game
    impersonal: float  # nor any "I" or "we"
    several: float  # moves, where a stray word may have made the second
    lost_subject: float  # somebody makes the move, and there is no telling who
    question: float

    @property
    def chance(self) -> float:
        weights = prompts.data("speech/weights")
        odds = weights["bias"] + sum(weights[name] * value for name, value in self._asdict().items())
        return 1 / (1 + math.exp(-odds))
