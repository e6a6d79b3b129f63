"""Reading an idea for a game: who is in it, where, what it is about, and who has been wronged."""

import re
from dataclasses import dataclass
from functools import cached_property

import prompts
from assistant.gamekit.phrasing import Phrasing, Sex, as_a_name, is_common, pattern, sex_of, word_list
from assistant.language import english
from assistant.language.numbers import read_number
from assistant.language.words import PLAIN_WORDS, keys

_SHORTEST_STORY = 5  # words
_OPENING_WORDS = 5  # in which the crew is described
_SEVERAL = ("us", "men", "women")
_TABLES = range(2, 9)  # how many players a number could be
_IS_MENTIONED, _HAS_IT, _OWNS, _IS_OWED = range(1, 5)  # claims to be the villain
_SENTENCES = re.compile(r"(?<!\bMr\.)(?<!\bMrs\.)(?<!\bDr\.)(?<!\bSt\.)(?<=[.!?]) +")


@dataclass(frozen=True)
class Premise:
    names: tuple[str, ...] = ()
    count: int = 0  # of players, if it says
    calling: str = ""  # what that many are, as "librarians"
    sex: Sex = ""  # if they are all of one
    town: str = ""
    thing: str = ""  # with its article
    owner: str = ""  # a name, for whoever is owed
    trade: str = ""  # and what they are
    debt: str = ""
    story: str = ""  # the idea as prose, if something happens in it, and it is more than a subject or an opinion


def read(text: str) -> Premise:
    """Talk about the evening, as in "I have four players", can give the crew, but is no part of the plot."""
    sentences = [one for part in sentences_of(text) if (one := pattern("lead-in").sub("", part, count=1))]
    told = [one for one in sentences if not pattern("table talk").match(one)]
    whole, plot = _Idea(" ".join(sentences)), _Idea(" ".join(told))
    owner, trade = plot.wronged(whole.crew[1:] and whole.crew)
    count, calling = whole.company()
    trade = f"head of the {trade}" if trade.lower().endswith((" mob", " mafia")) else trade
    settlement = pattern("settlement").search(whole.text)
    town = whole.name(whole.town) if whole.town else f"the {settlement['kind']}" if settlement else ""
    debt = pattern("sum").search(plot.text) if "owe" in plot.text.lower() else None
    thing = plot.thing()
    return Premise(
        names=tuple(name for name in whole.crew if name != owner),
        count=count,
        calling=" ".join(word for word in calling.split() if word not in word_list("belittling")),
        sex=whole.sex(),
        town=town,
        thing=f"the {debt[0]}" if debt and (not thing or thing.endswith(" takings")) else thing,
        owner=owner,
        trade=trade.removeprefix(f"{town} "),
        debt=debt[0] if debt else "",
        story=" ".join(as_a_sentence(one.rstrip("?")) for one in told) if plot.is_a_story() else "",
    )


def sentences_of(text: str) -> list[str]:
    return _SENTENCES.split(text)


def names_in(text: str) -> Premise | None:
    """A line that gives only names, or how many players there are."""
    line = pattern("introduction").sub("", text.strip(" .!"), count=1)
    words = keys(line)
    if number := read_number(words, 0):
        rest = words[number[1] :]
        is_a_calling = line != text.strip(" .!") and len(rest) == 1 and Phrasing(line).is_a_person(range(len(words)))
        if is_a_calling or word_list("counted").issuperset(rest):
            return Premise(count=number[0]) if number[0] > 0 else None
    if line != text.strip(" .!") and (alike := pattern("one sex").fullmatch(re.sub(r", (?:so )?not .*", "", line))):
        return Premise(sex=sex_of(alike[0]))
    names = [name for part in re.split(r",|&|\band\b", line) if (name := part.strip())]
    is_beyond_doubt = len(line) < len(text.strip(" .!")) or len(names) > 1
    if names and all(_is_a_name(name, is_beyond_doubt) for name in names):
        return Premise(tuple(dict.fromkeys(map(as_a_name, names))))
    return None


def starts_afresh(text: str, so_far: str, is_their_own: bool) -> bool:
    """Whether a line is another idea, and no remark on the one so far. People's own gives way only to a new crew."""
    new, said = read(text), set(keys(so_far))
    if not (new.story and new.thing) or pattern("description").match(new.story):
        return False
    has_a_plot = any(pattern(sign).search(text) for sign in ("ruined", "gone", "spoilt", "held", "goal", "owed to"))
    if is_their_own and (pattern("correction").search(text) or not has_a_plot):
        return False
    has_a_new_crew = bool(new.names[1:]) and said.isdisjoint(keys(" ".join(new.names)))
    is_another_thing = keys(new.thing)[-1] not in said
    return has_a_new_crew or (is_another_thing and not is_their_own)


def is_of_the_story(text: str) -> bool:
    """Whether a line tells something of a thing or a person."""
    new = read(text)
    return bool((new.story and (new.thing or people_in(text))) or pattern("description").match(text))


def people_in(text: str) -> list[str]:
    """Everybody whom a line of prose names."""
    line = Phrasing(text)
    return list(dict.fromkeys(line.name(run) for run in line.runs if not line.follows(run, "in at near")))


def as_a_sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", '"')) else ".")


def _is_a_name(text: str, is_beyond_doubt: bool) -> bool:
    words = [word for word in text.split() if word not in ("the", "of", "de", "van", "von")]
    if not 0 < len(words) <= 4 or not all(re.fullmatch(r"[^\d?!:;]+", word) for word in words):
        return False
    if pattern("an order").match(text):
        return False
    if words[0][0].islower():
        is_unknown = not any(map(is_common, keys(" ".join(words))))
        return keys(text)[0] in word_list("first names") or (is_beyond_doubt and is_unknown and len(words) <= 2)
    is_a_remark = word_list("remarks").issuperset(keys(text)) or keys(text)[0] in PLAIN_WORDS - {"will", "the"}
    return not is_a_remark and not any(word[0].islower() for word in words)


class _Idea(Phrasing):
    def is_a_story(self) -> bool:
        happens = any(key in word_list("auxiliaries") or self.is_a_verb(at) for at, key in enumerate(self.keys))
        return happens and len(self.keys) >= _SHORTEST_STORY and not pattern("opinion").match(self.text)

    @cached_property
    def town(self) -> range | None:
        known = {keys(town) for town in (*prompts.data("towns"), *word_list("towns"))}
        spans = [range(at, at + size) for at in range(len(self.keys)) for size in (2, 1) if at + size <= len(self.keys)]
        proper = [span for span in spans if self.text.islower() or self.spelt[span.start][0].isupper()]
        famous = [span for span in proper if tuple(self.keys[span.start : span.stop]) in known]
        placed = [run for run in self.runs if self.follows(run, "in around near") and not self.owns(run[-1])]
        regions = [run for run in self.runs if self.key(run.stop) in word_list("settlements")]
        opening = [span for span in famous if self.follows(span, "from") and span.start <= _OPENING_WORDS]
        return next(
            iter([*opening, *(span for span in famous if self.follows(span, "in")), *placed, *famous, *regions]), None
        )

    @cached_property
    def crew(self) -> list[str]:
        """The longest list of names, or else the one that opens the story."""
        lists: list[list[range]] = []
        for run in (one for one in self._people if not self.owns(one[-1])):
            gap = self.text[self.words[lists[-1][-1][-1]].end : self.words[run.start].start] if lists else ""
            if lists and pattern("between names").fullmatch(gap):
                lists[-1].append(run)
            else:
                lists.append([run])
        first_verb = next((at for at in range(len(self.keys)) if self.is_a_verb(at)), len(self.keys))
        alone = [runs for runs in lists if runs[0].start < first_verb and not self.follows(runs[0], "from on near off")]
        likely = [runs for runs in lists if runs[1:] or runs in alone]
        longest = max(likely, key=len) if likely else []
        return list(dict.fromkeys(map(self.name, longest)))

    def sex(self) -> Sex:
        """By the first plural, as in "two sisters" or "removal men"."""
        plurals = (key for key in self.keys[:_OPENING_WORDS] if english.is_plural(key) or key in ("men", "women"))
        head = next(plurals, "")
        is_mixed = head and self.key(self.keys.index(head) + 1) == "and"
        one_more = pattern("and one more").match(self.text)
        is_alike = one_more and sex_of(one_more["who"]) in ("", sex_of(head))
        return "" if is_mixed and not is_alike else sex_of(head)

    def company(self) -> tuple[int, str]:
        """How many they are, and what: from "three lollipop ladies", where that is not something done to."""
        if pair := pattern("a pair").match(self.text):
            return _Idea(f"Two {self.text[pair.end() :]}").company()
        for at in range(len(self.keys)):
            number = read_number(self.keys, at)
            is_a_subject = at < 3 or self.opens_a_sentence(at) or self.key(at - 1) in ("are", "theyre", "and", "have")
            if not (number and number[0] in _TABLES and is_a_subject):
                continue
            ends = range(number[1], min(number[1] + 4, len(self.keys)))
            end = next((end for end in ends if english.is_plural(self.keys[end]) or self.keys[end] in _SEVERAL), None)
            if end is not None and english.singular(self.keys[end]) not in word_list("not things"):
                is_a_job = word_list("no calling").isdisjoint({self.keys[end], english.singular(self.keys[end])})
                more = pattern("and one more").match(self.text)
                is_one_more = bool(more and _Idea(more["who"]).is_a_person(range(1)))
                return number[0] + is_one_more, self.words_of(range(number[1], end + 1)) if is_a_job else ""
        found = pattern("calling").search(self.text)
        if not found or english.singular(keys(found["calling"])[-1]) in word_list("no calling"):
            return 0, ""
        calling = found["calling"]
        is_capital_by_place = not found.start("calling") and not any(run.start == 0 for run in self.runs)
        return 0, calling[0].lower() + calling[1:] if is_capital_by_place else calling

    def thing(self) -> str:
        phrases = [phrase for phrase in self.phrases() if self._likelihood(phrase) >= 0]
        phrases = phrases or [one for one in self.phrases() if self.keys[one[-1]] in word_list("valuables")]
        if not phrases:
            return ""
        best = max(phrases, key=self._likelihood)
        after = self.keys[best.stop : best.stop + 2]
        joint = 2 if after == ["full", "of"] else 1 if after[:1] == ["of"] else 0
        contents = self.phrase(best.stop + joint) if joint else None
        start = best.start + (len(best) > 1 and self.keys[best.start] in word_list("passing states"))
        is_a_place = self.keys[best[-1]] in word_list("places") and self.comes_after(best, "robbed")
        return f"the {self.words_of(range(start, (contents or best).stop))}{' takings' * is_a_place}"

    def wronged(self, crew: list[str]) -> tuple[str, str]:
        """The name and the trade of whoever has the best claim on the crew."""
        named = [run for run in self._people if self.name(run) not in crew]
        descriptions = list(map(self.description_of, named))
        trades = (one for one in self.phrases() if self._is_a_trade(one) and not self.describes_a_name(one))
        nameless = [one for one in trades if one not in descriptions and self._trades_claim(one)]
        nameless.sort(key=lambda one: self.keys[one[-1]].startswith("rival"))  # who is seldom the worst of it
        trade = max(nameless, key=lambda one: (self._trades_claim(one), self.is_a_person(one)), default=None)
        run, its_claim = max(named, key=self._names_claim, default=None), self._trades_claim(trade)
        if run and self._names_claim(run) >= max(its_claim, _IS_MENTIONED):
            trade = self.description_of(run) or (trade if its_claim >= _OWNS else None)
            return self.name(run), self.words_of(trade) if trade else ""
        return "", self.words_of(trade) if trade else ""

    @cached_property
    def _people(self) -> list[range]:
        """Not the town, and not a make or a pet's name, which comes after an article."""
        is_a_label = "a an the their his her in at"
        others = (run for run in self.runs if not (self.town and set(run) & set(self.town)))
        offices = {run.stop + 1 for run in self.runs if self.key(run.stop) == "of"}  # as in "Ministry of Works"
        ends = {
            run.stop + 1 for run in self.runs if self.follows(run, "from") and self.key(run.stop) == "to"
        }  # of a trip
        labels = {run.start for run in self.runs if self.follows(run, is_a_label) or self.is_an_adjective(run)}
        return [run for run in others if run.start not in offices | ends | labels]

    def _likelihood(self, phrase: range) -> int:
        """That this is what everybody is after. Below nought, it is not."""
        head, lead_up = english.singular(self.keys[phrase[-1]]), self._lead_up(phrase)
        is_done_to = self._is_the_object_of(lead_up, "mishaps")
        is_a_person, is_snatched = self.is_a_person(phrase), self._is_the_object_of(lead_up, "snatches")
        is_no_thing = self.owns(phrase[-1]) or head in word_list("not things") or self.describes_a_name(phrase)
        if is_no_thing or (is_a_person and not is_snatched):
            return -1
        is_theirs = self._is_the_object_of(lead_up, "livings") and self.key(lead_up - 1) != "there"
        is_hot = not word_list("hot").isdisjoint(self.keys[phrase.start : phrase.stop])
        signs = [
            (4, is_hot),
            (3, is_done_to or is_snatched),
            (4, self.keys[phrase[-1]] in word_list("valuables") and self.key(phrase.stop) in ("belonging", "owned")),
            (2, self.owns(phrase.start - 1)),
            (1, bool(english.classes_of(head))),
            (1, self.keys[phrase[-1]] in word_list("valuables")),
            (-3, self.key(lead_up) in word_list("settings") and not is_done_to),
            (-3, self._is_inside(phrase) and not is_hot),
            (12, self._is_loot(phrase)),
            (-3, is_theirs or head in word_list("groups")),
        ]
        return sum(weight for weight, is_there in signs if is_there)

    def _is_loot(self, phrase: range) -> bool:
        """It is worth more than whatever it is in, unless that has come to harm, which is then the story."""
        is_harmed = pattern("ruined").search(self.text) or pattern("spoilt").search(self.text)
        end = self.words[phrase[-1]].end
        is_inside = any(one.start() < end <= one.end() for one in pattern("contents").finditer(self.text))
        return is_inside and self.keys[phrase[-1]] in word_list("loot") and not is_harmed

    def _is_inside(self, phrase: range) -> bool:
        """What is in a thing goes where the thing goes, and so is less likely to be the thing itself."""
        end = self.words[phrase[-1]].end
        return any(one.start("inside") < end <= one.end("inside") for one in pattern("contents").finditer(self.text))

    def _lead_up(self, phrase: range) -> int:
        """The word before its article, and before any owners: "lost", in "lost a gangster's mother's ashes"."""
        at = phrase.start - 1
        if self.owns(at):
            owner = next((one for one in self.phrases() if one[-1] == at), None)
            name = next((one for one in self.runs if one[-1] == at), range(at, at + 1))
            return self._lead_up(owner) if owner else name.start - 1
        return at - 1

    def _is_the_object_of(self, lead_up: int, verbs: str) -> bool:
        """Small words may come between, as in "driven off with"."""
        while self.key(lead_up) in word_list("particles"):
            lead_up -= 1
        verb = english.guess(self.key(lead_up))
        return (verb.bare if verb else self.key(lead_up)) in word_list(verbs) or self.key(lead_up) in word_list(verbs)

    def _names_claim(self, run: range) -> int:
        trade = self.description_of(run)
        introduced = (
            _IS_MENTIONED
            if trade and self.follows(run, "called named") and not self.comes_after(run, "passed to")
            else 0
        )
        return max(self._claim(run, run.start - 1), self._trades_claim(trade), introduced)

    def _trades_claim(self, trade: range | None) -> int:
        return self._claim(trade, self._lead_up(trade)) if trade else 0

    def _claim(self, person: range, lead_up: int) -> int:
        """How sure it is that they are the one who was wronged."""
        word, head = self.key(lead_up), keys(self.words_of(person))[-1]
        if self.is_dead(person):
            return 0
        is_bereft = self._is_the_object_of(lead_up, "snatches")  # as the mayor is by "kidnap the mayor's son"
        if self.owns(person[-1]) and (is_bereft or not self.only_describes(person)):
            return _IS_MENTIONED if head in word_list("kin") else _OWNS
        if pattern("after it").match(self.text[self.words[person[-1]].end :]):
            return _IS_OWED
        if self.comes_after(person, "passed to"):  # a thief may be the villain, but a buyer is not
            return _HAS_IT if pattern("taken by").search(self.text) else 0
        if self.comes_after(person, "owed"):
            return _IS_OWED
        if self.comes_after(person, "target"):
            return _OWNS
        if pattern("on the way").match(self.text[self.words[person[-1]].end :]):
            return _HAS_IT
        is_theirs = word == "of" and person.start > 4 and self.key(lead_up - 1) not in ("out", "one")
        if (word in word_list("dealings") or is_theirs) and not self.owns(person[-1]):
            return _HAS_IT
        return 0 if word_list("menacing").isdisjoint(keys(self.words_of(person))) else _IS_MENTIONED

    def _is_a_trade(self, phrase: range) -> bool:
        head = keys(self.words_of(phrase))[-1]
        is_unlisted = self.owns(phrase[-1]) and self.spelt[phrase[-1]].islower() and not english.classes_of(head)
        could_be = self.is_a_person(phrase) or is_unlisted
        return could_be and head not in word_list("groups") | word_list("no trade") | word_list("places")
