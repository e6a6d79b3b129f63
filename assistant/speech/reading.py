"""What one guess of the recogniser's would mean, if it were right."""

from dataclasses import dataclass

from assistant.language.description import Description
from assistant.language.line import Cast, Line
from assistant.language.parser import sentences_within, understand
from assistant.language.questions import Question, is_no
from assistant.language.sentences import Language
from assistant.language.slots import Name, Number
from assistant.language.template import Node
from assistant.language.words import AFTERTHOUGHTS
from assistant.speech.lexicon import Lexicon
from assistant.speech.model import Guess
from rules.core import Command


@dataclass(frozen=True)
class Reading:
    text: str
    meaning: Command | str  # a string is an answer to the open question, or the question that the sentence raises
    score: float
    tail_starts: float | None = None  # when more words follow, which may describe the move or show it to be talk
    may_go_on: bool = False


@dataclass
class Reader:
    language: Language
    cast: Cast
    lexicon: Lexicon

    def read(self, guess: Guess, question: Question | None) -> Reading | None:
        restored = self.lexicon.restore(guess.words)
        words = [word for _, word in restored]
        text = " ".join(words)
        if question and (answer := question.chosen(text) or (is_no(text) and "no")):
            return Reading(answer, answer, guess.score)
        line = self._line(text)
        paths = sentences_within(self.language, line)
        if not paths:
            return None
        end = max(path.at for path in paths)
        last_nodes = [path.node for path in paths if path.at == end]
        sentence = line.quote(0, end)
        meaning = understand(self.language, self._line(sentence))
        if meaning is None:
            return None
        meant = meaning.text if isinstance(meaning, Question) else meaning
        if all(key in AFTERTHOUGHTS for key in line.keys[end:]):
            return Reading(sentence, meant, guess.score, may_go_on=any(map(self._has_a_blank_to_come, last_nodes)))
        if any(self._is(Description, after) for node in last_nodes for after in node.follow):
            first_of_tail, _ = restored[min(len(sentence.split()), len(restored) - 1)]
            return Reading(sentence, meant, guess.score, tail_starts=guess.starts[first_of_tail])
        return None

    def is_a_sentence(self, text: str) -> bool:
        return understand(self.language, self._line(text)) is not None

    def _line(self, text: str) -> Line:
        return Line(text, self.cast, spoken=True)

    def _has_a_blank_to_come(self, node: Node) -> bool:
        """Whether a name or a number could follow within a word: "... and Doris", "... with two piss"."""
        soon = [*node.follow, *(later for after in node.follow if after.word for later in after.follow)]
        return any(self._is(Name, after) or self._is(Number, after) for after in soon)

    def _is(self, kind: type, node: Node) -> bool:
        return isinstance(self.language.slots.get(node.kind), kind)
