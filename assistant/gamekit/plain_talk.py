"""Plain talk in prep, matched against the patterns in `prep.toml` and each game's `prep_talk.toml`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

import prompts
from assistant.language import english
from assistant.language.names import name_index
from assistant.language.numbers import read_number
from assistant.language.words import keys, series

_PRONOUNS = ("he", "she", "they", "him", "her", "them", "his", "their", "this one", "that one")
_NUDGES = ("tougher", "weaker", "cleverer", "dimmer")  # which need not say who
_PEOPLE = ("who", "other")
_LONGEST_LINE = 400  # letters; past this it is a story, and no order
_CLAUSES = re.compile(r"(?<=[,.;!?]) +")
_JOINT = re.compile(r"[,.;]? (?:and|but) (?:also |then )?|[,.;] ")
_MOST_JOINTS = 3
_RELATIVE = re.compile(
    r"[,.]? (?:(?:who|that|s?he)(?= |'s )|(?P<whose>whose)(?= )|(?P<with>with)(?= [a-z])|(?=from [a-z]))"
    r"|, (?=an? |the )"
)
_INTRODUCED = re.compile(
    r"(?P<name>[A-Z][\w'.-]*(?: (?:the )?[A-Z][\w'.-]*)*)"
    r"(?:,? (?:who is |who's )?(?:the|an?) (?P<job>[a-z][a-z' -]*?)| \((?:the |an? )?(?P<aside>[^)]+)\))?"
    r"(?:,? (?:and|&) |[,;] |$)"
)
_WISH = re.compile(r"(?i)^i(?: want|'?d like) ((?:the )?[\w' -]{1,30}?) to be ")
_NOT_THE_OLD_ONE = re.compile(r"(?i)( should be [^,]+), (?:not|instead of|rather than) [^,]+$")
_NEXT_PREDICATE = re.compile(r",? (?:and|but)(?: who| s?he)?(?= (?:is|was|has|had|[a-z]+s) )")

Patterns = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Said:
    """One thing that a line may be asking for. People are given by their full names."""

    intent: str
    line: str
    who: str = ""
    other: str = ""
    name: str = ""
    text: str = ""
    number: int | None = None
    kin: str = ""  # what a newcomer is to the other
    more: str = ""  # said of a newcomer, and to follow their name, as " fancies Bev"


def reaction(text: str) -> str | None:
    """What a line that is only a reaction to the offer means: "accept", "again", "back" and so on."""
    patterns, words = prompts.data("prep")["reactions"], " ".join(keys(text))
    if len(words) > _LONGEST_LINE:
        return None
    return next((name for name in patterns for one in patterns[name] if re.fullmatch(_expanded(one), words)), None)


def request(text: str) -> str | None:
    """The manual's sentence, for a line that asks for the same in other words."""
    for sentence, patterns in prompts.data("prep")["requests"].items() if len(text) <= _LONGEST_LINE else ():
        for found in (re.fullmatch(_expanded(one), _bare(text), re.IGNORECASE) for one in patterns):
            if found:
                return str(sentence.format(**found.groupdict()))
    return None


def is_a_question(text: str) -> bool:
    """ "Who my father is" is none, and nor is a title."""
    asks = text.endswith("?") or re.match(_expanded("<soft><question>"), " ".join(keys(text)))
    is_of_a_name = text.endswith("?") and re.match(r"(?i:wh\w+)(?:'s| is| are) ", _straight(text))
    return bool(asks and (is_of_a_name or not _is_a_title(text)))


def is_a_remark(text: str) -> bool:
    """About prep or the players, and so no part of the story."""
    is_short = len(text) <= _LONGEST_LINE and not _is_a_title(text)
    return is_short and bool(re.search(_expanded("<remark>"), _straight(text), re.IGNORECASE))


def without_asides(text: str) -> str:
    """ "Make her tougher", of "Love it, but make her tougher, my players will walk all over her"."""
    parts = _CLAUSES.split(text) if len(text) <= _LONGEST_LINE else [text]
    if back := next((one for one in parts if reaction(one) == "back"), None):
        return back.rstrip(",;")  # the rest says why
    while parts[1:] and is_chat(parts[0]):
        del parts[0]
    while parts[1:] and ":" not in text and _is_an_aside(parts[-1]):
        del parts[-1]
    return " ".join(parts).rstrip(",;")


def as_an_answer(text: str) -> str:
    """Without the "oops, no" or "how about" that led up to it."""
    lead_in = None if _is_a_title(text) else re.match(_expanded("<leadin>"), _straight(text), re.IGNORECASE)
    return (lead_in and lead_in.end() and text[lead_in.end() :].rstrip("?")) or text


def game_asked_for(text: str) -> str | None:
    found = re.search(_expanded("<rules>"), _straight(text), re.IGNORECASE)
    return next(filter(None, found.groups())).lower() if found else None


def is_chat(text: str) -> bool:
    """It asks for nothing."""
    return bool(reaction(text)) or _is_an_aside(text)


def is_instead(text: str) -> bool:
    """Whether what it asks for is to take the place of what is on offer."""
    return bool(re.search(_expanded("<instead>"), _straight(text), re.IGNORECASE))


def gives_names(text: str) -> bool:
    return bool(re.match(_expanded("<naming>"), _bare(text), re.IGNORECASE))


def clauses(text: str) -> list[str]:
    """The parts that could stand alone. Each keeps the joint before it, so that they add up to the line."""
    if len(text) > _LONGEST_LINE:
        return [text]
    line = _straight(text)
    joints = re.finditer(_expanded("<joint>"), line)
    starts = [one.start() for one in joints if not (one[0] == ", " and _leads_on(line[: one.start()]))]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True)]


def introductions(clause: str) -> list[str]:
    """Turns "There are two: Jo the cook and Al" into "Call them Jo and Al" and "Jo is the cook"."""
    found = re.fullmatch(_expanded("<roll>"), _bare(without_a_joint(clause)), re.IGNORECASE)
    people = list(_INTRODUCED.finditer(found["roll"])) if found else []
    if not (found and people[1:]) or _INTRODUCED.sub("", found["roll"]):
        return [clause]
    jobs = (f" {one['name']} is the {job}." for one in people if (job := one["job"] or one["aside"]))
    return [f" Call them {series([one['name'] for one in people])}.", *jobs]


def as_a_trade(words: str) -> str:
    """Turns "drives the hearse" into "hearse driver". Anything else is a trade already."""
    verb, _, rest = words.partition(" ")
    if not (rest and (noun := prompts.data("prep")["trades"].get(verb))):
        return words
    *kind, head = re.sub(r"^(?:the|an?) ", "", rest).split()
    return " ".join([*kind, head if head.endswith(("ics", "ths")) else english.singular(head), noun])


def without_a_joint(clause: str) -> str:
    return re.sub(r"(?i)^[,;]? (?:(?:oh,? )?(?:and|but|also|plus),? )*", "", clause)


def after_a_denial(text: str) -> str:
    """ "It is lost", of "It isn't ruined, it is lost"."""
    return re.sub(_expanded("<denial>"), "", _straight(text), count=1)


def predicates(more: str) -> list[str]:
    """ " is a vet" and " has a limp", of " is a vet and has a limp"."""
    return _NEXT_PREDICATE.split(more)


def halves(text: str) -> Iterator[tuple[str, str]]:
    """Each way that a line could be two orders. The words after a colon stay whole."""
    joints = _JOINT.finditer(text.partition(":")[0]) if len(text) <= _LONGEST_LINE else ()
    return ((text[: joint.start()], text[joint.end() :]) for joint in islice(joints, _MOST_JOINTS))


def readings(
    text: str, game: str, people: Mapping[str, str], in_focus: str | None, orders_only: bool
) -> Iterator[Said]:
    """`people` gives a full name for itself, and for any other way of pointing to them, such as "the boss"."""
    if len(text) > _LONGEST_LINE:
        return
    line = _WISH.sub(r"\1 should be ", _bare(text))
    line = _NOT_THE_OLD_ONE.sub(r"\1", line)
    index = name_index(tuple(dict.fromkeys(people.values())))
    pointers = {keys(words): name for words, name in people.items()} | {keys(one): in_focus for one in _PRONOUNS}
    spellings = sorted({*map(_straight, (*index.spellings, *people)), *_PRONOUNS}, key=len, reverse=True)
    anybody = "|".join(re.escape(one) for one in spellings if one.lower() in line.lower()) or "(?!)"

    def full_name(words: str) -> str | None:
        found = index.find(keys(words))
        return found[0] if len(found) == 1 else pointers.get(keys(words))

    for intent, pattern in _patterns(game, orders_only):
        whole = re.sub(r"\{(who|other)\}", lambda slot: f"(?P<{slot[1]}_{slot.start()}>{anybody})", pattern)
        if not (found := re.fullmatch(whole, line, re.IGNORECASE)):
            continue
        parts: dict[str, Any] = {slot.partition("_")[0]: words for slot, words in found.groupdict().items() if words}
        parts |= {slot: full_name(parts[slot]) for slot in _PEOPLE if slot in parts}
        if "number" in parts:
            parts["number"] = (read_number(keys(parts["number"]), 0) or [None])[0]
        if intent in _NUDGES:
            parts.setdefault("who", in_focus)
        is_one_twice = "other" in parts and parts["other"] == parts.get("who")  # as "he" and "her" may seem to be
        if None not in parts.values() and not is_one_twice:
            said = Said(intent, text, **parts)
            yield _with_the_name_alone(said) if intent.startswith("add") else said


def _with_the_name_alone(said: Said) -> Said:
    """ "Clive", of "Clive who fancies Bev"."""
    if not (joint := _RELATIVE.search(said.name)):
        return said
    rest = said.name[joint.end() :]
    lead = (
        "'s"
        if joint["whose"]
        else " has"
        if joint["with"]
        else " is "
        if rest.startswith(("from ", "a ", "an ", "the "))
        else ""
    )
    return replace(said, name=said.name[: joint.start()], more=lead + rest)


def _leads_on(words: str) -> bool:
    return bool(re.search(_expanded("<opener>"), words))


def _bare(text: str) -> str:
    return re.sub(rf"^{_expanded('<preamble>')}|{_expanded('<postscript>')}$", "", _straight(text), flags=re.IGNORECASE)


def _is_a_title(text: str) -> bool:
    words = text.split()
    return sum(word[0].isupper() for word in words) > 2 and all(word[0].isupper() for word in words if len(word) > 3)


def _is_an_aside(clause: str) -> bool:
    return bool(re.fullmatch(_expanded("<aside>"), _bare(clause.rstrip(",;")), re.IGNORECASE))


def _patterns(game: str, orders_only: bool) -> Iterator[tuple[str, str]]:
    for kind in ("orders",) if orders_only else ("orders", "statements"):
        for book in (f"{game}/prep_talk", "prep"):
            patterns: Patterns = prompts.data(book).get(kind, {})
            yield from ((intent, _expanded(one)) for intent in patterns for one in patterns[intent])


@cache
def _expanded(pattern: str) -> str:
    phrases = prompts.data("prep")["phrases"]
    with_phrases = re.sub(r"(?<!\?P)<([a-z]+)>", lambda name: f"(?:{_expanded(phrases[name[1]])})", pattern)
    return re.sub(r"\{(name|text)\}", r"(?P<\1>.+?)", with_phrases).replace("{number}", r"(?P<number>\w+)")


def _straight(text: str) -> str:
    return text.replace("\u2019", "'")
