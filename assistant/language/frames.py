"""From the parts of a line to the manual's sentences for it. The state of the game chooses among the readings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from assistant.language import attempts
from assistant.language.lexicon import Entry
from assistant.language.parts import FIRST_PERSON, Cue, Parts, Span

_BLANK = re.compile(r"\{(\w+)\}")
_LOOSER = 2  # stray words past an entry's slack, up to which it is still asked about
_MOST_TRIED = 40  # ways to fill one sentence
_MOST_WORDS_IN_A_NAME = 4
MOST_MOVES = 6  # in a line


@dataclass(frozen=True)
class Found:
    sentence: str
    spans: tuple[Span, ...]  # the words that said it
    is_sure: bool = True
    doing: str = ""
    who: str | None = None

    @property
    def start(self) -> int:
        return min(span.start for span in self.spans)


@dataclass(frozen=True)
class Situation:
    """What the table knows, besides the words."""

    allows: Callable[[Sequence[str]], bool]  # these sentences, one after another
    me: str | None
    recent: Sequence[str]  # whom "she" may mean, the likeliest first
    players: Sequence[str]
    earlier: list[str] = field(default_factory=list)  # the sentences found so far in this line

    def is_legal(self, sentence: str) -> bool:
        return self.allows([*self.earlier, sentence])


Finder = Callable[[Cue], Iterable[Found]]  # a game's own way with the moves that have many parts


def find(parts: Parts, situation: Situation, by_its_own_rules: Finder, by_the_gm: str = "") -> list[Found]:
    """Every move in the line, in order."""
    found: list[Found] = []
    entries = parts.lexicon.cues.entries
    for cue in parts.cues:
        is_absorbed = any(cue.text in entries[other.text].absorbs for other in parts.cues)
        if is_absorbed or any(cue in one.spans for one in found) or len(found) > MOST_MOVES:
            continue
        entry = entries[cue.text]
        entry = replace(entry, sentence=entry.sentence.replace("{gm}", by_the_gm))
        for one in _by_its_entry(cue, entry, parts, situation) if entry.sentence else by_its_own_rules(cue):
            if one.sentence not in situation.earlier:
                found.append(one)
                situation.earlier.append(one.sentence)
    return found


def subjects(cue: Span, parts: Parts, situation: Situation) -> list[str | None]:
    """Whose move it may be, the likeliest first. None is whoever is speaking."""
    clause = parts.clause(cue)
    bound = cue.bound.get("who") if isinstance(cue, Cue) else None
    others = [one for one in parts.people if not (isinstance(cue, Cue) and one == cue.bound.get("target"))]
    in_the_clause = [one for one in others if clause.start <= one.start < cue.start and _is_a_subject(one, parts)]
    named_here = [one for one in in_the_clause if not one.is_a_pronoun]
    if chosen := bound or next(iter(named_here or in_the_clause), None):
        return meanings(chosen, parts, situation)
    owners = [one for one in others if one.start > cue.start and parts.keys[one.start - 1] in ("for", "from")]
    earlier = [one for one in others if one.start < clause.start]
    later = [one for one in others if one.start >= cue.end]
    ranked = [*owners, *sorted(earlier, key=lambda one: not _opens_its_clause(one, parts)), *later]
    return list(dict.fromkeys([*(name for one in ranked for name in meanings(one, parts, situation)), None]))


def meanings(person: Span, parts: Parts, situation: Situation) -> list[str | None]:
    """A name means itself. A pronoun means somebody named in the line, or else somebody who was lately in the story."""
    if not person.is_a_pronoun:
        return [person.text]
    named = sorted(parts.names("people"), key=lambda one: (one.start > person.start, not _opens_its_clause(one, parts)))
    if person.text in FIRST_PERSON:
        return [situation.me] if situation.me else [*(one.text for one in named if one.text in situation.players), None]
    return list(dict.fromkeys([*(one.text for one in named if one.start < person.start), *situation.recent, None]))


def first_legal(sentences: Iterable[str], situation: Situation) -> str | None:
    return next((one for one, _ in zip(sentences, range(_MOST_TRIED), strict=False) if situation.is_legal(one)), None)


def description(cue: Span, parts: Parts) -> str:
    start = parts.description_start(cue)
    return parts.quote(start, parts.clause(cue).stop) if start else ""


def attempt(who: str | None, spans: Sequence[Span], parts: Parts) -> str:
    """What was being tried: in the words after the move, or else in the rest of the line."""
    names = parts.cast.roster["cast"]
    last = max(spans, key=lambda span: span.end)
    others = [parts.quote(clause.start, clause.stop) for clause in parts.story_clauses(list(spans))]
    trailing = parts.quote(last.end, parts.clause(last).stop)
    for words in (description(last, parts), trailing, *others):
        if words and attempts.read(words, who or "", names) and not re.match(r"(?i)(he|she|they|i|we)\b", words):
            return words[0].lower() + words[1:]
    told = attempts.intents(", ".join(others), names)
    return next((one.doing for one in told if one.who in (who, None)), "") or description(last, parts)


def certainty(cue: Cue, entry: Entry, parts: Parts) -> bool | None:
    """True to rule, False to ask, None for talk. What tells them apart is how much else the clause holds."""
    strays = parts.strays(cue, entry.described)
    is_part_of_a_phrase = cue.end in strays  # "a black and white photograph"
    if len(strays) <= entry.slack and not is_part_of_a_phrase:
        return cue.is_sure
    return False if cue.is_sure and len(strays) <= entry.slack + _LOOSER and not is_part_of_a_phrase else None


def _by_its_entry(cue: Cue, entry: Entry, parts: Parts, situation: Situation) -> Iterator[Found]:
    blanks = _BLANK.findall(entry.sentence)
    new_name = _new_name(cue, parts) if "new" in blanks else None
    is_sure = cue.is_sure if new_name else certainty(cue, entry, parts)
    if is_sure is None:
        return
    options = {blank: _options(blank, cue, parts, situation) for blank in blanks if blank != "new"}
    options |= {"new": [parts.quote(new_name.start, new_name.end) if new_name else ""]} if "new" in blanks else {}
    ways = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
    sentences = [entry.sentence.format(**way).strip() for way in ways if way.get("who", 0) != way.get("target", 1)]
    legal = first_legal(sentences, situation)
    is_spelt_out = sentences and is_sure and all(len(values) == 1 for values in options.values())
    if legal or (is_spelt_out and len(parts.story_clauses([cue])) == 0 and not parts.strays(cue)):
        doing = description(cue, parts) if entry.described else ""
        yield Found(legal or sentences[0], (cue, *filter(None, [new_name])), is_sure, doing)


def _options(blank: str, cue: Cue, parts: Parts, situation: Situation) -> list[str]:
    bound = cue.bound.get(blank)
    if blank == "n":
        numbers = [bound] if bound else [one for one in parts.numbers if parts.is_meant(one)]
        return [str(one.number) for one in numbers[:1]]
    if blank == "asset":
        return [one.text for one in ([bound] if bound else parts.names("assets"))]
    if blank == "name":
        return [one.text for one in ([bound] if bound else parts.names("people")) if parts.is_meant(one)]
    if blank == "who":
        people = subjects(cue, parts, situation)
    else:
        objects = [bound] if bound else sorted(parts.people, key=lambda one: one.start < cue.end)
        people = [name for one in objects for name in meanings(one, parts, situation)] + ([] if bound else [None])
    unnamed = [situation.me] if situation.me and blank == "who" else [*situation.recent, *situation.players]
    return list(dict.fromkeys(name for one in people for name in ([one] if one else unnamed)))


def _new_name(cue: Cue, parts: Parts) -> Span | None:
    """The few words that follow the cue, to the end of their clause."""
    start = cue.end
    while start < len(parts.keys) and parts.keys[start] in ("called", "named", "is", "be", "with", "it", "s", "of"):
        start += 1
    if start == len(parts.keys):
        return None
    rest = range(start, parts.clause(Span(start, start + 1)).stop)
    capitals = next((at for at in rest if not parts.tokens[at].is_capitalised), rest.stop)
    end = capitals if capitals > start and parts.keys[capitals - 1] != "i" else rest.stop
    is_chatter = end > capitals and parts.keys[start] in parts.lexicon.glue
    return Span(start, end) if end - start <= _MOST_WORDS_IN_A_NAME and not is_chatter else None


def _opens_its_clause(person: Span, parts: Parts) -> bool:
    return not any(other.start < person.start for other in parts.people if other.start in parts.clause(person))


def _is_a_subject(person: Span, parts: Parts) -> bool:
    return not person.start or parts.keys[person.start - 1] not in ("against", "with", "to", "at", "vs", "versus")
