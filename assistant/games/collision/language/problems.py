"""Putting a failure, a success, a conflict or a take-over together from its parts, in whatever order they come."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from assistant.games.collision.language import degrees
from assistant.language import attempts, english, frames, remarks
from assistant.language.frames import Found, Situation
from assistant.language.parts import Cue, Parts, Span
from assistant.language.tokens import forms
from assistant.language.words import keys, listed, series
from assistant.story.moments import Story
from rules.collision import chart, events
from rules.collision.state import State

_QUARRELS = listed(
    "stare outwit outsmart outstare intimidate bluff threaten argue haggle outtalk outdrink talk browbeat"
)
_ACCIDENTS = listed("caught crash drop faint fall panic slip sneeze spill spotted stall stuck stumble trip")
_FIGHTS = listed("fight scrap ruck brawl")
_MOST_STRAYS = 2


@dataclass(frozen=True)
class Problems:
    parts: Parts
    situation: Situation
    story: Story[State]
    found: list[Found] = field(default_factory=list)  # so far

    def __call__(self, cue: Cue) -> Iterator[Found]:
        found = None
        if cue.text == "take_over":
            found = self._take_over(cue)
        elif cue.text == "price" and not self.parts.all_of("take_over", "piss"):
            found = self._take_over(replace(cue, is_sure=False))
        elif cue.text in ("fail", "lose", "attack", "blow", "succeed", "win", "walk_on", "piss"):
            found = self._conflict(cue)
        if not found and cue.text in ("fail", "lose", "degree", "likewise", "fight"):
            found = self._failure(cue)
        if not found and cue.text in ("attack", "blow"):
            found = self._attack_on_a_main(cue)
        if not found and cue.text == "succeed":
            found = self._success(cue)
        if not found and cue.text == "piss":
            found = self._survival(cue)
        if found:
            self.found.append(found)
            yield found

    def _failure(self, cue: Cue) -> Found | None:
        parts = self.parts
        if cue.text == "fight" and not parts.keys[cue.end - 1].startswith("fail"):
            return None
        number = degrees.nearest(cue, parts)
        is_the_same = cue.text == "likewise" or not {"again", "same"}.isdisjoint(parts.keys)
        last_degree = self._last_degree() if is_the_same else None
        is_an_echo = cue.text == "likewise"
        if not (number or last_degree) or (is_an_echo and not (last_degree or self.situation.earlier)):
            return None
        if any(number in one.spans for one in self.found) and not (cue.text == "fail" and self._has_a_subject(cue)):
            return None  # two ways of saying one failure
        if cue.text == "degree" and any(" against " in one.sentence for one in self.found):
            return None  # what the conflict earns
        if cue.text in ("degree", "likewise") and any(
            degrees.nearest(one, parts) == number for one in parts.all_of("fail")
        ):
            return None  # the verb will find it
        stands_alone = cue.text in ("degree", "likewise", "lose")
        if (
            stands_alone
            and number
            and number.number not in chart.DEGREES
            and (parts.unexplained or not parts.is_anchored)
        ):
            return None
        strays = parts.strays(cue, described=True)
        in_a_fight = self._is_a_fight() or (cue.text == "lose" and cue.end - cue.start > 1)
        if stands_alone and len(strays) > _MOST_STRAYS - (cue.text == "lose" and not in_a_fight):
            return None
        if cue.text == "lose" and number and not degrees.is_marked(number, parts):
            return None  # "we lost two"
        is_an_anecdote = english.is_past(parts.keys[cue.start]) and not self._has_a_subject(cue)
        is_a_count = bool(number and degrees.counts_something(number, parts))
        if is_an_anecdote and (is_a_count or parts.runs_on(cue, strays) or parts.keys[cue.end : cue.end + 1] == ["my"]):
            return None  # "I failed my exam by two marks"
        ending = f" by {number.number if number else last_degree}{' in a fight' * bool(in_a_fight)}"
        who, sentence = self._owned(cue, "fails" + ending, "fail" + ending)
        spans = (cue, *filter(None, [number]))
        if (stranger := self._unknown_subject(cue)) and stranger[0].isupper() and " " not in stranger:
            return Found(f"{stranger} fails{ending}", spans)  # the table will ask who that is
        if stranger and not who:
            return None
        is_marked = (
            not number
            or cue.text != "fail"
            or degrees.is_marked(number, parts)
            or parts.keys[cue.start].startswith("f")
        )
        is_sure = cue.is_sure and not (stands_alone and strays and cue.text != "lose") and bool(is_marked or who)
        doing = _unless_an_accident(frames.attempt(who, spans, parts)) or self._what_was_botched(cue, number)
        return Found(sentence, spans, is_sure, doing, who)

    def as_the_degree_of_an_attempt(self) -> Iterator[Found]:
        """A number and little more, straight after the line that said what is being tried."""
        parts, number, scene = self.parts, degrees.unattached(self.parts), self.story.memory.scene
        attempt = scene.intent_of(self.situation.me)
        has_more_to_say = len(parts.unexplained) > _MOST_STRAYS * parts.has_hint("mishap")
        if not (number and attempt and attempt.who in self.situation.players and scene.lines) or has_more_to_say:
            return
        is_just_set_up = attempts.intents(scene.lines[-1], parts.cast.roster["cast"]) == [(attempt.who, attempt.doing)]
        if is_just_set_up and not (parts.people or parts.cues or self.situation.is_spoken):
            yield Found(f"{attempt.who} fails by {number.number}", (number,), False, who=attempt.who)

    def by_the_number_alone(self) -> Iterator[Found]:
        """With no word for failing, a player's character and a number that counts nothing are still one."""
        parts, number = self.parts, degrees.unattached(self.parts)
        if not number or not parts.people or parts.has_sign("doubting") or parts.all_of("succeed", "win", "piss"):
            return
        is_a_score, went_wrong = degrees.is_a_score(number, parts), parts.has_hint("mishap")
        is_apart = not parts.strays(number, described=True)
        is_named = any(one.text in self.situation.players for one in parts.people) or parts.is_anchored
        signs = is_a_score + went_wrong + (is_apart or degrees.is_marked(number, parts))
        who = frames.subjects(number, parts, self.situation)[0]
        sentence = f"{who} fails by {number.number}{' in a fight' * self._is_a_fight()}"
        if who and signs >= (1 if is_named else 3) and self.situation.is_legal(sentence):
            is_sure = is_named and signs >= 2 and not chart.is_lethal(number.number, self._is_a_fight())
            yield Found(sentence, (number,), is_sure, _unless_an_accident(frames.attempt(who, (number,), parts)), who)

    def _success(self, cue: Cue) -> Found | None:
        parts = self.parts
        who, sentence = self._owned(cue, "succeeds", "I succeed")
        is_somebody_s = who or any(one.is_a_pronoun for one in parts.people)
        is_the_word = any(key.startswith("succ") for key in parts.keys[cue.start : cue.end])
        tells_how = who and parts.keys[cue.start] in ("successfully", "without", "no", "first")  # of any deed
        strays = [] if tells_how else parts.strays(cue, described=True)
        if (
            any(frames.subjects(one, parts, self.situation)[0] in (who, None) for one in parts.all_of("fail"))
            or not self.situation.is_legal(sentence)
            or len(strays) > _MOST_STRAYS * bool(is_somebody_s)
        ):
            return None
        if (
            remarks.is_only_talked_about(cue, parts)
            or not (who or is_the_word)
            or (not who and parts.story_clauses([cue]))
        ):
            return None
        is_sure = cue.is_sure and len(strays) <= is_the_word and bool(is_somebody_s)
        return Found(sentence, (cue,), is_sure, frames.attempt(who, (cue,), parts), who)

    def _conflict(self, cue: Cue) -> Found | None:
        parts = self.parts
        attack = next((one for one in parts.all_of("attack", "blow") if self._opponent(one)), None)
        loss = next(iter(parts.all_of("fail", "lose")), None)
        win = next(iter(parts.all_of("win", "succeed")), None)
        piss = self._piss()
        opponent = self._opponent(attack) if attack else self._beaten_by(loss) if loss else self._walk_on(win or piss)
        goes_for_it = bool(piss or (win and "succ" in parts.text.lower()) or parts.all_of("win")) and not loss
        is_chosen = cue.text == "lose" or (cue.text == "fail" and all(at < cue.start for at in parts.strays(cue)))
        is_a_guess = not opponent and (goes_for_it or is_chosen) and not self.story.state.named("doomed")
        if is_a_guess:
            opponent = self._only_opponent() or (self._latest_opponent(cue) if cue.text != "fail" else None)
            is_a_guess = (
                not (piss or (win and win.is_sure and "succ" in parts.text.lower())) or not self._only_opponent()
            )
        if not opponent or (loss and (self._has_a_degree(loss, opponent[0]) or self._is_buying_somebody())):
            return None
        if "piss" in parts.keys and not (piss or parts.keys[parts.keys.index("piss") - 1] in ("no", "without")):
            return None  # how much is a question for the near miss
        against, where = opponent
        used = (where, *parts.all_of("attack", "blow", "fail", "lose", "win", "succeed", "walk_on", "piss"))
        verb = attack or loss or cue
        is_all_it_says = attack and attack.text == "blow" and not parts.story_clauses([attack, where])
        is_plain = bool(
            loss or win or piss or is_all_it_says or (attack and attack.is_sure and attack.text == "attack")
        )
        is_plain = is_plain or bool(attack and where.text == "walk_on")
        strays = parts.strays(Span(min(verb.start, where.start), max(verb.end, where.end)), described=True)
        if len(strays) > _MOST_STRAYS * (1 + bool(loss or win or piss) + is_a_guess) - (not is_plain):
            return None
        is_peaceful = parts.all_of("no_fight") or not _QUARRELS.isdisjoint(parts.tokens[verb.start].forms)
        manner = " without a fight" if is_peaceful else ""
        for who in self._actors(verb, against):
            spent = f" with {self._points(piss, who)} piss" if piss and not loss else ""
            said = (
                f"fails against {against}" if loss and not (win and win.start > loss.start) else f"takes on {against}"
            )
            sentence = f"{who} {said}{spent}{manner}" if who else f"I {said.replace('s ', ' ', 1)}{spent}{manner}"
            if self.situation.is_legal(sentence) or (
                is_plain and not is_a_guess and who in self.situation.players and not strays
            ):
                is_in_its_terms = loss or win or piss or where.text == "walk_on"
                is_sure = is_plain and len(strays) <= (_MOST_STRAYS * (1 + bool(piss)) if is_in_its_terms else 0)
                return Found(sentence, used, is_sure and not is_a_guess, frames.description(where, parts), who)
        return None

    def _attack_on_a_main(self, cue: Cue) -> Found | None:
        """The rules never allow it, but their refusal tells the victim's player what to choose from."""
        parts, players = self.parts, self.situation.players
        victim = next((one for one in parts.names("people") if one.start == cue.end and one.text in players), None)
        attacker = frames.subjects(cue, parts, self.situation)[0]
        if not (victim and attacker) or attacker in players:
            return None
        sentence = f"{attacker} attacks {victim.text}"
        return Found(sentence, (cue, victim), cue.is_sure) if self.situation.is_legal(sentence) else None

    def _take_over(self, cue: Cue) -> Found | None:
        parts, state = self.parts, self.story.state
        wanted = [one for one in parts.names("people") if one.text in state.cast and not state.cast[one.text].is_main]
        wanted = [one for one in wanted if parts.is_meant(one) and parts.keys[one.end : one.end + 1] != ["s"]]
        if not wanted or any(sentence.startswith("take over") for sentence in self.situation.earlier):
            return None
        is_theirs = any(
            one.end <= cue.start and one.start in parts.clause(cue) for one in wanted
        )  # "Sheila buys a pie"
        strays = {at for span in (cue, wanted[0]) for at in parts.strays(span, described=span is wanted[0])}
        is_the_word = not {"rig", "rigging", "over", "takeover", "control"}.isdisjoint(parts.keys[cue.start : cue.end])
        is_theirs = is_theirs and "name" not in cue.bound
        is_theirs |= not is_the_word and self._is_a_main_s_doing(cue)  # "Otis buys Derek a pint"
        if is_theirs or len(strays) > _MOST_STRAYS * (1 + 2 * is_the_word) or wanted[0].end in strays:
            return None
        free = [one for one in wanted if one.start in parts.clause(wanted[0]) or not parts.strays(one, described=True)]
        names = list(dict.fromkeys(one.text for one in free if not self._only_acts(one)))
        sentence = f"take over {series(names).replace(', ', ' and ')}"
        is_paid_for = parts.all_of("price", "next_scene") or not {"pile", "misfortune"}.isdisjoint(parts.keys)
        is_sure = bool(cue.is_sure or is_paid_for) and len(strays) <= _MOST_STRAYS * bool(is_paid_for)
        is_worth_saying = is_sure or "name" in cue.bound or self.situation.is_legal(sentence)
        return Found(sentence, (cue, *free), is_sure) if names and is_worth_saying else None

    def _survival(self, cue: Cue) -> Found | None:
        """Piss spent with no word of what for, while somebody is doomed."""
        if (
            any(one.text in ("save", "survive") and one.is_sure for one in self.parts.cues)
            or len(self.parts.strays(cue, True)) > 1
        ):
            return None
        for who in frames.subjects(cue, self.parts, self.situation):
            for doomed in self.story.state.named("doomed"):
                sentence = f"{doomed} spends piss to survive" if who in (doomed, None) else f"{who} saves {doomed}"
                if self.situation.is_legal(sentence):
                    return Found(sentence, (cue,))
        return None

    def _has_a_degree(self, loss: Cue, against: str) -> bool:
        """Other than the opponent's vinegar, which is what losing to them earns."""
        number, foe = degrees.nearest(loss, self.parts), self.story.state.cast.get(against)
        return bool(number) and not (number and foe and loss.text == "lose" and number.number == foe.vinegar)

    def _is_buying_somebody(self) -> bool:
        """ "I want Otis to lose" is not."""
        named = [one.bound.get("name") for one in self.parts.all_of("take_over")]
        return any(not one or one in self._opponents() for one in named)

    def _is_a_main_s_doing(self, cue: Cue) -> bool:
        is_of_the_pile = self.parts.numbers or not {"pile", "misfortune", "scene"}.isdisjoint(self.parts.keys)
        return (
            self._has_a_subject(cue) and "name" not in cue.bound and not is_of_the_pile and bool(self.parts.unexplained)
        )

    def _has_a_subject(self, cue: Cue) -> bool:
        return any(one.start in range(self.parts.clause(cue).start, cue.end) for one in self.parts.names("people"))

    def _unknown_subject(self, cue: Cue) -> str:
        """In "Gerald fails by two" and "the light is failing", it is not the speaker who fails."""
        parts = self.parts
        before = range(parts.clause(cue).start, cue.start)
        is_somebody_s = any(one.start in before for one in parts.people) or "we" in parts.keys[: cue.start]
        is_conjugated = parts.keys[cue.start].endswith(("s", "ed", "ing"))
        strays = [at for at in parts.strays(cue) if at in before and not parts.keys[at].endswith("ly")]
        strays = strays or [at for at in before[-1:] if parts.tokens[at].is_an_initial]
        return parts.quote(strays[0], strays[-1] + 1) if is_conjugated and strays and not is_somebody_s else ""

    def _only_acts(self, person: Span) -> bool:
        """In "take over Derek and Derek fails by six", the second Derek is not being bought."""
        verbs = self.parts.all_of("fail", "succeed", "attack", "lose", "meet")
        return any(verb.start in self.parts.clause(person) for verb in verbs)

    def _owned(self, cue: Cue, by_name: str, unnamed: str) -> tuple[str | None, str]:
        """The first whom the rules allow. If the line names only somebody whom they do not, they will say why."""
        people = frames.subjects(cue, self.parts, self.situation)
        for who in people:
            if self.situation.is_legal(sentence := f"{who} {by_name}" if who else unnamed):
                return who, sentence
        return people[0], f"{people[0]} {by_name}" if people[0] else unnamed

    def _actors(self, verb: Cue, against: str) -> list[str | None]:
        return [who for who in frames.subjects(verb, self.parts, self.situation) if who != against]

    def _last_degree(self) -> int | None:
        return next((event.degree for event in self.story.now.events if isinstance(event, events.Failed)), None)

    def _is_a_fight(self) -> bool:
        parts = self.parts
        words = (token for one in parts.all_of("attack") for token in parts.tokens[one.start : one.end])
        is_the_word = any(not _FIGHTS.isdisjoint(token.forms) for token in words)
        return bool(parts.all_of("fight") or is_the_word) and not parts.all_of("no_fight")

    def _what_was_botched(self, cue: Cue, number: Span | None) -> str:
        """ "The handover", in "Otis botches the handover by six"."""
        parts = self.parts
        end = min(parts.clause(cue).stop, number.start - 1 if number and number.start > cue.end else len(parts.keys))
        return f"with {parts.quote(cue.end, end)}" if end > cue.end + 1 and parts.keys[cue.end] in ("the", "a") else ""

    def _opponents(self) -> Sequence[Span]:
        state = self.story.state
        return [one for one in self.parts.people if one.text not in state.cast or not state.cast[one.text].is_main]

    def _opponent(self, attack: Cue) -> tuple[str, Span] | None:
        """Whoever comes straight after the verb, or else a walk-on."""
        parts = self.parts
        for one in self._opponents():
            between = parts.keys[attack.end : one.start]
            is_a_possessive = parts.keys[one.end : one.end + 1] == ["s"] and one.end + 1 in parts.strays(one)
            is_a_possessive |= one.text == "her" and one.end in parts.strays(one, described=True)
            follows = one.start > attack.start and len(between) <= 3 and parts.lexicon.glue.issuperset(between)
            if follows and one.start in parts.clause(attack) and not is_a_possessive and (name := self._foe(one)):
                return name, one
        return self._walk_on(attack)

    def _only_opponent(self) -> tuple[str, Span] | None:
        """With no verb of fighting: "three piss says Otis walks all over Slab"."""
        named = [one for one in self._opponents() if not one.is_a_pronoun]
        has_a_main = len(named) < len(self.parts.names("people")) or self.situation.me
        return (named[0].text, named[0]) if len(named) == 1 and has_a_main else None

    def _latest_opponent(self, cue: Cue) -> tuple[str, Span] | None:
        """ "Otis takes the beating" is from whoever the story has just put in front of him."""
        state = self.story.state
        is_bare = not self.parts.numbers and not self.parts.unexplained
        if not (is_bare or (self._piss() and self.parts.all_of("attack", "blow", "win"))):
            return None
        here = self.story.memory.scene.cast[::-1]
        foes = (name for name in (*here, *self.situation.recent) if name in state.cast)
        return next(((name, cue) for name in foes if not state.is_played(state.cast[name])), None)

    def _beaten_by(self, loss: Cue) -> tuple[str, Span] | None:
        for one in self._opponents():
            is_marked = one == loss.bound.get("target") or self.parts.keys[one.start - 1] in (
                "to",
                "by",
                "with",
                "from",
            )
            if is_marked and one.start > loss.start and (loss.text == "lose" or one.start <= loss.end + 1):
                return self._walk_on(loss) if one.is_a_pronoun and self._walk_on(loss) else self._pair(one)
        return self._walk_on(loss)

    def _pair(self, person: Span) -> tuple[str, Span] | None:
        name = self._foe(person)
        return (name, person) if name else None

    def _foe(self, person: Span) -> str | None:
        state = self.story.state
        if not person.is_a_pronoun:
            return person.text
        names = frames.meanings(person, self.parts, self.situation) if person.text in ("him", "her") else []
        known = (state.cast[name] for name in names if name and name in state.cast)
        return next((one.name for one in known if not state.is_played(one)), None)

    def _walk_on(self, verb: Cue | None) -> tuple[str, Span] | None:
        walk_on = next(iter(self.parts.all_of("walk_on")), None)
        is_somebody_else_there = any(not one.is_a_pronoun for one in self._opponents())
        return (
            (f"vinegar {walk_on.bound['n'].number}", walk_on)
            if walk_on and verb and not is_somebody_else_there
            else None
        )

    def _piss(self) -> Cue | None:
        return next(iter(self.parts.all_of("piss")), None)

    def _points(self, piss: Cue, who: str | None) -> int:
        if "n" in piss.bound:
            return piss.bound["n"].number
        is_everything = self.parts.keys[piss.start] in ("both", "all")
        return self.story.state.cast[who].piss if is_everything and who and who in self.story.state.cast else 1


def _unless_an_accident(doing: str) -> str:
    """ "Nell sneezes, fail by five" tells how it went wrong, and not what she was trying."""
    is_an_accident = any(forms(key) & _ACCIDENTS for key in keys(doing)[:2])
    is_tried = doing.startswith(("to ", "try", "tries"))
    return "" if is_an_accident and not is_tried else doing


def find(parts: Parts, situation: Situation, story: Story[State]) -> list[Found]:
    """A trick is the GM's if the line says so, and so is an outline of the antagonist."""
    problems = Problems(parts, situation, story)
    is_the_antagonist_s = parts.all_of("outline") and any(one.text == story.state.antagonist for one in parts.people)
    found = frames.find(parts, situation, problems, "GM " if parts.has_hint("gm") or is_the_antagonist_s else "")
    if any(one.sentence.startswith("take over") for one in found):  # it makes the cut that "next scene" announces
        return [one for one in found if not (one.sentence == "end scene" and parts.keys[one.start] in ("next", "new"))]
    is_only_a_cut = [one.sentence for one in found] == ["end scene"]
    if is_only_a_cut and any(cue.end == found[0].start - 1 for cue in parts.all_of("take_over")):
        return []  # "rig the next scene" has yet to say with whom
    if is_only_a_cut and (parts.numbers or "pay" in parts.keys):
        return [replace(found[0], is_sure=False)]  # a take-over may have been meant
    if {"outline", "slow mo"} == {one.sentence.removeprefix("GM ") for one in found}:
        outline = next(one for one in found if one.sentence.endswith("outline"))
        spans = tuple(span for one in found for span in one.spans)
        return [replace(outline, sentence=f"{outline.sentence} in slow mo", spans=spans)]
    return found or [*problems.by_the_number_alone(), *problems.as_the_degree_of_an_attempt()]
