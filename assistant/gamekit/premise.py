"""Reading an idea for a game: who is in it, where, what it is about, and who has been wronged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import prompts
from assistant.language import english
from assistant.language.numbers import read_number
from assistant.language.words import PLAIN_WORDS, keys, listed, split

_LONGEST_PHRASE = 5  # words
_SHORTEST_STORY = 5
_POSSESSIVE = re.compile(r"['\u2019]s$")


@dataclass(frozen=True)
class Premise:
    names: tuple[str, ...] = ()
    count: int = 0  # of players, if it says
    town: str = ""
    thing: str = ""  # with its article
    owner: str = ""  # a name, for whoever is owed
    trade: str = ""  # and what they are
    debt: str = ""
    story: str = ""  # the idea as a sentence, if something happens in it, and it is more than a subject or an opinion


def read(text: str) -> Premise:
    return _Idea(re.sub(_words()["lead-in"], "", text, count=1, flags=re.IGNORECASE)).premise()


def names_in(text: str) -> Premise | None:
    """A line that gives only names, or how many players there are."""
    line = re.sub(_words()["introduction"], "", text.strip(" .!"), count=1, flags=re.IGNORECASE)
    words = keys(line)
    if (number := read_number(words, 0)) and _list("counted").issuperset(words[number[1] :]):
        return Premise(count=number[0]) if number[0] > 0 else None
    names = [name for part in re.split(r",|&|\band\b", line) if (name := part.strip())]
    is_beyond_doubt = len(line) < len(text.strip(" .!")) or len(names) > 1
    if names and all(_is_a_name(name, is_beyond_doubt) for name in names):
        return Premise(tuple(dict.fromkeys(map(as_a_name, names))))
    return None


def people_in(text: str) -> list[str]:
    """Everybody whom a line of prose names."""
    idea = _Idea(text)
    return list(dict.fromkeys(idea.name(run) for run in idea.runs if not idea.follows(run, "in at near")))


def as_a_name(text: str) -> str:
    """With capitals, if it was typed with none."""
    words = text.strip(" .!\"'\u201c\u201d").split()
    return " ".join(word if not text.islower() or word in ("the", "of") else word.title() for word in words)


def as_a_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", '"')) else ".")


def _is_a_name(text: str, is_beyond_doubt: bool) -> bool:
    words = [word for word in text.split() if word not in ("the", "of", "de", "van", "von")]
    if not 0 < len(words) <= 4 or not all(re.fullmatch(r"[^\d?!:;]+", word) for word in words):
        return False
    if words[0][0].islower():
        is_unknown = not any(map(_is_common, keys(" ".join(words))))
        return keys(text)[0] in _first_names() or (is_beyond_doubt and is_unknown and len(words) <= 2)
    is_a_remark = _list("remarks").issuperset(keys(text)) or keys(text)[0] in PLAIN_WORDS - {"will", "the"}
    return not is_a_remark and not any(word[0].islower() for word in words)


def _is_common(key: str) -> bool:
    is_listed = key in PLAIN_WORDS or any(key in _list(name) for name in ("breaks", "remarks", "counted", "articles"))
    is_a_word = is_listed or english.verb(key) or english.classes_of(key) or read_number([key], 0)
    return bool(is_a_word) and key not in _first_names()


class _Idea:
    """A line, taken apart by its capitals, its articles and its verbs."""

    def __init__(self, text: str) -> None:
        self.text, self.words = text, split(text)
        self.keys = [word.key for word in self.words]
        self.spelt = [text[word.start : word.end] for word in self.words]

    def premise(self) -> Premise:
        owner, trade = self._wronged()
        happens = any(key in _list("auxiliaries") or self._is_a_verb(at) for at, key in enumerate(self.keys))
        is_a_story = happens and len(self.keys) >= _SHORTEST_STORY and self.keys[0] not in _list("opinions")
        debt = re.search(_words()["sum"], self.text, re.IGNORECASE) if "owe" in self.text.lower() else None
        return Premise(
            names=tuple(name for name in self._crew() if name != owner),
            count=self._count(),
            town=self.name(self._town) if self._town else "",
            thing=self._thing(),
            owner=owner,
            trade=trade,
            debt=debt[0] if debt else "",
            story=as_a_sentence(self.text.rstrip("?")) if is_a_story else "",
        )

    def name(self, run: range) -> str:
        return as_a_name(_POSSESSIVE.sub("", self.text[self.words[run.start].start : self.words[run[-1]].end]))

    def follows(self, run: range, words: str) -> bool:
        return run.start > 0 and self.keys[run.start - 1] in words.split()

    @cached_property
    def runs(self) -> list[range]:
        """Each stretch of words that could be somebody's name."""
        runs: list[range] = []
        for at in filter(self._is_proper, range(len(self.words))):
            joined = runs and self.words[at].gap in (" ", "-") and not self._owns(runs[-1][-1])
            by_the = joined and runs[-1].stop == at - 1 and self.keys[at - 1] == "the" and self.words[at - 1].gap == " "
            if joined and (runs[-1].stop == at or by_the):
                runs[-1] = range(runs[-1].start, at + 1)
            else:
                runs.append(range(at, at + 1))
        return [run for run in runs if self.keys[run.start] not in _list("dates")]

    def _is_proper(self, at: int) -> bool:
        key = keys(_POSSESSIVE.sub("", self.spelt[at]))[0]
        if self.text.islower():
            return key in _first_names() and not english.verb(key) and key not in PLAIN_WORDS
        if not self.spelt[at][0].isupper() or key in _list("contractions"):
            return False
        if at and not set(".!?") & set(self.words[at].gap):
            return True
        # Any word has a capital at the start of a sentence, so the next must bear it out.
        more = self.words[at + 1 : at + 2]
        leads_on = more and (
            "," in more[0].gap or more[0].key in _list("auxiliaries") | {"and"} or self._is_a_verb(at + 1)
        )
        has_a_surname = more and self.spelt[at + 1][0].isupper() and not key.endswith("ed")
        is_borne_out = not more or leads_on or has_a_surname or self._owns(at)
        return key in _first_names() or (bool(is_borne_out) and not _is_common(key))

    def _is_a_verb(self, at: int) -> bool:
        verb = english.verb(self.keys[at])
        is_described = at and (self.keys[at - 1] in _list("articles") or self._owns(at - 1))
        is_a_past = self.keys[at].endswith("ed") and len(self.keys[at]) > 4
        return bool(verb or is_a_past) and not is_described and self.spelt[at].islower()

    def _owns(self, at: int) -> bool:
        is_short_for_is = self.keys[at] in ("its", "hes", "shes", "thats", "theres", "lets", "whos")
        after = self.text[self.words[at].end :]
        return not is_short_for_is and bool(_POSSESSIVE.search(self.spelt[at]) or re.match(r"['\u2019] ", after))

    @cached_property
    def _town(self) -> range | None:
        known = {keys(town) for town in prompts.data("towns")}
        spans = [range(at, at + size) for at in range(len(self.keys)) for size in (2, 1) if at + size <= len(self.keys)]
        famous = [span for span in spans if tuple(self.keys[span.start : span.stop]) in known]
        placed = [run for run in self.runs if self.follows(run, "in around near") and not self._owns(run[-1])]
        return next(iter([*(span for span in famous if self.follows(span, "in")), *placed, *famous]), None)

    @cached_property
    def _people(self) -> list[range]:
        """Not the town, and not a make or a pet's name, which comes after an article."""
        is_a_label = "a an the their his her in at"
        others = (run for run in self.runs if not (self._town and set(run) & set(self._town)))
        return [run for run in others if not self.follows(run, is_a_label)]

    def _crew(self) -> list[str]:
        lists: list[list[range]] = []
        for run in (one for one in self._people if not self._owns(one[-1])):
            gap = self.text[self.words[lists[-1][-1][-1]].end : self.words[run.start].start] if lists else ""
            if lists and re.fullmatch(_words()["between names"], gap):
                lists[-1].append(run)
            else:
                lists.append([run])
        first_verb = next((at for at in range(len(self.keys)) if self._is_a_verb(at)), len(self.keys))
        likely = [runs for runs in lists if runs[1:] or runs[0].start < first_verb]
        longest = max(likely, key=len) if likely else []
        return list(dict.fromkeys(map(self.name, longest)))

    def _count(self) -> int:
        for at in range(min(len(self.keys), 3)):
            if ((number := read_number(self.keys, at)) and not self.keys[at].isdigit()) or (number and number[0] < 10):
                counted = self.keys[number[1] : number[1] + 3]
                return number[0] if any(english.is_plural(key) or key == "us" for key in counted) else 0
        return 0

    def _phrases(self) -> Iterator[range]:
        """Each noun phrase that follows an article or an owner, without it."""
        for at, key in enumerate(self.keys[:-1]):
            is_a_quantity = at > 2 and read_number([key], 0) and not read_number(self.keys, at + 1)
            if (key in _list("articles") or self._owns(at) or is_a_quantity) and (phrase := self._phrase(at + 1)):
                yield phrase

    def _phrase(self, start: int) -> range:
        stop = start
        while stop < min(len(self.keys), start + _LONGEST_PHRASE) and not self._ends_a_phrase(start, stop):
            stop += 1
        return range(start, stop)

    def _ends_a_phrase(self, start: int, at: int) -> bool:
        key, verb = self.keys[at], english.verb(self.keys[at])
        if at == start:
            return key in PLAIN_WORDS
        if self.words[at].gap == "-":
            return False
        is_a_verb = bool(verb and verb.form == "past" and key != verb.bare) or key.endswith("ly")
        has_a_head = bool(english.classes_of(self.keys[at - 1])) and bool(verb and verb.form in ("s", "ing"))
        is_a_break = key in PLAIN_WORDS or key in _list("breaks") or key in _list("articles")
        return self.words[at].gap != " " or self._owns(at - 1) or is_a_break or is_a_verb or has_a_head

    def _words_of(self, phrase: range) -> str:
        return _POSSESSIVE.sub("", self.text[self.words[phrase.start].start : self.words[phrase[-1]].end])

    def _is_a_person(self, phrase: range) -> bool:
        head = keys(self._words_of(phrase))[-1]
        is_a_trade = head.endswith(("ist", "ian", "man", "monger")) or english.singular(head) in _list("people")
        return "person" in english.classes_of(head) or is_a_trade

    def _thing(self) -> str:
        def fitness(phrase: range) -> tuple[bool, bool, bool]:
            before = self.keys[max(phrase.start - 2, 0)]
            is_only_a_setting = before in _list("settings")
            return not self._is_a_person(phrase), self._owns(phrase.start - 1), not is_only_a_setting

        is_a_snatch = not _list("snatches").isdisjoint(self.keys)
        phrases = [
            phrase
            for phrase in self._phrases()
            if not self._owns(phrase[-1])
            and english.singular(self.keys[phrase[-1]]) not in _list("not things")
            and (not self._is_a_person(phrase) or (is_a_snatch and phrase.start > 2))
        ]
        if not phrases:
            return ""
        best = max(phrases, key=fitness)
        after = self.keys[best.stop : best.stop + 2]
        joint = 2 if after == ["full", "of"] else 1 if after[:1] == ["of"] else 0
        contents = self._phrase(best.stop + joint) if joint else None
        start = best.start + (len(best) > 1 and self.keys[best.start] in _list("passing states"))
        return f"the {self._words_of(range(start, (contents or best).stop))}"

    def _wronged(self) -> tuple[str, str]:
        """The name and the trade of whoever owns the thing, or is owed."""

        def is_owed(phrase: range, article: int) -> bool:
            before = self.keys[max(phrase.start - article - 1, 0)]
            return self._owns(phrase[-1]) or before in _list("owed") or (before == "of" and phrase.start > 4)

        trades = [one for one in self._phrases() if is_owed(one, 1) and (self._is_a_person(one) or self._owns(one[-1]))]
        trade = next(iter(sorted(trades, key=lambda one: not self._is_a_person(one))), None)
        for run in self._people:
            is_in_apposition = (
                trade
                and self.keys[trade.stop : run.start] in ([], ["called"], ["named"])
                and trade.stop <= run.start
                and not self._owns(trade[-1])
            )
            if is_in_apposition or (is_owed(run, 0)):
                described = self._phrase(run.stop + 1) if {"a", "the"} & set(self.keys[run.stop :][:1]) else None
                trade = described if described and self._is_a_person(described) else trade
                return self.name(run), self._words_of(trade) if trade else ""
        return "", self._words_of(trade) if trade else ""


def _words() -> dict[str, str]:
    words: dict[str, str] = prompts.data("prep")["premise"]
    return words


@cache
def _list(name: str) -> frozenset[str]:
    return listed(_words()[name])


@cache
def _first_names() -> frozenset[str]:
    return listed(_words()["first names"])
