"""Making moves of an impression: for each likely kind, the manual's sentence, filled in with what the line names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

import prompts
from assistant.language import frames, new_names
from assistant.language.frames import Found, Situation
from assistant.language.impression import Impression
from assistant.language.parts import Cue, Parts, Span
from assistant.language.words import listed

_BLANK = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"\[(?P<mark>[\w ]+):(?P<words>[^]]*)]")
_BEFORE_THE_REST = listed("to is are as be want wants after for")
_WORTH_A_TRY = 0.35  # the chance of a move beside the likeliest
_LIKELY = 0.5  # of a choice in it
_MOST_TRIED = 24  # ways to fill in one sentence
_NOWHERE = 0, 0  # in the line, for what the story supplies

_Way = dict[str, Span]  # what goes in each blank


@dataclass(frozen=True)
class Hunches:
    game: str
    parts: Parts
    impression: Impression
    situation: Situation

    def __iter__(self) -> Iterator[Found]:
        """Legal moves, in the line's order. One is sure if the line leaves no other way to fill it in."""
        sentences = prompts.load(f"{self.game}/hunches", dict[str, list[str]])
        likeliest, *others = sorted(sentences, key=self.impression.chance, reverse=True)
        likely = [likeliest, *(mark for mark in others if self.impression.chance(mark) > _WORTH_A_TRY)]
        words = sorted((at, mark) for mark in likely if (at := self.impression.word_for(mark)) is not None)
        for at, mark in words[: frames.MOST_MOVES]:
            shapes = (_CHOICE.sub(self._if_likely, sentence) for sentence in sentences[mark])
            if found := next(filter(None, (self._filled(shape, Cue(at, at + 1, mark)) for shape in shapes)), None):
                self.situation.earlier.append(found.sentence)
                yield found

    def _if_likely(self, choice: re.Match[str]) -> str:
        return choice["words"] if self.impression.chance(choice["mark"]) > _LIKELY else ""

    def _filled(self, shape: str, cue: Cue) -> Found | None:
        options = {blank: self._options(blank, cue) for blank in _BLANK.findall(shape)}
        ways = (dict(zip(options, spans, strict=True)) for spans in islice(product(*options.values()), _MOST_TRIED))
        legal = (way for way in ways if _has_no_double(way) and self.situation.is_legal(_said(shape, way)))
        if (way := next(legal, None)) is None:
            return None
        is_sure = _is_all_in_the_line(way) and not any(map(_is_all_in_the_line, legal))
        spans = (cue, *(span for span in way.values() if span.end))
        who = way["who"].text if "who" in way else None
        return Found(_said(shape, way), spans, is_sure, frames.attempt(who, spans, self.parts) if who else "", who)

    def _options(self, blank: str, cue: Cue) -> list[Span]:
        """The likeliest first."""
        parts = self.parts
        match blank:
            case "who" | "target" | "name":
                return self._people(blank, cue)
            case "names":
                others = _first_of_each([one for one in parts.names("people") if not self._is_played(one)])
                return (
                    [Span(others[0].start, others[-1].end, " and ".join(one.text for one in others))] if others else []
                )
            case "asset":
                return sorted(parts.names("assets"), key=lambda one: abs(one.start - cue.start))
            case "n":
                return self._numbers(cue)
            case "new" | "rest":
                words = new_names.beside(cue, parts) if blank == "new" else self._rest(cue)
                return [Span(words.start, words.end, parts.quote(words.start, words.end))] if words else []
        return self._part(blank)

    def _people(self, blank: str, cue: Cue) -> list[Span]:
        """A player before the verb does it, to somebody after it. Failing those, the story supplies somebody."""
        parts, situation = self.parts, self.situation
        clause = parts.clause(cue)

        def unlikeliness(one: Span) -> tuple[bool, bool, int]:
            is_misplaced = (one.start < cue.start) == (blank == "target")
            distance = one.start - clause.stop if one.start in clause else abs(one.start - cue.start)
            return blank == "who" and not self._is_played(one), is_misplaced, distance

        spoken_of = [name for one in parts.people for name in frames.meanings(one, parts, situation)]
        supplied = {"who": [*spoken_of, situation.me, *situation.recent], "target": [*spoken_of, *situation.recent]}
        named = sorted(parts.names("people"), key=unlikeliness)
        if blank == "who" and any(one.end == cue.start for one in named):  # "Slab punches Nell" is not Nell's move
            return [one for one in named if one.start < cue.start]
        before = [one for one in parts.people if one.start < cue.start]
        if blank == "who" and before and not any(one.is_a_pronoun or self._is_played(one) for one in before):
            return named  # "Slab comes in and drags Otis out" is no bystander's move
        return _first_of_each([*named, *(Span(*_NOWHERE, name) for name in supplied.get(blank, ()) if name)])

    def _is_played(self, person: Span) -> bool:
        return person.text in self.situation.players

    def _numbers(self, cue: Cue) -> list[Span]:
        """Not one that belongs to another part, as in "two piss"."""
        parts = self.parts

        def unlikeliness(one: Span) -> tuple[bool, bool, int]:
            return parts.keys[one.start - 1] != "by", one.text == "one", abs(one.start - cue.start)

        free = sorted((one for one in parts.numbers if not parts.is_counted(one)), key=unlikeliness)
        return _first_of_each([Span(one.start, one.end, str(one.number)) for one in free])

    def _part(self, name: str) -> list[Span]:
        """Its last word; or its number, if it counts something."""
        parts = self.parts
        found = [one for one in parts.matches if one.text == name]
        if not parts.lexicon.cues.entries[name].counts:
            return _first_of_each([Span(one.start, one.end, parts.keys[one.end - 1]) for one in found])
        counted = [Span(one.start, one.end, str(one.bound["n"].number)) for one in found if "n" in one.bound]
        return _first_of_each(counted) or [Span(*_NOWHERE, "1") for _ in found[:1]]

    def _rest(self, cue: Cue) -> Span | None:
        """What follows a colon or a dash, or else a "to" or an "is", or else the clause."""
        parts, end = self.parts, len(self.parts.keys)
        mark = re.search(r":| [-=\u2013\u2014] ", parts.text)
        after_the_mark = (at for at, token in enumerate(parts.tokens) if mark and token.start > mark.start())
        after_a_word = (
            at + (parts.keys[at] != "to") for at in range(cue.start, end - 1) if parts.keys[at] in _BEFORE_THE_REST
        )
        start = next(after_the_mark, None) or next(after_a_word, None) or parts.clause(cue).stop
        return Span(start, parts.clause(Span(start, start + 1)).stop if not mark else end) if start < end else None


def _first_of_each(spans: list[Span]) -> list[Span]:
    return [span for at, span in enumerate(spans) if all(earlier.text != span.text for earlier in spans[:at])]


def _has_no_double(way: _Way) -> bool:
    people = [way[blank].text for blank in ("who", "target", "name") if blank in way]
    return len(set(people)) == len(people)


def _is_all_in_the_line(way: _Way) -> bool:
    return all(span.end for span in way.values())


def _said(shape: str, way: _Way) -> str:
    return _BLANK.sub(lambda blank: way[blank[1]].text, shape)
