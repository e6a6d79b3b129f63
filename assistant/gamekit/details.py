"""What else an idea mentions, beyond its crew and its thing: other people, places, a deadline, and how things stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

import prompts
from assistant.gamekit import premise, whereabouts
from assistant.gamekit.phrasing import Phrasing, Sex, pattern, sex_of, word_list
from assistant.language import english
from assistant.language.words import keys

Fate = Literal["wanted", "ruined", "gone", "spoilt", "held", "owed", "unknown"]
IN_HAND = ("held", "spoilt")  # the fates in which the crew has it
Purpose = Literal["deliver", "destroy", "expose", ""]

BLANKS = frozenset(
    {"base", "site", "vehicle", "occasion", "calling", "source", "destination", "contents"}
)  # that only an idea can fill
_MOST_PEOPLE = 5


class Person(NamedTuple):
    name: str  # if the idea gives one
    trade: str  # or a tie, as "dentist's daughter"
    sex: Sex = ""
    has_it: bool = False

    @property
    def label(self) -> str:
        is_somebodys = self.trade[0].isupper() and "'s " in self.trade if self.trade else False
        return self.name or (self.trade if is_somebodys else f"the {self.trade}")


@dataclass(frozen=True)
class Details:
    """A place, a vehicle or an occasion has its article."""

    fate: Fate = "unknown"  # of the thing
    people: tuple[Person, ...] = ()  # bar the crew, and whoever is owed
    owners_sex: Sex = ""
    base: str = ""  # where the crew works
    kept_at: str = ""  # where the thing now is, if the crew has lost it and knows
    source: str = ""  # where the thing has to be taken from
    destination: str = ""  # and to where, or to whom
    meeting: str = ""  # where, if to somebody
    place: str = ""  # any other, which may be the source
    purpose: Purpose = ""
    vehicle: str = ""
    occasion: str = ""  # that is still to come
    day: str = ""
    calling: str = ""  # the crew's, in the plural
    contents: str = ""  # of the thing
    harm: str = ""  # done to it, as "dyed green"

    @property
    def deadline(self) -> str:
        """It reads after "by" or "until"."""
        return self.day or self.occasion

    @property
    def venue(self) -> str:
        """Where it ends, if the idea tells."""
        is_a_place = self.destination and not Phrasing(self.destination).is_a_person(range(len(keys(self.destination))))
        bound_for = self.destination and (self.destination if is_a_place else self.meeting)
        return self.occasion or bound_for or ("" if self.base == self.vehicle else self.base)

    @property
    def blanks(self) -> dict[str, str]:
        """For stock lines."""
        named = {"base": self.base, "site": self.place, "vehicle": self.vehicle, "occasion": self.occasion}
        named |= {"calling": self.calling, "deadline": self.deadline}
        named |= {"source": self.source, "destination": self.destination}
        named |= {"contents": self.contents, "harm": self.harm}
        return {blank: words for blank, words in named.items() if words}


@cache
def read(text: str) -> Details:
    idea = _Idea(text)
    base, destination, meeting = idea.base(), idea.after("bound for"), idea.after("met at", is_a_place=True)
    fate, people = idea.fate(idea.premise.thing), idea.people()
    kept_at = whereabouts.place_in(text, idea.premise.thing) if fate not in ("wanted", "ruined", "owed") else ""
    kept_at = "" if kept_at == base else kept_at
    return Details(
        fate="gone" if kept_at else fate,
        people=people[:_MOST_PEOPLE],
        kept_at=kept_at,
        owners_sex=idea.owners_sex(),
        base=base,
        source=idea.after("taken from", is_a_place=True) or idea.after("robbed", is_a_place=True),
        destination=destination,
        meeting=meeting,
        place=next((one for one in idea.places() if one not in (base, destination, *idea.vehicles())), ""),
        purpose=idea.purpose(),
        vehicle=next((one for one in idea.vehicles() if one not in (destination, meeting)), ""),
        occasion=idea.occasion(),
        day=idea.day(),
        calling=idea.premise.calling,
        contents=idea.contents(),
        harm=idea.harm(),
    )


def with_a_keeper(people: Sequence[Person], place: str) -> list[Person]:
    """If nobody has the thing, then somebody who works where it is does."""
    if not place or any(one.has_it for one in people):
        return list(people)
    staff = whereabouts.staff_of(place)
    keeper = next((one for one in people if one.trade in staff), Person("", staff[0]))
    return [keeper._replace(has_it=True), *(one for one in people if one != keeper)]


def fate_of(thing: str, story: str) -> Fate:
    """What the story says has become of a thing other than its own."""
    return _Idea(story).fate(thing) if set(keys(thing)[-1:]) <= set(keys(story)) else "unknown"


def deadline_in(words: str) -> str:
    """As it was said, so that "bank holiday Monday" is not just any Monday."""
    if words.endswith(("hours", "days")) and not words.startswith("the "):
        return f"the end of the {words}"
    return words.title() if words.lower().endswith("day") and words.lower() in word_list("dates") else words


def moved_deadline(old: Details, new: str) -> dict[str, str]:
    """The swaps that put it into prose. An occasion is still held, though it no longer sets the time."""
    if old.deadline and old.deadline == old.occasion:
        return {f"{word} {old.deadline}": f"{word} {new}" for word in ("by", "until", "past", "after")}
    day = old.deadline or "Friday"
    return {day: new} | ({} if new.lower() in word_list("dates") else {f"on {day}": f"by {new}"})


def fate_in(remark: str) -> Fate:
    """Of a few words that are known to be about the thing, as "dead" or "still missing"."""
    fates: tuple[Fate, ...] = ("wanted", "ruined", "gone", "spoilt", "held", "owed")
    said = (fate for fate in fates if fate in keys(remark) or pattern(f"is {fate}").search(remark))
    return next(said, "unknown")


def somebody(words: str) -> Person:
    """Of "Big Tam", "the bishop" or "Big Tam, a bookie"."""
    words = re.sub(r"(.+?),? (?:called|named) (.+)", r"\2, \1", words)
    first, _, rest = (re.sub(r"(?i)^(an?|the|their) ", "", part) for part in words.partition(", "))
    is_a_name = words[0].isupper() and words.startswith(first) and not re.search(r"'s [a-z]", first)
    trade = rest if is_a_name else first
    return Person(first if is_a_name else "", "" if trade in word_list("no trade") else trade, sex_of(words))


class _Idea(Phrasing):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.premise = premise.read(text)

    def fate(self, thing: str) -> Fate:
        """Losing it or spoiling it outranks how they came by it. Only a sentence that speaks of it counts."""
        fates: tuple[Fate, ...] = ("ruined", "gone", "spoilt", "held")
        if self.premise.debt and thing == f"the {self.premise.debt}":
            return "owed"
        told = self._said_of(thing)
        is_alive = english.classes_of("".join(keys(thing)[-1:])) & {"animal", "person"}
        told = told if is_alive else pattern("death").sub("", told)
        happened: list[Fate] = [fate for fate in fates if pattern(fate).search(told)]
        if pattern("taken by").search(told) and not any(one.has_it for one in self.people()):
            return "wanted"  # the villain has it
        return next(iter(happened), "wanted" if pattern("intention").search(self.text) else "unknown")

    def harm(self) -> str:
        found = pattern("spoilt").search(self._said_of(self.premise.thing))
        done = found["harm"].lower() if found else ""
        return f"{prompts.data('premise')['harms'].get(done, done)} {found['colour'] or ''}".strip() if found else ""

    def contents(self) -> str:
        """ "The ashes", of "It had his mother's ashes inside"."""
        thing = self.premise.thing
        later = [one for one in premise.sentences_of(self.text)[1:] if word_list("insides").intersection(keys(one))]
        if not (found := next(filter(None, map(pattern("contents").search, [self._said_of(thing), *later])), None)):
            return ""
        inside = (found["inside"] or found["held"] or found["hidden"]).strip()
        words = re.sub(r"(?i)^.*['\u2019]s |^(?:an?|the|some|their|his|her) ", "", inside)
        words = words[0].lower() + words[1:] if words == found["hidden"] else words
        is_the_thing = keys(words)[-1:] == keys(thing)[-1:] or set(keys(words)) <= set(keys(thing))
        return "" if is_the_thing else f"the {words}"

    def _said_of(self, thing: str) -> str:
        its = {*keys(thing)[-1:], "it", "its", "them"}
        parts = (part for one in premise.sentences_of(self.text) for part in pattern("another clause").split(one))
        of_it = (one for one in parts if its.intersection(keys(one)))
        return pattern("no deed").sub("", pattern("intention").sub("", " ".join(of_it)))

    def base(self) -> str:
        """A chip van is a place of work, and a mere van is not."""
        theirs = (self._the(one) for one in self._things if self.comes_after(one, "livelihood"))
        theirs = (one for one in theirs if one not in self.vehicles() or one.count(" ") > 1 or one in self.places())
        crewed = pattern("crew of").search(self.text)
        by_their_name = f"the {crewed['place']}" if crewed and crewed["place"] in word_list("places") else ""
        return next((one for one in theirs if one in (*self.places(), *self.vehicles())), by_their_name)

    def after(self, cue: str, is_a_place: bool = False) -> str:
        """The last phrase that the cue leads up to. An owner is passed over, and so is whoever came by the thing."""
        found = [one for one in self._things if self.comes_after(one, cue) and not self.owns(one[-1])]
        found = [one for one in found if not self.comes_after(one, "passed to")]
        found = [one for one in found if not (is_a_place and self.is_a_person(one))]
        named = [
            run
            for run in self.runs
            if self.follows(run, "to") and self.comes_after(run, cue) and not self.owns(run[-1])
        ]
        found = [one for one in found if not (is_a_place and self._head(one) in ("country", "city", "town"))]
        return self._the(found[-1]) if found else self.name(named[-1]) if named else ""

    def purpose(self) -> Purpose:
        purposes: tuple[Purpose, ...] = ("destroy", "expose", "deliver")
        said = {found.lastgroup for found in pattern("purpose").finditer(self.text)}
        return next((one for one in purposes if one in said), "")

    def places(self) -> list[str]:
        return [
            self._the(one)
            for one in self.phrases()
            if self.keys[one[-1]] in word_list("places") and not self.owns(one[-1])
        ]

    def vehicles(self) -> list[str]:
        movers = (one for one in self._things if english.classes_of(self._head(one)) & {"vehicle", "boat"})
        return [*map(self._the, movers), *(one for one in self.places() if one.startswith("the mobile "))]

    def occasion(self) -> str:
        events = (one for one in self._things if self._head(one) in word_list("occasions"))
        events = (one for one in events if not (len(one) > 1 and self.is_a_person(one[:-1])))  # "the dean visits"
        ahead = [one for one in events if self.comes_after(one, "ahead of") or self._comes_before(one, "still to come")]
        ahead += [one for one in self._things if self._comes_before(one, "is fixed for") and self._could_be_held(one)]
        return self._the(ahead[0]) if ahead else ""

    def _comes_before(self, phrase: range, cue: str) -> bool:
        return bool(pattern(cue).match(self.text[self.words[phrase[-1]].end :]))

    def _could_be_held(self, phrase: range) -> bool:
        head = self._head(phrase)
        return not (self.is_a_person(phrase) or english.classes_of(head) or head in word_list("no occasion"))

    def day(self) -> str:
        if clock := pattern("hour").search(self.text):
            return clock["hour"]
        if not (found := pattern("day").search(self.text)):
            if ending := pattern("ending").search(self.text):
                return f"the end of {ending['what']}"
            return soon["time"] if (soon := pattern("tonight").search(self.text)) else self._other_deadline()
        if found["span"]:
            return self.occasion() or f"the end of the {found['span']}"
        return found["time"] or found["weekday"].title()

    def _other_deadline(self) -> str:
        if self.occasion() or not (found := pattern("other deadline").search(self.text)):
            return ""
        span = found["span"] or found["count"]
        return f"the end of the {span}" if span else found["named"] or found["feast"] or found["soon"]

    def people(self) -> tuple[Person, ...]:
        """Those with names, and then those who have only a trade. Whoever has the thing comes first."""
        given = self.premise
        known = {*given.names, given.owner, *given.owner.split()}
        named = {self.name(run): run for run in reversed(self.runs) if self._is_somebody(run)}
        found = {name: (run, self.description_of(run)) for name, run in reversed(named.items())}
        people = [self._person(name, run, trade) for name, (run, trade) in found.items() if name not in known]
        taken = {self._head(trade) for _, trade in found.values() if trade}
        taken |= {english.singular(word) for word in keys(f"{given.trade} {given.calling}")}
        taken |= {more["who"]} if (more := pattern("and one more").match(self.text)) else set()
        for one in self._things:
            if self.is_a_person(one) and self._head(one) not in taken and self._is_one_person(one):
                taken.add(self._head(one))
                people.append(self._person("", one, one))
        if (debt := pattern("debt").search(self.text)) and not given.debt:
            people.append(Person("", f"{debt['kind']} creditor"))
        if not any(one.has_it for one in people):
            takers = prompts.data("premise")["takers"]
            trades = [takers[word] for word in keys(self._said_of(given.thing)) if word in takers][:1]
            people = [
                *(Person("", one, has_it=True) for one in trades),
                *(one for one in people if one.trade not in trades),
            ]
        return tuple(sorted(people, key=lambda one: not one.has_it))

    def owners_sex(self) -> Sex:
        """By their title or trade, or else by the only pronouns in the idea."""
        said = set(self.keys)
        his, hers = bool(said & {"he", "him", "his", "hes"}), bool(said & {"she", "her", "shes"})
        by_pronoun: Sex = "" if his == hers else "men" if his else "women"
        return sex_of(f"{self.premise.owner} {self.premise.trade}") or by_pronoun

    @cached_property
    def _things(self) -> list[range]:
        """Every noun phrase but the thing itself."""
        thing = keys(self.premise.thing)
        return [one for one in self.phrases() if self.keys[one[-1]] not in thing]

    def _person(self, name: str, where: range, trade: range | None) -> Person:
        words = self.words_of(trade) if trade else ""
        if trade and self._head(trade) in word_list("kin") and (whose := self._owner_of(trade)):
            words = f"{whose}'s {words}"
        mentions = [one for one in (where, trade) if one]
        has_it = any(self.comes_after(one, "passed to") or self._comes_before(one, "came by it") for one in mentions)
        return Person(name, words, sex_of(f"{name} {self._head(trade) if trade else ''}"), has_it)

    def _owner_of(self, kin: range) -> str:
        before = kin.start - 1
        if self.owns(before):
            return self.words_of(next((run for run in self.runs if run[-1] == before), range(before, kin.start)))
        earlier = [self.words_of(one) for one in self.phrases() if one.stop <= before and self.is_a_person(one)]
        sentence = premise.sentences_of(self.text[: self.words[before].start])[-1]
        wronged = self.premise.owner or self.premise.trade
        is_nearer = earlier and earlier[-1] in sentence and wronged not in sentence and not self.premise.owner
        whose = "".join(earlier[-1:]) if is_nearer or not wronged else wronged
        return whose if self.key(before) in ("his", "her") else ""

    def _is_somebody(self, run: range) -> bool:
        """A capital is not enough, since ships, pets and shops have them too."""
        words = keys(self.words_of(run))
        is_labelled = self.follows(run, "a an the in at") or self.name(run) == self.premise.town or self.is_dead(run)
        is_a_pet = self.follows(run, "called named") and not self.description_of(run)
        has_a_persons_name = any(word in word_list("first names") | word_list("titles") for word in words)
        is_the_thing = words[-1] in keys(self.premise.thing) and not self.description_of(run)
        is_nobody = is_labelled or is_a_pet or is_the_thing or self.is_an_adjective(run)
        return not is_nobody and bool(has_a_persons_name or self.description_of(run))

    def _is_one_person(self, phrase: range) -> bool:
        head = keys(self.words_of(phrase))[-1]
        is_anybody = head in word_list("groups") | word_list("no trade")
        is_somebody_again = (
            self.describes_a_name(phrase) or self.only_describes(phrase) or self.comes_after(phrase, "predicate")
        )
        return not (english.is_plural(head) or is_anybody or is_somebody_again or self.is_dead(phrase))

    def _head(self, phrase: range) -> str:
        return english.singular(keys(self.words_of(phrase))[-1])

    def _the(self, phrase: range) -> str:
        start = phrase.start + (len(phrase) > 1 and self.keys[phrase.start] in word_list("passing states"))
        return f"the {self.words_of(range(start, phrase.stop))}"
