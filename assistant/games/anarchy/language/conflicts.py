"""Putting together the moves of a conflict that have many parts: its sides, its stakes, what is used, and real dice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from assistant.language import english, frames
from assistant.language.attempts import DETERMINERS
from assistant.language.frames import Found, Situation
from assistant.language.numbers import read_number
from assistant.language.parts import FIRST_PERSON, Cue, Parts, Span
from assistant.story.moments import Story
from rules.anarchy import rolling, scenes
from rules.anarchy.dice import FACES, Pool
from rules.anarchy.state import GM, OPPOSITION, State

_MOST_STRAYS = 2
_BY_THE_DEED = {"force": "body", "knowledge": "intellect", "guile": "wits"}
_BEFORE_AN_ATTRIBUTE = ("with", "using", "uses", "use", "roll", "rolls", "rolling")
_OWN_DICE = ("all", "her", "his", "my", "only", "s")  # before a number of dice that is no side
_STAKES = frozenset({"stakes", "stake"})
_COLOURS = ("anarchy", "order")
_REAL_DICE = re.compile(r" rolls( order| \d)+$")
_MULTIPLES = {"double": 2, "triple": 3, "pair": 2}


@dataclass(frozen=True)
class Conflicts:
    parts: Parts
    situation: Situation
    state: State

    def __call__(self, cue: Cue) -> Iterator[Found]:
        if self.state.owed:
            yield from self._choice(cue)
        elif not self.state.sides and not self.situation.earlier:
            yield from self._opening() if cue.text in ("attribute", *_BY_THE_DEED) else ()
        elif cue.text == "asset":
            yield from self._use(cue)
        elif cue.text == "stakes":
            yield from self._stakes(cue)
        elif cue.text in ("faces", "circumstance"):
            yield from self._faces(cue)

    def _choice(self, cue: Cue) -> Iterator[Found]:
        """While a choice is owed, to name a relationship, a trait or a pool is to pick what can be done with it."""
        parts = self.parts
        if cue.text == "asset":
            ways = [f"{verb} {cue.bound['asset'].text}" for verb in ("deepens", "converts")]
        elif cue.text == "attribute":
            ways = [f"{verb} {self._attribute(cue, [cue])}" for verb in ("flips", "shifts")]
        else:
            return
        sentence = frames.first_legal((f"{who} {way}" for who in self.state.owed for way in ways), self.situation)
        is_the_subject = cue.end in parts.strays(cue) and not parts.all_of("use")  # "Lydia is waiting outside"
        if sentence and not self.situation.earlier and not is_the_subject and len(parts.strays(cue)) <= _MOST_STRAYS:
            yield Found(sentence, (cue,), not parts.unexplained)

    def _opening(self) -> Iterator[Found]:
        parts = self.parts
        attributes = parts.all_of("attribute")
        dice = next((one for one in parts.all_of("circumstance") if parts.keys[one.start - 1] not in _OWN_DICE), None)
        deeds = [] if attributes else parts.all_of(*_BY_THE_DEED)[:1]
        sides, is_all_named = self._sides(against_dice=bool(dice))
        said = [f"{one.text} with {self._attribute(one, self._own(one, sides, attributes or deeds))}" for one in sides]
        sentence = " against ".join([*said, *([self._dice(dice)] if dice else [])])
        is_plain = any(not parts.strays(one) or parts.keys[one.start - 1] in _BEFORE_AN_ATTRIBUTE for one in attributes)
        has_the_words = bool(parts.all_of("versus") or dice or is_plain or (attributes and parts.all_of("trying")))
        is_a_corpse = attributes and all(parts.keys[one.start] == "body" for one in attributes) and not has_the_words
        is_a_story = deeds and not (is_all_named and (has_the_words or parts.all_of("trying")))
        is_a_stretch = not is_all_named and not (is_plain and len(parts.unexplained) <= _MOST_STRAYS)
        if len(said) + bool(dice) < 2 or is_a_corpse or is_a_story or is_a_stretch:
            return
        if self.situation.is_legal(sentence):
            spans = (*attributes, *deeds, *sides, *filter(None, [dice]))
            yield Found(sentence, spans, has_the_words and is_all_named and not deeds)

    def _sides(self, against_dice: bool) -> tuple[list[Span], bool]:
        """Members first, and whether the line names them all. If not, the story so far supplies the rest."""
        parts, members = self.parts, self.state.members
        named = {one.text: one for one in reversed(parts.names("people")) if one.text != OPPOSITION}
        helpers = parts.all_of("help")
        sides = sorted((one for one in named.values() if not _helps(one, helpers, parts)), key=lambda one: one.start)
        first_member = min((one.start for one in sides if one.text in members), default=len(parts.keys))
        pronouns = (one for one in parts.people if one.is_a_pronoun)  # after a member's name, "him" is the other side
        speaker = next((one for one in pronouns if one.start < first_member or one.text in FIRST_PERSON), None)
        is_short = not any(one.text in members for one in sides) or len(sides) + against_dice < 2
        meant = frames.meanings(speaker, parts, self.situation) if speaker and is_short else []
        if speaker and (name := next((one for one in meant if one in members and one not in named), None)):
            sides.insert(0, Span(speaker.start, speaker.end, name))
        count = len(sides)
        lately = [Span(0, 1, name) for name in self.situation.recent if all(one.text != name for one in sides)]
        if not any(one.text in members for one in sides):
            sides += [one for one in lately if one.text in members][:1]
        if len(sides) + against_dice < 2:
            sides += [one for one in lately if one.text not in members][:1]
        return sorted(sides, key=lambda one: one.text not in members), len(sides) == count

    def _own(self, side: Span, sides: list[Span], attributes: list[Cue]) -> list[Cue]:
        """In "Ruth takes on Omar, her wits against his body" they come in the order of the names."""
        if len(attributes) != len(sides):
            return attributes
        return [attributes[sorted(one.start for one in sides).index(side.start)]]

    def _attribute(self, side: Span, attributes: list[Cue]) -> str:
        """With several, each side has the one that follows its name."""
        own = next((one for one in attributes if one.start >= side.end), attributes[-1])
        word = _BY_THE_DEED.get(own.text, self.parts.keys[own.end - 1])
        return "intellect" if word.startswith("int") else "wits" if word.startswith("wit") else "body"

    def _dice(self, dice: Cue) -> str:
        keys = self.parts.keys
        counts = [(span.number, keys[span.end : span.end + 1] == ["anarchy"]) for span in dice.bound.values()]
        return " and ".join(f"{count} {'anarchy' if is_anarchy else 'order'}" for count, is_anarchy in counts) + " dice"

    def _use(self, cue: Cue) -> Iterator[Found]:
        """The rules know whose it is. A trait by itself is used; one in a story needs a verb of using."""
        parts, asset = self.parts, cue.bound["asset"].text
        strays, has_a_verb = parts.strays(cue, described=True), bool(parts.all_of("use", "claim"))
        is_claimed = bool(parts.all_of("claim"))
        is_in_a_story = len(strays) > _MOST_STRAYS or cue.end in strays
        is_only_named = not has_a_verb and parts.unexplained
        opens_its_clause = parts.lexicon.glue.issuperset(parts.keys[parts.clause(cue).start : cue.start])
        could_be_offered = (not strays if opens_its_clause else not is_in_a_story) and self._is_about_a_side()
        if (is_in_a_story and not is_claimed) or (is_only_named and not could_be_offered):
            return
        people = [who for who in frames.subjects(cue, parts, self.situation) if who] + list(self.state.members)
        if sentence := frames.first_legal((f"{who} uses {asset}" for who in people), self.situation):
            is_sure = is_claimed or (len(strays) <= 1 and not (is_only_named and strays))
            yield Found(sentence, (cue, *parts.all_of("use", "claim")), is_sure)
        elif has_a_verb and not strays:
            yield Found(f"{people[0]} uses {asset}", (cue,))

    def _is_about_a_side(self) -> bool:
        """Or about nobody."""
        people = self.parts.people
        return not people or people[0].text in ("she", "he", "her", "his", "my", *self.state.members)

    def _stakes(self, cue: Cue) -> Iterator[Found]:
        parts, wanted = self.parts, self._wanted(cue)
        says_so = cue.is_sure and ("after" in parts.keys[cue.start : cue.end] or not _STAKES.isdisjoint(parts.keys))
        if not self._could_be_stakes(cue, wanted, says_so):
            return
        waiting = [name for name, side in self.state.sides.items() if not side.stakes]
        is_a_walk_on = OPPOSITION in waiting and cue.start - 1 in parts.strays(cue)  # "the soldiers want to ..."
        has_its_own = any(parts.clause(cue).start <= one.start < cue.start for one in parts.people)
        subjects = [None] if is_a_walk_on and not has_its_own else frames.subjects(cue, parts, self.situation)
        people = [who or (OPPOSITION if is_a_walk_on else next(iter(waiting), "")) for who in subjects]
        if who := next((one for one in people if one in waiting or (says_so and one in self.state.sides)), None):
            is_named = any(not one.is_a_pronoun and one.start < cue.end for one in parts.people)
            is_sure = says_so or (cue.is_sure and (is_named or (cue.start == 0 and cue.end > 1)))
            yield Found(f"{who} wants: {parts.quote(wanted.start, wanted.end)}", (cue, wanted), is_sure)

    def _wanted(self, cue: Cue) -> Span:
        """The rest of the line, up to the clause in which another side says what it wants, or to "if he loses"."""
        parts = self.parts
        start = cue.end - (parts.keys[cue.end - 1] in DETERMINERS | {"to"})
        later = (parts.clause(one).start for one in parts.all_of("stakes") if one.end - one.start > 1)
        otherwise = (
            at for at in range(start, len(parts.keys)) if parts.keys[at] == "if" and "if" in parts.keys[:start]
        )
        return Span(start, min((at for at in (*later, *otherwise) if at > cue.end), default=len(parts.keys)))

    def _could_be_stakes(self, cue: Cue, wanted: Span, says_so: bool) -> bool:
        parts = self.parts
        words = parts.keys[wanted.start : wanted.end]
        is_a_thing = (not cue.is_sure or parts.keys[cue.start] == "if") and len(words) > 1
        is_a_deed = len(words) > 2 and (says_so or words[1] not in DETERMINERS)
        is_another_move = any(
            one.start >= wanted.start and parts.lexicon.cues.entries[one.text].sentence for one in parts.cues
        )
        uses_something = parts.all_of("asset") and parts.all_of("use")
        is_a_stray_to = cue.end - cue.start == 1 and cue.start > 0
        is_nobody_s = not self.situation.me and not {"i", "we"}.isdisjoint(parts.keys)
        is_in_passing = not parts.is_anchored and (is_nobody_s or parts.tokens[-1].clause > 1 or cue.start > 3)
        return (is_a_thing or is_a_deed) and not (is_another_move or uses_something or is_in_passing or is_a_stray_to)

    def _faces(self, cue: Cue) -> Iterator[Found]:
        """Each side's faces run from its name to the next name."""
        parts, pools = self.parts, rolling.unrolled(self.state)
        names = [one for one in parts.names("people") if one.text in self.state.sides]
        start = max((one for one in names if one.start <= cue.start), key=lambda one: one.start, default=None)
        stop = min((one.start for one in names if start and one.start > cue.start), default=len(parts.keys))
        called = list(_called_out(parts.keys[start.end if start else 0 : stop]))
        faces = [one for one in called if isinstance(one, int)]
        fitting = [name for name, pool in pools.items() if pool.size == len(faces)]
        likely = [*frames.subjects(cue, parts, self.situation), *fitting]
        who = start.text if start else next((name for name in likely if name in fitting), None)
        is_plain = not parts.unexplained and parts.tokens[-1].sentence == 0
        is_a_whole_pool = who in fitting and len(faces) > 2 and set(faces) <= set(FACES)
        is_a_roll = (
            (start or is_plain or is_a_whole_pool)
            and (who in fitting or is_plain or len(faces) > 2)
            and (start or set(faces) <= set(FACES))
        )
        if who not in pools or not faces or not is_a_roll:
            return
        anarchy, order = _by_colour(called, pools[who])
        sentence = " ".join([who, "rolls", *map(str, anarchy), *(["order"] if order else []), *map(str, order)])
        if len(faces) > 1 or who in fitting:
            yield Found(sentence, (cue, Span(start.start if start else cue.start, stop)), len(parts.strays(cue)) <= 1)


def _helps(person: Span, helpers: list[Cue], parts: Parts) -> bool:
    return any(
        person == cue.bound.get("who") or person.start in range(parts.clause(cue).start, cue.start) for cue in helpers
    )


def _called_out(keys: list[str]) -> Iterator[int | str]:
    """Faces and colours, in order. "Two fours" is 4 and 4, and "the order one" is no face."""
    times = 1
    for at, key in enumerate(keys):
        many = read_number([english.singular(key)], 0) if english.is_plural(key) else None
        number, after = many or read_number([key], 0), keys[at + 1] if at + 1 < len(keys) else ""
        is_a_count = english.is_plural(after) and read_number([english.singular(after)], 0)
        if key in _COLOURS:
            yield key
        elif key in _MULTIPLES or (number and is_a_count):
            times = _MULTIPLES.get(key) or (number[0] if number else 1)
        elif _is_no_face(keys, at):
            continue
        elif key.isdecimal() and len(key) > 1:
            yield from map(int, key)
        elif number:
            yield from [number[0]] * min(times, len(FACES) * 2)
            times = 1


def _is_no_face(keys: list[str], at: int) -> bool:
    """As in "three order dice", "two successes" and "the anarchy ones"."""
    after = [key for key in keys[at + 1 : at + 3] if key not in _COLOURS][:1]
    is_a_pronoun = keys[at] in ("one", "ones") and at > 1 and keys[at - 1] in _COLOURS and keys[at - 2] in DETERMINERS
    is_a_count = after in (["dice"], ["die"], ["successes"], ["hits"], ["show"]) and not (
        at and read_number([keys[at - 1]], 0)
    )
    return is_a_pronoun or is_a_count


def _by_colour(called: list[int | str], pool: Pool) -> tuple[list[int], list[int]]:
    """A colour may be said before its faces or after them. With none, the Anarchy dice come first."""
    faces = [one for one in called if isinstance(one, int)]
    colours = [one for one in called if isinstance(one, str)]
    if not (colours and pool.anarchy and pool.order):
        return faces[: pool.anarchy], faces[pool.anarchy :]
    comes_after = isinstance(called[-1], str)
    sorted_out: dict[str, list[int]] = {"anarchy": [], "order": []}
    colour = "order" if (colours[-1] if comes_after else colours[0]) == "anarchy" else "anarchy"
    for one in reversed(called) if comes_after else called:
        if isinstance(one, str):
            colour = one
        else:
            sorted_out[colour].append(one)
    is_right = len(sorted_out["anarchy"]) == pool.anarchy
    return (sorted_out["anarchy"], sorted_out["order"]) if is_right else (faces[: pool.anarchy], faces[pool.anarchy :])


def find(parts: Parts, situation: Situation, story: Story[State]) -> list[Found]:
    found = frames.find(parts, situation, Conflicts(parts, situation, story.state))
    found = [
        _doubted_if_half_read(_framed_by_the_gm(one, parts, situation, story.state), found, parts) for one in found
    ]
    if not story.state.sides and found[1:]:  # "a body roll against Gaunt" opens a conflict, and settles nothing
        return [one for one in found if one.sentence != "roll" or parts.keys[one.start - 1] in ("and", "then")]
    read_out = max((one.start for one in found if _REAL_DICE.search(one.sentence)), default=0)
    return [one for one in found if one.sentence != "roll" or one.start >= read_out]  # it would leave no dice to read


def _framed_by_the_gm(found: Found, parts: Parts, situation: Situation, state: State) -> Found:
    """If no member is named or speaking, and either the line speaks of the GM or it is the GM's turn."""
    names_a_member = any(one.text in state.members for one in parts.names("people"))
    is_the_gm_speaking = "i" in parts.keys and not situation.me and scenes.next_framer(state) == GM
    is_the_gm_s = (parts.has_hint("gm") or is_the_gm_speaking) and not names_a_member
    return replace(found, sentence=re.sub("^.* frames ", f"{GM} frames ", found.sentence)) if is_the_gm_s else found


def _doubted_if_half_read(found: Found, all_found: list[Found], parts: Parts) -> Found:
    """Real dice, when the line has more faces than any side was given."""
    spans = [span for one in all_found for span in one.spans]
    unread = [one for one in parts.all_of("faces") if not any(map(one.overlaps, spans))]
    return replace(found, is_sure=False) if unread and _REAL_DICE.search(found.sentence) else found
