"""What somebody is trying to do, taken from their own words and turned so that a narration can use it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from assistant.language import english
from assistant.language.names import NameIndex, name_index
from assistant.language.words import keys, listed

MOST_WORDS = 16

PARTICLES = listed("apart aside away back down off out round together up")
PREPOSITIONS = listed(
    """about above across after against along among around as at before behind below beneath beside between by during
    for from in inside into like near of on onto outside over past through to towards under underneath with without"""
)
DETERMINERS = listed("a an another any each every her his its my our some that the their these this those your")
_JOINTS = listed("and or then but so because while whilst when until before if unless who which where how what whether")
REFLEXIVES = listed("herself himself itself myself ourselves themselves")
_NO_THING = REFLEXIVES | listed(
    """all anybody anyone anything everybody everyone everything him it me nobody somebody someone something
    them there us way you"""
)
_AFTER_A_THING = listed(
    """again alight alive asleep awake black blue busy clean drunk free green grey happy home loose open pink quiet red
    safe shut sober still straight talking upstairs downstairs white yellow anyway first instead now
    unseen unheard unnoticed undetected"""
)
_WHEREABOUTS = listed("behind beneath in inside into on onto under underneath")
_SUBJECTS = listed("i we he she they im hes shes theyre ill well")
_LEAD_UPS = listed("attempt begin decide go have manage mean move need plan proceed set start try want")
_HELPERS = listed("am are is was were will then now just also still busy gonna first")
_SENTENCES = re.compile(r"""(?<=[.!?;])["\u201d]?\s+""")
_QUOTED = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d')
_MEANWHILE = re.compile(r",? (?:while|whilst|meanwhile|as|but) |, (?:and |so )?(?=[A-Z])| and (?=[A-Z]\w+ \w+s\b)")
_UNREAL = re.compile(r"^(if|unless|suppose)\b|\?$", re.IGNORECASE)
_A_GO = re.compile(r"(a|another) (go|crack|stab|bash) at ")
_POSSESSIVE = re.compile("['\u2019]s?[,.]?$")
_ASIDES = listed("because but hoping only so which")
_MISHAPS = listed("fail fall forget lose miss regret slip spill stumble trip")
_LINKING = listed("act appear be become feel go look remain seem sit sound stand stay")


@dataclass(frozen=True)
class Thing:
    """What an attempt is done to."""

    text: str  # made definite
    head: str  # its main noun
    is_plural: bool
    classes: frozenset[str]
    via: tuple[str, ...]  # the small words between the verb and it


@dataclass(frozen=True)
class Attempt:
    verb: str  # bare, with spaces for any hyphens
    do: str  # "pick the lock"
    doing: str  # "picking the lock"
    rest: tuple[str, ...]  # the words after the verb
    thing: Thing | None
    tool: Thing | None = None  # "with a hairgrip"
    spot: Thing | None = None  # "under the floorboards"


class Intent(NamedTuple):
    """An attempt that a line of prose sets up."""

    who: str | None  # None for "I", "we" and the like
    doing: str


@lru_cache(maxsize=256)
def read(description: str, who: str, names: tuple[str, ...]) -> Attempt | None:
    """From the words that follow a move, as "picking the lock", "to pick it" or "when she picks it"."""
    index, who = name_index(names), who or "somebody"
    words = _from_the_verb(_first_clause(_words(description, index)), index)
    if not words:
        return None
    words = _in_the_third_person(words, who)
    at = _place_of_the_verb(words)
    verb = _bare(words[at])
    rest = words[at + 1 :]
    thing = None if verb in _LINKING else _thing(rest, who, index)
    phrases = [_thing(rest[start:], who, index) for start, word in enumerate(rest) if _key(word) in PREPOSITIONS]
    things = [one for one in phrases if one and "person" not in one.classes and not (thing and one.text == thing.text)]
    return Attempt(
        " ".join(keys(verb)),
        " ".join(["get the better of", *rest] if verb == "try" and rest else _turned(words, at, to_ing=False)),
        " ".join(_turned(words, at, to_ing=True)),
        keys(" ".join(rest)),
        thing,
        next((one for one in things if one.via == ("with",) and _is_a_tool(one, verb)), None),
        next((one for one in things if one.via[-1] in _WHEREABOUTS), None),
    )


def intents(prose: str, names: tuple[str, ...]) -> list[Intent]:
    """What each person in it was last trying. "She" is whoever was last the subject."""
    index, found, subject = name_index(names), {}, None
    for sentence in _SENTENCES.split(_QUOTED.sub("", prose)):
        for clause in _MEANWHILE.split(sentence) if not _UNREAL.search(sentence) else ():
            words = _without_an_opening(_words(clause, index), index)
            named = _named(words, index)
            if not (named or (words and _key(words[0]) in _SUBJECTS)):
                continue
            subject = named or (subject if _key(words[0]) in ("he", "she", "they", "hes", "shes") else None)
            if doing := _last_deed(words[1:], _key(words[0]) in ("i", "we", "they", "ill")):
                found[subject] = Intent(subject, doing)
    return list(found.values())


def in_short(phrase: str) -> str:
    """ "The wardrobe", for the second time that a line names the flat-pack wardrobe."""
    words = phrase.split()
    is_one_phrase = len(words) > 2 and (PREPOSITIONS | _JOINTS | {"that"}).isdisjoint(words) and words[-1].islower()
    return f"the {words[-1]}" if is_one_phrase else phrase


def _is_a_tool(thing: Thing, verb: str) -> bool:
    """Not in "with confidence", nor in "helping Otis with the crossword"."""
    return "manner" not in thing.classes and verb not in ("help", "assist", "trust", "charge", "leave")


def _key(word: str) -> str:
    return "".join(keys(word))


def _last_part(word: str) -> str:
    """Of "sweet-talking", the part that changes."""
    return (keys(word) or ("",))[-1]


def _is_an_adverb(word: str) -> bool:
    return _key(word).endswith("ly") and not english.verb(_key(word))


def _words(text: str, index: NameIndex) -> list[str]:
    """A name of several words counts as one."""
    loose, words = text.strip(" ,:;-").split(), []
    while loose:
        lengths = range(min(index.most_words, len(loose)), 1, -1)
        runs = (length for length in lengths if index.find(keys(_POSSESSIVE.sub("", " ".join(loose[:length])))))
        length = next(runs, 1) if loose[0][0].isupper() else 1
        words.append(" ".join(loose[:length]))
        del loose[:length]
    return words


def _place_of_the_verb(words: list[str]) -> int:
    """It is second in "quietly leaving" and "parallel parking"."""
    if len(words) < 2:
        return 0
    first, second = _key(words[0]), english.verb(_key(words[1]))
    is_a_noun = not english.guess(_last_part(words[0])) and first not in DETERMINERS | PREPOSITIONS | _SUBJECTS
    return int(_is_an_adverb(words[0]) or bool(is_a_noun and words[0].islower() and second and second.form == "ing"))


def _first_clause(whole: list[str]) -> list[str]:
    words: list[str] = []
    for word in whole:
        if word.startswith("(") or not keys(word) or _key(word) in _ASIDES:
            break
        words.append(word.rstrip(",;:.!?"))
        if words[-1] != word and word not in ("Mr.", "Mrs.", "Dr.", "St."):
            break
    while len(words) > MOST_WORDS:
        breaks = [at for at, word in enumerate(words) if at > 1 and _key(word) in PREPOSITIONS | _JOINTS]
        words = words[: breaks[-1]] if breaks else []
    return words


def _from_the_verb(words: list[str], index: NameIndex) -> list[str]:
    """The words from the verb that matters, without "while", "she" or "trying to"."""
    opener = _key(words[0]) if words else ""
    if opener in ("while", "whilst", "when", "as", "at", "by", "in", "on", "after", "with", "from", "for"):
        words = words[1:]
    has_a_subject = words and (_named(words, index) or _key(words[0]) in _SUBJECTS)
    if has_a_subject and opener in ("while", "whilst", "when", "as", "after", *_SUBJECTS):
        return _past_the_lead_up(words[1:], may_be_bare=True)
    if deed := _past_the_lead_up(words, may_be_bare=False, may_be_finite=False):
        return deed
    if opener in ("while", "whilst") and words:  # "while dressed as a nun"
        return ["go", "about", *words]
    is_a_thing = opener in ("at", "on", "with") and words and _key(words[0]) in DETERMINERS
    return ["deal", "with", *words] if is_a_thing else []


def _past_the_lead_up(words: list[str], may_be_bare: bool, may_be_finite: bool = True) -> list[str]:
    while words[1:] and _key(words[0]) in _HELPERS:
        words, may_be_bare = words[1:], True
    if words[1:] and _key(words[0]) == "to":
        is_a_place = _key(words[1]) in DETERMINERS or words[1][0].isupper()
        return [] if is_a_place else _past_the_lead_up(words[1:], may_be_bare=True) or words[1:]
    if not words:
        return []
    first = _last_part(words[_place_of_the_verb(words)])
    verb = english.guess(first)
    if not verb or not {"bare": may_be_bare, "ing": True}.get(verb.form, may_be_finite):
        return []
    after = words[1:]
    if verb.bare in _LEAD_UPS and after[1:]:
        after = ["to", *after[1:]] if (verb.bare, _key(after[0])) == ("try", "and") else after
        after = after[1:] if _key(after[0]) == "out" or _is_an_adverb(after[0]) else after
        if verb.bare != "go" or _key(after[0]) == "to":
            return _past_the_lead_up(after, may_be_bare=False, may_be_finite=False) or words
    return words


def _bare(word: str) -> str:
    start, hyphen, last = word.lower().rpartition("-")
    verb = english.verb(last) or (english.guess(last) if last.endswith(("ing", "ed", "s")) else None)
    return start + hyphen + (verb.bare if verb else last)


def _turned(words: list[str], at: int, to_ing: bool) -> Iterator[str]:
    """With its verb, and any that is joined to it by "and", in one form."""
    first = english.guess(_last_part(words[at]))
    for place, word in enumerate(words):
        verb = english.verb(_last_part(word)) if place > at and _key(words[place - 1]) in ("and", "then") else None
        is_joined = verb and first and verb.form == first.form and place + 1 < len(words)
        if place != at and not is_joined:
            yield word
        elif to_ing and english.is_ing(_last_part(word)):
            yield word.lower()
        else:
            start, hyphen, bare = _bare(word).rpartition("-")
            yield start + hyphen + (english.ing(bare) if to_ing else bare)


def _in_the_third_person(words: list[str], who: str) -> list[str]:
    swaps = {"my": f"{who}'s", "me": who, "myself": "themselves", "our": "the crew's", "us": "the crew"}
    swaps |= {"i'm": f"{who} is", "we're": "they are", "we": "they", "ourselves": "themselves"}
    in_a_title = {"Me", "My", "Our", "Us", "We"}  # as in "Stand By Me"
    turned = [word if word in in_a_title else swaps.get(word.lower().replace("\u2019", "'"), word) for word in words]
    is_a_way = [
        word.lower() in ("my", "our") and after == "way" for word, after in zip(words, [*words[1:], ""], strict=True)
    ]
    return ["a" if way else word for word, way in zip(turned, is_a_way, strict=True)]


def _named(words: Sequence[str], index: NameIndex) -> str | None:
    """Whom the first word names."""
    found = index.find(keys(words[0])) if words and not _POSSESSIVE.search(words[0]) else ()
    return found[0] if len(found) == 1 else None


def _thing(words: list[str], who: str, index: NameIndex) -> Thing | None:
    small = next((at for at, word in enumerate(words) if _key(word) not in PARTICLES | PREPOSITIONS), len(words))
    via, words = tuple(map(_key, words[:small])), words[small:]
    words = words[words[:1] in (["open"], ["shut"]) :]  # "forcing open the door"
    name, phrase = _named(words, index), _noun_phrase(words)
    if name and (words[0][0].isupper() or len(phrase) == 1):
        return Thing(words[0] if words[0][0].isupper() else name, "", False, frozenset({"person"}), via)
    if (
        not phrase
        or _key(phrase[0]) in _NO_THING - {"all"}
        or _key(phrase[-1]) in _NO_THING | DETERMINERS
        or (via[-1:] == ("to",) and english.verb(phrase[0]))
    ):
        return None
    nouns = keys(" ".join(phrase))
    is_counted = {"couple", "pair", "dozen", "lot", "load"} & set(nouns[:3]) and "of" in nouns
    head = nouns[nouns.index("of") - 1] if "of" in nouns and not is_counted else nouns[-1]
    is_proper = all(word[0].isupper() for word in phrase) and not phrase[-1].isupper()
    is_plural = english.is_plural(head) and not is_proper and not {"pair", "lot", "load"} & set(nouns)
    return Thing(_definite(phrase, who), head, is_plural, frozenset(english.classes_of(head)), via)


def _noun_phrase(words: list[str]) -> list[str]:
    phrase: list[str] = []
    for word in words:
        key, previous = _key(word), _key(phrase[-1]) if phrase else ""
        has_a_noun = bool(phrase) and previous not in DETERMINERS | {"of"} and not re.search("['\u2019]s?$", phrase[-1])
        is_a_new_phrase = key in DETERMINERS | _NO_THING | _AFTER_A_THING | _SUBJECTS - {"well"} or _is_an_adverb(word)
        is_done_to_it = len(phrase) > 1 and key.endswith("ed") and english.verb(key)
        if key in (PREPOSITIONS | _JOINTS) - {"of"} or (
            has_a_noun and (key in PARTICLES or is_a_new_phrase or is_done_to_it)
        ):
            break
        if not phrase and _is_an_adverb(word):
            break
        phrase.append(word)
    return phrase[:-1] if phrase and _key(phrase[-1]) == "of" else phrase


def _definite(phrase: list[str], who: str) -> str:
    first, rest = _key(phrase[0]), " ".join(phrase[1:])
    if rest.startswith("own "):
        return f"the {rest.removeprefix('own ')}"
    if first in ("his", "her", "their"):
        return f"{who}'s {rest}"
    if first in DETERMINERS or (first == "one" and not rest.startswith("of ")):
        return f"the {rest}"
    is_definite = phrase[0][0].isupper() or re.search("['\u2019]s$", phrase[0]) or first in ("half", "both", "all")
    return " ".join(phrase if is_definite else ["the", *phrase])


def _without_an_opening(words: list[str], index: NameIndex) -> list[str]:
    """Without "So", "Meanwhile," or "With a sigh,"."""
    for at in range(min(len(words), 8)):
        follows_an_opening = not at or words[at - 1].endswith(",") or _key(words[at - 1]) in _JOINTS | {"now", "okay"}
        if follows_an_opening and (_named(words[at:], index) or _key(words[at]) in _SUBJECTS):
            return words[at:]
    return []


def _last_deed(words: list[str], may_be_bare: bool) -> str:
    """Of "creeps round the back and tries the window", the window."""
    starts = [0, *(at + 1 for at, word in enumerate(words) if _key(word) in ("and", "then") or word.endswith(","))]
    for start in reversed(starts):
        clause = words[start:]
        is_a_verb = clause and (not start or english.verb(_last_part(clause[0])) or _is_an_adverb(clause[0]))
        is_a_verb = is_a_verb and not _POSSESSIVE.search(clause[0])  # "let's say"
        deed = _past_the_lead_up(_first_clause(clause), may_be_bare) if is_a_verb else []
        at = _place_of_the_verb(deed)
        is_passive = (
            deed
            and _key(clause[0]) in ("is", "was")
            and not any(english.is_ing(_last_part(word)) for word in clause[1:3])
        )
        is_by_the_way = start and deed and (_bare(deed[at]) in _MISHAPS or _is_meanwhile(words, start))
        is_a_state = deed and english.is_a_state(_bare(deed[at])) and not _A_GO.match(" ".join(deed[at + 1 :]))
        if deed and not (is_a_state or is_passive or is_by_the_way):
            return " ".join(_turned(deed, at, to_ing=True))
    return ""


def _is_meanwhile(words: list[str], start: int) -> bool:
    """As "whispering" is in "tucks it away, whispering"."""
    return words[start - 1].endswith(",") and english.is_ing(_last_part(words[start]))
