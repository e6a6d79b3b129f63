"""A line of prose, taken apart by its capitals, its articles and its verbs. The word lists are in `premise.toml`."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Literal

import prompts
from assistant.language import english
from assistant.language.numbers import read_number
from assistant.language.words import PLAIN_WORDS, keys, listed, split

Sex = Literal["women", "men", ""]

_LONGEST_PHRASE = 5  # words
_A_TRADE = re.compile(r"\w{3,}(ist|ian|man|monger|teacher|keeper|maker)")
_INITIALS = re.compile(r"[A-Z]{2,}s")  # as in "two DJs"
_POSSESSIVE = re.compile(r"['\u2019]s$")


@cache
def word_list(name: str) -> frozenset[str]:
    return listed(prompts.data("premise")["words"][name])


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(prompts.data("premise")["patterns"][name], re.IGNORECASE)


def as_a_name(text: str) -> str:
    """With capitals, if it was typed with none."""
    words = text.strip(" .!\"'\u201c\u201d").split()
    return " ".join(word if not text.islower() or word in ("the", "of") else word.title() for word in words)


def sex_of(words: str) -> Sex:
    said = {form for key in keys(words) for form in (key, english.singular(key))}
    return "women" if said & word_list("women") else "men" if said & word_list("men") else ""


def is_common(key: str) -> bool:
    is_listed = any(key in word_list(name) for name in ("breaks", "remarks", "counted", "articles"))
    is_a_word = is_listed or key in PLAIN_WORDS or english.verb(key) or english.classes_of(key) or read_number([key], 0)
    return bool(is_a_word) and key not in word_list("first names")


class Phrasing:
    """Words are given by their places in the line, and stretches of them as ranges."""

    def __init__(self, text: str) -> None:
        self.text, self.words = text, split(text)
        self.keys = [word.key for word in self.words]
        self.spelt = [text[word.start : word.end] for word in self.words]

    def key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def words_of(self, stretch: range) -> str:
        return _POSSESSIVE.sub("", self.text[self.words[stretch.start].start : self.words[stretch[-1]].end])

    def name(self, run: range) -> str:
        return as_a_name(self.words_of(run))

    def follows(self, stretch: range, words: str) -> bool:
        return self.key(stretch.start - 1) in words.split()

    def comes_after(self, phrase: range, cue: str) -> bool:
        """The cue is a pattern for the words that lead up to it."""
        return bool(pattern(cue).search(self.text[: self.words[phrase.start].start]))

    def opens_a_sentence(self, at: int) -> bool:
        return not at or bool(set(".!?") & set(self.words[at].gap))

    def owns(self, at: int) -> bool:
        is_short_for_is = self.keys[at] in ("its", "hes", "shes", "thats", "theres", "lets", "whos")
        after = self.text[self.words[at].end :]
        return not is_short_for_is and bool(_POSSESSIVE.search(self.spelt[at]) or re.match(r"['\u2019] ", after))

    def is_a_verb(self, at: int) -> bool:
        key, before = self.keys[at], self.key(at - 1)
        is_described = before in word_list("articles") or (at and self.owns(at - 1))
        is_a_past = key.endswith("ed") and len(key) > 4
        return bool(english.verb(key) or is_a_past) and not is_described and self.spelt[at].islower()

    def is_a_person(self, phrase: range) -> bool:
        head = keys(self.words_of(phrase))[-1]
        is_a_trade = bool(_A_TRADE.fullmatch(english.singular(head)))
        return "person" in english.classes_of(head) or is_a_trade or english.singular(head) in word_list("people")

    def is_dead(self, phrase: range) -> bool:
        """As in "a late uncle", or "his mother's ashes"."""
        owns_remains = self.owns(phrase[-1]) and self.key(phrase.stop) in word_list("remains")
        has_died = bool(pattern("has died").match(self.text[self.words[phrase[-1]].end :]))
        return (
            owns_remains
            or has_died
            or not word_list("dead").isdisjoint(self.keys[max(phrase.start - 1, 0) : phrase.stop])
        )

    def only_describes(self, phrase: range) -> bool:
        """As "gangster" does in "a gangster's widow"."""
        theirs = self.phrase(phrase.stop) if self.owns(phrase[-1]) else None
        return bool(theirs and self.is_a_person(theirs) and not (self.is_dead(theirs) or self.owns(theirs[-1])))

    def describes_a_name(self, phrase: range) -> bool:
        """As "a baker" does in "Wal, a baker"."""
        article = phrase.start - 1
        return bool(set(",(") & set(self.words[article].gap)) and any(run.stop == article for run in self.runs)

    def is_an_adjective(self, run: range) -> bool:
        """As the names are in "three Santa impersonators" and "the old Easton estate"."""
        is_counted = bool(read_number([self.key(run.start - 1)], 0)) and self.words[run.start].gap == " "
        around = [self.phrase(run.start)] if is_counted else self.phrases()
        return any(one.start <= run.start and run.stop < one.stop and self.spelt[one[-1]].islower() for one in around)

    @cached_property
    def runs(self) -> list[range]:
        """Each stretch of words that could be somebody's name."""
        runs: list[range] = []
        for at in filter(self._is_proper, range(len(self.words))):
            joined = runs and self.words[at].gap in (" ", "-") and not self.owns(runs[-1][-1])
            by_the = joined and runs[-1].stop == at - 1 and self.keys[at - 1] == "the" and self.words[at - 1].gap == " "
            if joined and (runs[-1].stop == at or by_the):
                runs[-1] = range(runs[-1].start, at + 1)
            else:
                runs.append(range(at, at + 1))
        return [run for run in runs if keys(self.words_of(run))[0] not in word_list("dates") | word_list("lands")]

    def phrases(self) -> Iterator[range]:
        """Each noun phrase that follows an article, an owner or a number, without that."""
        for at, key in enumerate(self.keys[:-1]):
            is_a_quantity = at > 2 and read_number([key], 0) and not read_number(self.keys, at + 1)
            if (key in word_list("articles") or self.owns(at) or is_a_quantity) and (phrase := self.phrase(at + 1)):
                yield phrase

    def phrase(self, start: int) -> range:
        stop = start
        while stop < min(len(self.keys), start + _LONGEST_PHRASE) and not self._ends_a_phrase(start, stop):
            stop += 1
        return range(start, stop)

    def description_of(self, run: range) -> range | None:
        """As in "a fence called Harry", "the bookie Harry" and "Harry, a bookie"."""
        before = run.start - self.follows(run, "called named")
        found = (
            phrase
            for phrase in self.phrases()
            if (phrase.stop == before and not self.owns(phrase[-1]) and not self.opens_a_sentence(before))
            or phrase.start == run.stop + 1
        )
        return min(filter(self.is_a_person, found), key=lambda one: not self.describes_a_name(one), default=None)

    def _ends_a_phrase(self, start: int, at: int) -> bool:
        key, verb = self.keys[at], english.verb(self.keys[at])
        if at == start:
            return key in PLAIN_WORDS
        if self.words[at].gap == "-":
            return False
        is_a_verb = bool(verb and verb.form == "past" and key != verb.bare) or key.endswith("ly")
        follows_a_noun = bool(english.classes_of(self.keys[at - 1])) or self.keys[at - 1] in word_list("people")
        has_a_head = follows_a_noun and (bool(verb and verb.form in ("s", "ing")) or key in word_list("after a noun"))
        has_a_head = has_a_head and not (key.endswith("ing") and self.key(at + 1) in word_list("places"))
        is_their_name = self.is_a_person(range(start, at)) and self._is_proper(at)
        is_a_break = key in PLAIN_WORDS or key in word_list("breaks") or key in word_list("articles")
        is_apart = self.words[at].gap != " " or self.owns(at - 1)
        return is_apart or is_a_break or is_a_verb or has_a_head or is_their_name

    def _is_no_name_before(self, at: int) -> bool:
        """What follows is not said of one person, as with "Night-shift workers" and "Dockers want"."""
        verb, is_several = english.verb(self.keys[at]), english.is_plural(self.keys[at - 1])
        is_a_compound = self.words[at].gap == "-" and self.spelt[at].islower()
        takes_a_plural = self.keys[at] in ("are", "have", "were") or bool(verb and self.keys[at] == verb.bare)
        has_no_partner = self.keys[at] == "and" and "".join(self.spelt[at + 1 : at + 2]).islower()
        is_with_kin = self.key(at + 1) in word_list("articles")
        return is_a_compound or (is_several and (takes_a_plural or (has_no_partner and not is_with_kin)))

    def _is_proper(self, at: int) -> bool:
        key = keys(_POSSESSIVE.sub("", self.spelt[at]))[0]
        if self.text.islower():
            return key in word_list("first names") and not english.verb(key) and key not in PLAIN_WORDS
        if not self.spelt[at][0].isupper() or key in word_list("contractions") or _INITIALS.fullmatch(self.spelt[at]):
            return False
        if not self.opens_a_sentence(at):
            return True
        # Any word has a capital at the start of a sentence, so the next must bear it out.
        more = self.words[at + 1 : at + 2]
        if more and key not in word_list("first names") and self._is_no_name_before(at + 1):
            return False
        leads_on = more and (
            set(",(") & set(more[0].gap) or more[0].key in word_list("auxiliaries") | {"and"} or self.is_a_verb(at + 1)
        )
        has_a_surname = more and self.spelt[at + 1][0].isupper() and not key.endswith("ed")
        is_borne_out = not more or leads_on or has_a_surname or self.owns(at)
        if english.is_plural(key) and english.singular(key) in word_list("kin"):
            return False
        is_a_title = key in word_list("titles") and bool(has_a_surname)
        return is_a_title or key in word_list("first names") or (bool(is_borne_out) and not is_common(key))
