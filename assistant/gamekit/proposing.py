"""What any game's prep needs for picking from stock."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from typing import Any, TypeVar

from assistant.gamekit import naming
from assistant.gamekit.game import Gimmick
from assistant.gamekit.premise import Premise, as_a_sentence, is_of_the_story
from assistant.gamekit.preparing import KEPT, NOTE, Desk, Proposal, Swaps, swap
from assistant.story.lines import Line

T = TypeVar("T")

CHOICES = 3
USUAL_TABLE, LARGEST_TABLE = 3, 8


def shuffled(desk: Desk[Any], options: Sequence[T]) -> list[T]:
    """In any order, without those that touch a subject to keep out, unless that leaves none."""
    mixed = desk.story.rng.sample(options, len(options))
    return [option for option in mixed if not desk.story.tone.forbids(str(option))] or mixed


def pick(desk: Desk[Any], options: Sequence[T]) -> T:
    return shuffled(desk, options)[0]


def was_turned_down(desk: Desk[Any], text: str) -> bool:
    return any(text in earlier for earlier in desk.turned_down)


def freshest(desk: Desk[Any], *tiers: Sequence[str]) -> list[str]:
    """The most fitting tier first, and whatever has been turned down or is kept out last."""
    ranked = dict.fromkeys(text for tier in tiers for text in shuffled(desk, tier))
    return sorted(ranked, key=lambda text: (bool(desk.story.tone.forbids(text)), was_turned_down(desk, text)))


def best_fitting(lines: Sequence[str], known: Set[str], particular: Set[str]) -> list[str]:
    """Those whose blanks can be filled, led by any that need something particular to this idea."""
    possible = [line for line in lines if Line(line).needs <= known]
    return sorted(possible, key=lambda line: particular.isdisjoint(Line(line).needs))


def one_of(topic: str, question: str, opening: str, texts: Sequence[str], is_a_story: bool = True) -> Proposal:
    """A line of prose, with a few to choose from."""
    takes: Any = "story" if is_a_story else "words"
    return Proposal(topic, question, (f"{opening}: {texts[0]}",), takes, tuple(texts[:CHOICES]), {opening: texts[0]})


def with_own_words(offer: Proposal, text: str) -> tuple[str, ...]:
    return (f"{offer.sentences[0].partition(':')[0]}: {text}",)


def on_offer(offer: Proposal, slot: str) -> str:
    return next((one.partition(": ")[2] for one in offer.sentences if one.startswith(f"{slot}: ")), "")


def noted(text: str) -> str:
    return NOTE + as_a_sentence(text)


def with_a_remark(offer: Proposal, text: str) -> tuple[str, ...]:
    """The offer with a note, or nothing if the line tells nothing of the story."""
    return (*offer.sentences, noted(text)) if is_of_the_story(text) else ()


def crew(desk: Desk[Any], premise: Premise, stock: Sequence[str], taken: Sequence[str]) -> list[str]:
    """Those whom the premise names, and as many more as it counts."""
    wanted = min(premise.count or len(premise.names) or USUAL_TABLE, LARGEST_TABLE)
    candidates = (Gimmick(name, "") for name in shuffled(desk, stock))
    spare = naming.distinct(candidates, [*taken, *premise.names], desk.story.tone, LARGEST_TABLE)
    return [*premise.names, *(one.name for one in spare[: max(wanted - len(premise.names), 0)])]


def reseated(offer: Proposal, old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """The offer with new names for its crew, who keep their scores. Any who are left over go, with all said of them."""
    kept = [
        one
        for one in offer.sentences
        if one.startswith((KEPT, "downer: ", "goal: ")) or swap(one, dict.fromkeys(old[len(new) :], "")) == one
    ]
    return replace(offer, sentences=tuple(kept)).swapped(dict(zip(old, new, strict=False))).sentences


def as_told(named: Premise, idea: Premise, seated: Sequence[str], unfit: Sequence[str]) -> Premise:
    """A line that gives only a number or a sex keeps whichever names still suit."""
    if named.names:
        return named
    count = named.count or len(seated)
    return replace(
        named, names=tuple(one for one in seated if one not in unfit)[:count], count=count, sex=named.sex or idea.sex
    )


def rewritten(sentences: Iterable[str], swaps: Swaps) -> tuple[str, ...]:
    """Those lines of prose whose words the swaps change, as they now read."""
    prose = (one for one in sentences if ": " in one and not one.startswith(("link ", "roll call ", KEPT, NOTE)))
    return tuple(swap(one, swaps) for one in prose if swap(text := one.partition(": ")[2], swaps) != text)
