"""From the parts of a line to the manual's sentences for it. The state of the game chooses among the readings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from assistant.language import attempts, new_names, remarks
from assistant.language.lexicon import Entry
from assistant.language.parts import FIRST_PERSON, Cue, Parts, Span

_BLANK = re.compile(r"\{(\w+)\}")
_AN_ECHO = re.compile(  # @ is a name
    r"(and )?(((so|as) )?(does|did|will) @|(the )?same (goes )?for @|(ditto|likewise) (for )?@"
    r"|@ (does |did |will )?(too|also|as well|the same|likewise))"
)
_OWN_WORDS = {"new", "rest"}  # blanks for a new name, and for the rest of the line
_LOOSER = 2  # stray words past an entry's slack, up to which it is still asked about
_MOST_UNANCHORED = 4  # other words in a line that has nothing of this game's in it
_MOST_BY_ONE_WORD = 2  # the same, when one word says the move
_MOST_TRIED = 40  # ways to fill one sentence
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
    is_spoken: bool = False
    earlier: list[str] = field(default_factory=list)  # the sentences found so far in this line

    def is_legal(self, sentence: str) -> bool:
        return self.allows([*self.earlier, sentence])


Finder = Callable[[Cue], Iterable[Found]]  # a game's own way with the moves that have many parts


def find(parts: Parts, situation: Situation, by_its_own_rules: Finder, by_the_gm: str = "") -> list[Found]:
    """Every move in the line, in order."""
    found: list[Found] = []
    entries = parts.lexicon.cues.entries
    for cue in sorted(parts.cues, key=lambda cue: _is_said_better(cue, parts)):
        is_absorbed = any(cue.text in entries[other.text].absorbs for other in parts.cues)
        is_quoted = any(type(one.spans[-1]) is Span and one.spans[-1].overlaps(cue) for one in found)
        is_done = any(cue in one.spans for one in found) or _only_repeats(cue, found, parts)
        if is_absorbed or is_quoted or is_done or len(found) > MOST_MOVES:
            continue
        entry = replace(entries[cue.text], sentence=entries[cue.text].sentence.replace("{gm}", by_the_gm))
        own = _by_its_entry(cue, entry, parts, situation) if entry.sentence else by_its_own_rules(cue)
        for one in (each for together in own for each in _for_each_subject(together, parts)):
            if one.sentence not in situation.earlier:
                found.append(one)
                situation.earlier.append(one.sentence)
    found += _echoes(found, parts)
    return found if parts.is_anchored else _unanchored(found, parts, situation)


def _echoes(found: list[Found], parts: Parts) -> list[Found]:
    """ "And so does Nell" is the move before it over again, for somebody else."""
    echoes = []
    for name in parts.names("people"):
        last = next((one for one in reversed(found) if one.start < name.start), None)
        owner = last and next((one for one in parts.cast.roster["cast"] if last.sentence.startswith(f"{one} ")), None)
        if not (last and owner) or any(name.text in one.sentence for one in found):
            continue
        clause = parts.clause(name)
        if _AN_ECHO.fullmatch(
            " ".join([*parts.keys[clause.start : name.start], "@", *parts.keys[name.end : clause.stop]])
        ):
            spans = (Span(clause.start, clause.stop),)
            echoes.append(
                replace(last, sentence=last.sentence.replace(owner, name.text, 1), spans=spans, who=name.text)
            )
    return echoes


def _only_repeats(cue: Cue, found: list[Found], parts: Parts) -> bool:
    """As "so she's helping" does, with no new name before it."""
    same = [one.spans[0] for one in found if one.spans[0].text == cue.text]
    names = [one for one in parts.names("people") if one != cue.bound.get("target") and one.start <= cue.start]
    has_a_sentence = bool(parts.lexicon.cues.entries[cue.text].sentence) and "asset" not in cue.bound
    return has_a_sentence and any(all(name.start < earlier.end for name in names) for earlier in same)


def _is_said_better(cue: Cue, parts: Parts) -> bool:
    """By surer words in the same line, as "moving on" is by "next scene"."""
    return not cue.is_sure and any(other.text == cue.text and other.is_sure for other in parts.cues)


def _unanchored(found: list[Found], parts: Parts, situation: Situation) -> list[Found]:
    """With no name and no word of the game's, the line must be the move and little else."""
    if not found:
        return []
    spans = [span for one in found for span in one.spans]
    described = " ".join(one.doing for one in found if parts.tokens[one.start].sentence == parts.tokens[-1].sentence)
    others = [at for at in _unused(parts) if parts.quote(at, at + 1).lower() not in described.lower()]
    others = [at for at in others if not any(span.start <= at < span.end for span in spans)]
    is_crowded = any(at in parts.clause(span) for span in spans for at in others)
    is_jargon = any(parts.lexicon.cues.entries[cue.text].jargon for cue in parts.cues)
    is_one_word = all(span.end - span.start == 1 for span in spans)
    if not is_jargon and (len(others) > _MOST_UNANCHORED or (is_crowded and is_one_word)):
        return []
    names_somebody = any(name in one.sentence for one in found for name in parts.cast.roster["cast"])
    could_be_another = len([name for name in situation.players if _could_be_theirs(found, name, situation)]) != 1
    is_a_guess_at_who = names_somebody and not situation.me and not {"i", "we"}.isdisjoint(parts.keys)
    is_a_guess_at_who = is_a_guess_at_who and (could_be_another or bool(others))
    is_in_a_speech = parts.tokens[-1].sentence > 0 and (bool(others) or "?" in parts.text)
    is_wordy = len(others) > (_MOST_BY_ONE_WORD if is_one_word else _MOST_UNANCHORED)
    is_doubtful = is_crowded or is_a_guess_at_who or is_in_a_speech or is_wordy
    return [replace(one, is_sure=False) for one in found] if is_doubtful else found


def _unused(parts: Parts) -> list[int]:
    """A word that could have been part of some other move says as little as a strange one."""
    known = [at for span in (*parts.every_cue, *parts.numbers) for at in range(span.start, span.end)]
    return sorted({*parts.unexplained, *(at for at in known if parts.keys[at] not in parts.lexicon.glue)})


def _could_be_theirs(found: list[Found], name: str, situation: Situation) -> bool:
    owners = "|".join(map(re.escape, situation.players))
    return situation.allows([re.sub(f"^({owners}) ", lambda _: f"{name} ", one.sentence) for one in found])


def left_out(found: list[Found], parts: Parts) -> str:
    """A clause that looks like one more move, or one more name, and is neither."""
    spans = [span for one in found for span in one.spans]
    made = {span.text for span in spans if isinstance(span, Cue)}
    entries = parts.lexicon.cues.entries
    absorbed = {name for cue in parts.cues for name in entries[cue.text].absorbs}
    for cue in (one for one in parts.cues if one.is_sure and entries[one.text].sentence):
        is_apart = not any(span.start in parts.clause(cue) for span in spans)
        if is_apart and cue.text not in made | absorbed and not entries[cue.text].everyday and not parts.strays(cue):
            return parts.quote(cue.start, cue.end)
    for clause in parts.story_clauses(spans):
        opener, *rest = parts.tokens[clause.start : clause.stop]
        if opener.key == "and" and rest and all(token.is_capitalised for token in rest):
            return parts.quote(clause.start + 1, clause.stop)
    return next((parts.quote(one.start, one.stop) for one in _likewise(found, parts)), "")


def _likewise(found: list[Found], parts: Parts) -> Iterator[range]:
    """Somebody who has no part in any move, and then a "too", or a "by" and a number that has no part either."""
    said, spans = " ".join(one.sentence for one in found), [span for one in found for span in one.spans]
    degrees = [
        one for one in parts.numbers if parts.keys[one.start - 1] == "by" and str(one.number) not in said.split()
    ]
    for name in parts.names("people"):
        if name.text in said or any(map(name.overlaps, spans)):
            continue
        clause = parts.clause(name)
        if parts.keys[clause.stop - 1] == "too" or parts.keys[clause.start : name.start] == ["and", "so", "does"]:
            yield range(name.start, clause.stop)
        yield from (range(name.start, one.end) for one in degrees if one.start > name.start)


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
    ranked = [*owners, *sorted(earlier, key=lambda one: (one.is_a_pronoun, not _opens_its_clause(one, parts))), *later]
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
    clauses = [one for one in parts.story_clauses(list(spans)) if not _is_what_came_of_it(one, last, parts)]
    others = [parts.quote(clause.start, clause.stop) for clause in clauses]
    trailing = parts.quote(last.end, parts.clause(last).stop)
    told = [one.doing for one in attempts.intents(", ".join(others), names) if one.who in (who, None)]

    def as_an_attempt(words: str) -> str:
        is_one = words and attempts.read(words, who or "", names) and not re.match(r"(?i)(he|she|they|i|we)\b", words)
        return words[0].lower() + words[1:] if is_one else ""

    after = description(last, parts)
    return next(
        filter(None, [as_an_attempt(after), as_an_attempt(trailing), *told, *map(as_an_attempt, others)]), after
    )


def _is_what_came_of_it(clause: range, move: Span, parts: Parts) -> bool:
    """As "and lands in the bins" is, after the failure."""
    return clause.start >= move.end and parts.keys[clause.start] in ("and", "so")


def certainty(cue: Cue, entry: Entry, parts: Parts) -> bool | None:
    """True to rule, False to ask, None for talk. What tells them apart is how much else the clause holds."""
    strays = parts.strays(cue, entry.described)
    if remarks.is_no_move(cue, parts):
        return None
    if parts.runs_on(cue, strays) and not (entry.jargon and cue.end - cue.start > 1):
        return None
    if len(strays) <= entry.slack:
        is_a_compound = cue.start - 1 in strays and not parts.people  # "shopping montage"
        return cue.is_sure and not (parts.runs_on(cue, strays) or is_a_compound)
    return False if cue.is_sure and (entry.jargon or len(strays) <= entry.slack + _LOOSER) else None


def _for_each_subject(found: Found, parts: Parts) -> Iterator[Found]:
    """ "Ruth and Joyce help Omar" is two moves."""
    names = [one for one in parts.names("people") if one.start <= found.start]
    if names and found.sentence.startswith(f"{names[-1].text} "):
        first = len(names) - 1
        while first and _is_joined(names[first - 1], names[first], parts):
            first -= 1
        for other in (one for one in names[first:-1] if one.text not in found.sentence):
            yield replace(found, sentence=found.sentence.replace(names[-1].text, other.text, 1), who=other.text)
    yield found


def _is_joined(name: Span, to: Span, parts: Parts) -> bool:
    stands_alone = parts.lexicon.glue.issuperset(parts.keys[parts.clause(name).start : name.start])
    return stands_alone and parts.keys[name.end : to.start] == ["and"]


def _by_its_entry(cue: Cue, entry: Entry, parts: Parts, situation: Situation) -> Iterator[Found]:
    blanks = _BLANK.findall(entry.sentence)
    words = new_names.beside(cue, parts) if "new" in blanks else None
    if "rest" in blanks:  # the sentence takes all that follows, in the player's words
        words = Span(cue.end, len(parts.keys)) if cue.end + 1 < len(parts.keys) else None
    is_sure = cue.is_sure if words else certainty(cue, entry, parts)
    if words and "new" in blanks and not parts.tokens[words.start].is_capitalised:
        is_sure = is_sure and parts.text[1:].islower()
    if is_sure is None:
        return
    options = {blank: _options(blank, cue, parts, situation) for blank in blanks if blank not in _OWN_WORDS}
    own_words = parts.quote(words.start, words.end) if words else ""
    options |= {"rest": [own_words], "new": [own_words.title() if situation.is_spoken else own_words]}
    ways = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
    ways = [way for way in ways if way.get("who", 0) != way.get("target", 1)]
    sentences = [one.format(**way).strip() for one in (entry.sentence, entry.otherwise) if one for way in ways]
    legal = first_legal(sentences, situation)
    is_spelt_out = sentences and is_sure and all(len(values) == 1 for values in options.values())
    if legal or (is_spelt_out and len(parts.story_clauses([cue])) == 0 and not parts.strays(cue)):
        doing = description(cue, parts) if entry.described else ""
        if entry.described and not doing and (speech := _after_a_colon(cue, parts)):
            words, doing = speech, parts.text[parts.tokens[speech.start].start :].rstrip('"\u201d.')
        is_by_a_bystander = legal and _adds_a_bystander(legal, blanks, parts, situation)
        yield Found(legal or sentences[0], (cue, *filter(None, [words])), is_sure and not is_by_a_bystander, doing)


def _adds_a_bystander(sentence: str, blanks: list[str], parts: Parts, situation: Situation) -> bool:
    """One person does it to another, and the line speaks of only one of them."""
    spoken_of = {name for one in parts.people for name in meanings(one, parts, situation)[:1]} | {situation.me}
    is_by_one_of_them = any(sentence.startswith(f"{name} ") for name in spoken_of)
    return {"who", "target"} <= set(blanks) and bool(parts.names("people")) and not is_by_one_of_them


def _after_a_colon(cue: Cue, parts: Parts) -> Span | None:
    """The words of a voice-over, or what a montage shows."""
    stop = parts.clause(cue).stop
    is_there = stop < len(parts.keys) and ":" in parts.text[parts.tokens[stop - 1].end : parts.tokens[stop].start]
    return Span(stop, len(parts.keys)) if is_there else None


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


def _opens_its_clause(person: Span, parts: Parts) -> bool:
    return not any(other.start < person.start for other in parts.people if other.start in parts.clause(person))


def _is_a_subject(person: Span, parts: Parts) -> bool:
    return not person.start or parts.keys[person.start - 1] not in ("against", "with", "to", "at", "vs", "versus")
