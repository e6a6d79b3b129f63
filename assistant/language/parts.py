"""Finding the parts of a move in a line: who, which verb, how much, against whom; and whether it is meant."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from assistant.language import english
from assistant.language.lexicon import Lexicon, Pattern, Patterns
from assistant.language.line import Cast
from assistant.language.numbers import read_number
from assistant.language.run_ons import in_clauses
from assistant.language.slips import mended
from assistant.language.template import Node
from assistant.language.tokens import JOINTS, tokenise
from assistant.language.words import listed

FIRST_PERSON = listed("i me my myself mine")
_PRONOUNS = FIRST_PERSON | listed("he she him her his herself himself")
_NOT_A_NUMBER_AFTER = listed("this that little next last the which each no any another big small new same first other")
_SUBJECTS = listed("that this it there we they you a")
_BEFORE_AN_ASSET = listed("her his my their use add plus and with in on tap convert")
_HARMLESS = ("innocent", "request", "plea")  # signs that cancel any other within them
_ROUND_NUMBERS = {"couple": 2, "dozen": 12}
_PUNCTUATED = re.compile(r"[,.;:!?\u2013\u2014] | - ")
_LONGEST_GAP = 4  # words that {some} may skip
_DESCRIBING = listed(
    "of to on as while whilst with at in from for about over behind outside inside by showing where when through back"
)


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str = ""  # a full name, or the word itself
    number: int = 0
    is_a_pronoun: bool = False

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


@dataclass(frozen=True)
class Cue(Span):
    """Words that the lexicon knows. `text` is the name of their entry."""

    is_sure: bool = True
    bound: Mapping[str, Span] = field(default_factory=dict)


class Parts:
    def __init__(self, text: str, cast: Cast, lexicon: Lexicon) -> None:
        self.text, self.cast, self.lexicon = text, cast, lexicon
        self._as_typed = tokenise(text)
        self.tokens = mended(self._as_typed, cast, lexicon)
        self.keys = [token.key for token in self.tokens]
        self._slots: dict[str, list[Span]] = {}
        if not _PUNCTUATED.search(text):
            names = {name.start: name.end for name in self.names("people")}
            self.tokens = in_clauses(self.tokens, names, lexicon.asides)

    @property
    def mended_text(self) -> str:
        return self.text if self.keys == [token.key for token in self._as_typed] else " ".join(self.keys)

    def names(self, kind: str) -> list[Span]:
        """Of one kind on the game's roster."""
        if kind not in self._slots:
            self._slots[kind] = list(self._names(kind)) if kind in self.cast.roster else []
        return self._slots[kind]

    @cached_property
    def people(self) -> list[Span]:
        """Names and pronouns, in order."""
        named = self.names("people")
        pronouns = [Span(at, at + 1, key, is_a_pronoun=True) for at, key in enumerate(self.keys) if key in _PRONOUNS]
        spoken_of = [*named, *(one for one in pronouns if not self.tokens[one.start].is_quoted)]
        return sorted(spoken_of, key=lambda span: span.start)

    @cached_property
    def numbers(self) -> list[Span]:
        found: list[Span] = []
        for at, key in enumerate(self.keys):
            is_a_pronoun = key == "one" and at and self.keys[at - 1] in _NOT_A_NUMBER_AFTER
            if (
                key != "minus"
                and not (found and at < found[-1].end)
                and not is_a_pronoun
                and not self.tokens[at].is_quoted
            ):
                in_the_clause = [one.key for one in self.tokens[at : at + 3] if one.clause == self.tokens[at].clause]
                if number := read_number(in_the_clause, 0):
                    found.append(Span(at, at + number[1], key, number[0]))
                elif key in _ROUND_NUMBERS and self.keys[at - 2 : at] == ["by", "a"]:
                    found.append(Span(at, at + 1, key, _ROUND_NUMBERS[key]))
        return found

    @cached_property
    def every_cue(self) -> list[Cue]:
        """Where two overlap, the longer."""
        kept: list[Cue] = []
        cues = (cue for cue in self.matches if not self.lexicon.cues.entries[cue.text].is_a_hint)
        for cue in sorted(cues, key=lambda cue: (-self._own_words(cue), not cue.is_sure)):
            if not any(self._clash(cue, other) for other in kept):
                kept.append(cue)
        return sorted(kept, key=lambda cue: cue.start)

    @cached_property
    def cues(self) -> list[Cue]:
        """Those that are meant: not supposed, denied or remembered."""
        meant = [cue for cue in self.every_cue if self.is_meant(cue)]
        meant = [cue for cue in meant if self.is_a_question or self._sentence(cue) not in self._questions]
        doubts = {at for sign in self.signs if sign.text == "doubting" for at in self.clause(sign)}
        return [replace(cue, is_sure=False) if cue.start in doubts else cue for cue in meant]

    def all_of(self, *names: str) -> list[Cue]:
        return [cue for cue in self.cues if cue.text in names]

    def has_hint(self, name: str) -> bool:
        return any(cue.text == name and self.is_meant(cue) for cue in self.matches)

    def is_counted(self, number: Span) -> bool:
        """As "two" is in "two piss"."""
        return any(cue.overlaps(number) and self.lexicon.cues.entries[cue.text].counts for cue in self.every_cue)

    @property
    def is_taken_back(self) -> bool:
        """Not by a "nah" that comes before the move, nor by words that ask to undo or correct the last."""
        signs = [sign for sign in self.signs if sign.text == "taking_back"]
        if not signs or not self.cues:
            return bool(signs)
        first = self.cues[0]
        is_about_the_last = first.text == "undo" or any(cue.text.startswith("correct") for cue in self.cues)
        return first.start < signs[-1].end and not is_about_the_last

    def has_sign(self, name: str) -> bool:
        return any(sign.text == name for sign in self.signs)

    @cached_property
    def signs(self) -> list[Cue]:
        """A request such as "I would like" is no supposition, and a cue may hold its own "not"."""
        found = list(self.find(self.lexicon.signs))
        innocent = [sign for sign in found if sign.text in _HARMLESS]
        return [
            sign
            for sign in found
            if sign in innocent or not any(other.start <= sign.start and sign.end <= other.end for other in innocent)
        ]

    @cached_property
    def is_a_question(self) -> bool:
        """One with no move beside it. Asking politely for something is not a question."""
        has_a_move = any(cue.is_sure and self._sentence(cue) not in self._questions for cue in self.every_cue)
        return bool(self._questions) and not (has_a_move and (self.numbers or self.people))

    @cached_property
    def _questions(self) -> set[int]:
        """The sentences that are."""
        after = [self.text[one.end : following.start] for one, following in pairwise(self.tokens)]
        after += [self.text[last.end :] for last in self.tokens[-1:]]
        marked = {
            token.sentence for token, gap in zip(self.tokens, after, strict=True) if "?" in gap and not token.is_quoted
        }
        asking = [
            one for one in self.signs if one.text in ("asking", "plea") or (one.text == "question" and self._opens(one))
        ]
        requests = {self._sentence(sign) for sign in self.signs if sign.text == "request"}
        return (marked | set(map(self._sentence, asking))) - requests

    def _sentence(self, span: Span) -> int:
        return self.tokens[span.start].sentence

    def is_meant(self, cue: Span) -> bool:
        first = self.tokens[cue.start]
        is_past = any(map(english.is_past, self.keys[self.clause(cue).start : cue.end]))
        for sign in self.signs:
            token = self.tokens[sign.start]
            if sign.text == "idiom" and sign.overlaps(cue) and sign.end - sign.start >= min(cue.end - cue.start, 3):
                return False
            is_its_own = sign.overlaps(cue) and cue.start <= sign.start and not any(map(sign.overlaps, _gaps(cue)))
            if is_its_own or token.sentence != first.sentence:
                continue
            is_before, is_in_the_clause = sign.start < cue.start, token.clause == first.clause
            leads_up_to_it = is_before and (token.stretch == first.stretch or self._shares_a_subject(sign, cue))
            voids = {
                "remembering": is_before or is_past,
                "supposing": is_before or is_in_the_clause,
                "denying": (is_before or sign.overlaps(cue)) and is_in_the_clause,
                "wondering": is_in_the_clause or leads_up_to_it,
            }
            if voids.get(sign.text):
                return False
        return True

    def clause(self, span: Span) -> range:
        first, last = (self._clauses[self.tokens[at].clause] for at in (span.start, span.end - 1))
        return range(first.start, last.stop)

    @cached_property
    def _clauses(self) -> dict[int, range]:
        starts = {token.clause: at for at, token in reversed(list(enumerate(self.tokens)))}
        return {token.clause: range(starts[token.clause], at + 1) for at, token in enumerate(self.tokens)}

    @cached_property
    def _edges(self) -> set[int]:
        """Where a pattern's comma can stand: between clauses, or within an "okay" or a "please" of there."""
        edges = set()
        for clause in self._clauses.values():
            telling = [at for at in clause if self.keys[at] not in self.lexicon.asides | JOINTS] or [clause.start]
            edges |= {*range(clause.start, telling[0] + 1), *range(telling[-1] + 1, clause.stop + 1)}
        return edges

    def strays(self, cue: Span, described: bool = False) -> list[int]:
        """The words of the cue's clause that are no part of any move."""
        description = self.description_start(cue) if described else None
        return [
            at for at in self.clause(cue) if at not in self._accounted_for and (not description or at < description)
        ]

    @cached_property
    def is_anchored(self) -> bool:
        """In this game, by somebody's name or by a word that only its players would use."""
        has_a_word = any(not token.forms.isdisjoint(self.lexicon.anchors) for token in self.tokens)
        return bool(has_a_word or self.names("people") or self.names("assets"))

    @property
    def unexplained(self) -> list[int]:
        return [at for at in range(len(self.keys)) if at not in self._accounted_for]

    @property
    def strange(self) -> list[int]:
        """The unexplained words that no sign or question uses either."""
        return [at for at in self.unexplained if self.tokens[at].forms.isdisjoint(self.lexicon.other_words)]

    def runs_on(self, cue: Span, strays: list[int]) -> bool:
        """Into a longer phrase, as in "a black and white photograph" and "save me a slice"."""
        is_counted = any(number.start == cue.end for number in self.numbers)
        has_an_article = self.keys[cue.end : cue.end + 1] in (["a"], ["an"], ["some"], ["his"], ["her"], ["your"])
        return cue.end in strays or ((is_counted or has_an_article) and cue.end + 1 in strays)

    def description_start(self, cue: Span) -> int | None:
        for at in range(cue.end, self.clause(cue).stop):
            opens = self.keys[at] in _DESCRIBING or (english.is_ing(self.keys[at]) and at not in self._accounted_for)
            if opens and any(later not in self._accounted_for for later in range(at, self.clause(cue).stop)):
                return at
            if at not in self._accounted_for:
                break
        return None

    def story_clauses(self, apart_from: list[Span]) -> list[range]:
        """Those that tell something, and hold none of these spans."""
        taken = {self.tokens[at].clause for span in apart_from for at in range(span.start, span.end)}
        starts = {token.clause: at for at, token in reversed(list(enumerate(self.tokens))) if token.clause not in taken}
        clauses = [self.clause(Span(at, at + 1)) for at in sorted(starts.values())]
        return [clause for clause in clauses if any(at not in self._accounted_for for at in clause)]

    def quote(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def find(self, patterns: Patterns) -> Iterator[Cue]:
        for at, token in enumerate(self.tokens):
            openings = [*token.forms, *(f"{{{kind}}}" for kind in self._slots_at.get(at, ()))]
            openings += [","] * (at in self._edges)
            begun = {id(one): one for opening in openings for one in patterns.by_opening.get(opening, ())}
            for pattern in begun.values() if not token.is_quoted else ():
                if cue := self._longest(pattern, at):
                    yield cue

    def _longest(self, pattern: Pattern, start: int) -> Cue | None:
        waiting: list[tuple[Node, int, dict[str, Span]]] = [(pattern.start, start, {})]
        best, seen = None, set()
        while waiting:
            node, at, bound = waiting.pop()
            if node.is_last and at > start and (not best or at > best.end):
                best = Cue(start, at, pattern.name, is_sure=pattern.is_sure, bound=bound)
            for following in node.follow:
                for span in self._fills(following, at, start):
                    if (following, span.end) not in seen:
                        seen.add((following, span.end))
                        waiting.append(
                            (following, span.end, bound | {following.field_name: span} if following.kind else bound)
                        )
        return best

    def _fills(self, node: Node, at: int, start: int) -> Iterator[Span]:
        """A pattern keeps to one sentence, and its gaps to one clause."""
        is_over = at == len(self.tokens) or self.tokens[at].sentence != self.tokens[start].sentence
        if node.mark:
            yield from [Span(at, at)] * (at in self._edges)
        elif is_over:
            return
        elif node.kind == "some":
            ends = range(at + 1, min(at + _LONGEST_GAP, len(self.tokens)) + 1)
            yield from (Span(at, end) for end in ends if self.tokens[end - 1].clause == self.tokens[at - 1].clause)
        elif node.kind:
            yield from self._slots_at.get(at, {}).get(node.kind, ())
        elif node.key in self.tokens[at].forms:
            yield Span(at, at + 1)

    @cached_property
    def _slots_at(self) -> dict[int, dict[str, list[Span]]]:
        kinds = {"who": self.people, "target": self.people, "n": self.numbers, "asset": self.names("assets")}
        slots: dict[int, dict[str, list[Span]]] = {}
        for kind, spans in (kinds | {"name": self.names("people")}).items():
            for span in spans:
                slots.setdefault(span.start, {}).setdefault(kind, []).append(span)
        return slots

    @cached_property
    def _accounted_for(self) -> set[int]:
        spans = [*self.every_cue, *self.people, *self.numbers, *self.names("assets")]
        spans += [sign for sign in self.signs if sign.text in _HARMLESS]
        glue = {at for at, token in enumerate(self.tokens) if not token.forms.isdisjoint(self.lexicon.glue)}
        return glue | {at for span in spans for at in range(span.start, span.end)}

    @cached_property
    def matches(self) -> list[Cue]:
        return list(self.find(self.lexicon.cues))

    def _own_words(self, cue: Cue) -> int:
        return cue.end - cue.start - sum(span.end - span.start for span in cue.bound.values())

    def _clash(self, one: Cue, other: Cue) -> bool:
        """Two cues may share a name or a gap, and no word of their own."""

        def own(cue: Cue) -> set[int]:
            shared = (span for name, span in cue.bound.items() if name != "n")
            return set(range(cue.start, cue.end)) - {at for span in shared for at in range(span.start, span.end)}

        return one.overlaps(other) and bool(own(one) & own(other))

    def _opens(self, span: Span) -> bool:
        """Its clause. "Who" and the like must open the sentence: "Otis, who cannot swim" asks nothing."""
        clause = self.clause(span)
        sentence = next(at for at, token in enumerate(self.tokens) if token.sentence == self._sentence(span))
        follows_a_name = any(one.end == span.start or clause.start <= one.start < span.start for one in self.people)
        is_relative = self.keys[span.start] in ("who", "which", "where", "how", "whose") and span.start > sentence
        start = sentence if is_relative else clause.start
        before = set(self.keys[start : span.start])
        return before <= self.lexicon.glue and before.isdisjoint(_SUBJECTS) and not follows_a_name

    def _shares_a_subject(self, sign: Span, cue: Span) -> bool:
        """As in "Nell could climb in and fail by six"."""
        clause = self.clause(cue)
        follows_at_once = self.tokens[cue.start].clause == self.tokens[sign.start].clause + 1
        has_its_own = any(clause.start <= person.start <= cue.start for person in self.people)
        return follows_at_once and self.keys[clause.start] in ("and", "then") and not has_its_own

    def _names(self, kind: str) -> Iterator[Span]:
        index, at = self.cast.index(kind), 0
        while at < len(self.keys):
            ends = range(min(at + index.most_words, len(self.keys)), at, -1)
            found = next(((end, names) for end in ends if (names := index.find(self.keys[at:end]))), None)
            is_one = found and len(found[1]) == 1 and not self.tokens[at].is_quoted
            if found and is_one and self._may_be_a_name(name := Span(at, found[0], found[1][0]), kind):
                yield name
            at = found[0] if found else at + 1

    def _may_be_a_name(self, name: Span, kind: str) -> bool:
        """ "Two" is not Sheila Two Dinners, nor "first" First Aid. "The kettle" is Ivor only with its capital."""
        token = self.tokens[name.end - 1]
        if name.end - name.start > 1 + (self.keys[name.start] == "the") or (kind == "assets" and " " not in name.text):
            return True
        if read_number([token.key], 0) or (token.key in self.lexicon.glue and " " in name.text):
            return False
        is_a_common_noun = self.keys[name.end - 2] in ("the", "a") and not (token.is_capitalised or self.text.islower())
        if kind != "assets" and is_a_common_noun and name.end > 1:
            return False
        if kind == "assets" and not token.is_capitalised:  # "uses her papers", but not "keeps it safe"
            return not _BEFORE_AN_ASSET.isdisjoint(self.tokens[name.start - 1].forms) or not name.start
        is_a_word = english.verb(token.key) or english.classes_of(token.key) - {"person"} or kind == "assets"
        is_a_word = is_a_word or token.key in self.lexicon.spellings
        is_an_epithet = name.text.lower().endswith(f" the {token.key}")
        return not is_a_word or token.is_capitalised or (self.text.islower() and not is_an_epithet)


def _gaps(cue: Span) -> list[Span]:
    """The words that its pattern skipped."""
    return [span for name, span in cue.bound.items() if name == "some"] if isinstance(cue, Cue) else []
