"""What a setup lacks, each piece proposed so that it grows from those before it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from assistant.gamekit import premise
from assistant.gamekit.preparing import IDEA, KEPT, Agenda, Desk, Proposal
from assistant.gamekit.proposing import (
    CHOICES,
    as_told,
    crew,
    freshest,
    on_offer,
    one_of,
    reseated,
    with_a_remark,
    with_own_words,
)
from assistant.games.collision.prep import casting, names
from assistant.games.collision.prep.caper import Caper
from assistant.games.collision.prep.worlds import PRICES, every_world, stock
from assistant.games.collision.rulings.setup_wording import whose_shot
from assistant.games.collision.story import briefs
from assistant.games.collision.story.blanks import first_names
from assistant.language.words import series
from assistant.story.lines import Line
from rules.collision import plot
from rules.collision.state import State

PREMISE = "the premise"
_COMPLICATIONS, _FROM_THE_IDEA = 5, 2
_ROOM_FOR_MOTIVES = 12  # secondaries; in a bigger cast, most are walk-ons


def agenda(desk: Desk[State]) -> Agenda:
    state, caper = desk.state, Caper(desk)
    done, enough = plot.checklist(state), len(state.secondaries) >= caper.cast_size
    stages: dict[str, tuple[object, Callable[[], Proposal]]] = {
        IDEA: (not caper.idea, partial(_ideas, desk)),
        PREMISE: (not (state.mains and state.downer and state.thing), partial(_premise, caper)),
        "the antagonist": (not done["antagonist"], partial(_antagonist, caper)),
        **{
            one.label: (
                not player and (not enough or (one.has_it and "holder" in state.facts)),
                partial(casting.bystander, caper, one),
            )
            for one, player in caper.bystanders.items()
        },
        **{
            casting.topic(role): (not enough and role not in caper.parts, partial(casting.secondary, caper, role))
            for role in PRICES
            if role != "boss"
        },
        **{
            f"what drives {one.name}": (
                not (one.want and one.name in state.secrets),
                partial(casting.motives, caper, one.name),
            )
            for one in state.secondaries[:_ROOM_FOR_MOTIVES]
        },
        "the map": (_has_loose_ends(state), partial(casting.links, caper)),
        "the twist": (not done["twist"], partial(_twist, caper)),
        "the opening scene": (not (state.opening or state.begun), partial(_opening, caper)),
        "the complications": (not state.complications, partial(complications, caper, _COMPLICATIONS)),
        "the title": (not state.title, partial(_title, caper)),
        **{
            f"a roll-call shot for {name}": (not state.begun and not state.cast[name].shot, partial(_shot, desk, name))
            for name in filter(None, [state.antagonist, *(main.name for main in state.mains)])
        },
    }
    return {} if state.over else {topic: make for topic, (is_missing, make) in stages.items() if is_missing}


def take(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    if offer.topic == PREMISE:
        return _own_premise(desk, offer, text)
    if offer.takes == "names":
        named, old = premise.names_in(text), offer.sentences[0].removeprefix("secondary ").partition(",")[0]
        return offer.swapped({old: named.names[0]}).sentences if named and len(named.names) == 1 else ()
    if offer.sentences and offer.sentences[0].startswith("complication"):
        return (*offer.sentences, f"complication {len(desk.state.complications) + len(offer.sentences) + 1}: {text}")
    return with_own_words(offer, text) if offer.takes else ()


def plot_of(caper: Caper) -> tuple[str, ...]:
    """Whichever of the town, the thing and the downer are missing. The GM's own story is the downer, word for word.

    If there is no thing in that story, one of ours follows it.
    """
    story = caper.premise.story
    ours = [caper.world.downer] if caper.thing == caper.world.thing else []
    is_enough = story and (caper.premise.thing or caper.state.thing or any(one in story for one in ours))
    downer = story if is_enough else f"{story} {freshest(caper.desk, ours, caper.filled(stock().downers))[0]}".strip()
    wanted = {"town": caper.town, "thing": caper.thing, "downer": downer}
    return tuple(f"{slot}: {text}" for slot, text in wanted.items() if not getattr(caper.state, slot))


def complications(caper: Caper, count: int) -> Proposal:
    colour = [*stock().of_the_contents, *(stock().of_the_harm if caper.plight == "spoilt" else ())]
    theirs = [
        *caper.ranked(colour)[:_FROM_THE_IDEA],
        *caper.ranked(caper.particular(stock().complications))[:_FROM_THE_IDEA],
    ]
    particular = [*caper.world.complications, *caper.for_the_thing(stock().troubles)[:1]]
    ours = [] if caper.is_their_plot else caper.filled(particular)  # these say where the thing is
    general = [line for line in stock().complications if line not in caper.particular(stock().complications)]
    ranked = freshest(caper.desk, theirs, ours, caper.filled(general))
    texts = [text for text in ranked if text not in caper.state.complications][:count]
    numbered = {f"complication {n}": text for n, text in enumerate(texts, len(caper.state.complications) + 1)}
    sentences = tuple(f"{label}: {text}" for label, text in numbered.items())
    return Proposal("the complications", "For when a scene goes quiet:", sentences, "story", blanks=numbered)


def twists(caper: Caper) -> list[str]:
    """The GM's own plot gets those that take little for granted, unless the thing is known to be the boss's."""
    plain, owned = stock().twists["any"], (*caper.for_the_thing(stock().twists), *stock().twists["owned"])
    if caper.is_their_plot:
        return caper.ranked((*plain, *owned) if caper.is_the_villains and caper.plight in ("gone", "ruined") else plain)
    return caper.ranked(caper.world.twists if caper.world.is_about(caper.thing) else (), owned, plain)


def openings(caper: Caper) -> list[str]:
    fate = caper.plight
    if caper.is_their_plot:
        with_contents = [line for line in stock().openings[fate] if "contents" in Line(line).needs]
        if fate == "gone" and any(one.has_it for one in caper.details.people):
            fate = "unknown"  # in whose openings nobody is searching
        return caper.ranked(with_contents, caper.particular(stock().openings[fate]), stock().openings[fate])
    return caper.ranked(list(filter(None, [caper.world.opening])), stock().openings[fate])


def titles(caper: Caper) -> list[str]:
    with_a_name_in = [title for title in stock().titles if Line(title).needs]
    return caper.ranked(caper.world.titles if caper.world.is_about(caper.thing) else (), with_a_name_in, stock().titles)


def _ideas(desk: Desk[State]) -> Proposal:
    ideas = tuple(freshest(desk, [world.downer for world in every_world().values()])[:CHOICES])
    intro = "What's the idea? Tell me who they are, where, and what has gone wrong. Or take one of these:"
    return Proposal(IDEA, intro, (), "story", ideas, {f"idea {n}": idea for n, idea in enumerate(ideas, 1)})


def _premise(caper: Caper) -> Proposal:
    if not caper.idea:
        return _premise(Caper(replace(caper.desk, idea=_ideas(caper.desk).choices[0])))
    given, stock_names = caper.premise, first_names(caper.premise.sex)
    people = [] if caper.state.mains else crew(caper.desk, given, stock_names, list(caper.state.cast))
    sentences = (*casting.mains(caper, people), *plot_of(caper), *_kept(caper.desk))
    wronged = given.owner or (given.trade and f"the {given.trade}")
    intro = [
        f"So: {series([*people, *(one.name for one in caper.state.mains)])}, in {caper.town},",
        f"in trouble{wronged and f' with {wronged}'} over {caper.thing}.",
        "Piss is stupidity, and vinegar is nerve." if people else "",
        "Give me names or a number, if those won't do." if people and not given.names else "",
    ]
    text, is_theirs = " ".join(filter(None, intro)), bool(caper.own_words)
    return Proposal(PREMISE, text, sentences, "names", has_own_words=bool(given.names), is_read_back=is_theirs)


def _kept(desk: Desk[State]) -> tuple[str, ...]:
    is_ours = any(desk.idea == world.downer for world in every_world().values())
    return (KEPT + desk.idea,) if desk.idea and not (is_ours or desk.state.idea) else ()


def _own_premise(desk: Desk[State], offer: Proposal, text: str) -> tuple[str, ...]:
    """Names replace the mains on offer, another idea replaces the plot, and a remark becomes a note."""
    mains = [sentence for sentence in offer.sentences if sentence.startswith("main ")]
    if named := premise.names_in(text):
        old = [sentence.removeprefix("main ").partition(" piss ")[0] for sentence in mains]
        named = as_told(named, Caper(desk).premise, old, [one for one in old if names.belies(one, named.sex)])
        people = crew(desk, named, first_names(named.sex), list(desk.state.cast))
        kept = reseated(offer, old, people)
        return (*kept[: len(old)], *casting.mains(Caper(desk), people[len(old) :]), *kept[len(old) :])
    downer, old_caper = on_offer(offer, "downer") or desk.state.downer, Caper(desk)
    is_their_own = downer not in (old_caper.world.downer, *old_caper.filled(stock().downers))
    if downer and not premise.starts_afresh(text, downer, is_their_own):
        return with_a_remark(offer, text)
    caper = Caper(replace(desk.at(replace(desk.state, downer="")), idea=text))
    if not (caper.premise.story and caper.premise.thing):
        return ()
    town = [] if caper.premise.town else [one for one in offer.sentences if one.startswith("town: ")]
    new_plot = [one for one in plot_of(caper) if not (town and one.startswith("town: "))]
    is_a_new_crew = caper.premise.names[1:] and not all(f"main {name} " in str(mains) for name in caper.premise.names)
    new_mains = casting.mains(caper, caper.premise.names) if mains and is_a_new_crew else mains
    return (*new_mains, *town, *new_plot, KEPT + text)


def _antagonist(caper: Caper) -> Proposal:
    given = caper.villain
    is_free = given.name and not any(given.name in name for name in caper.state.cast)
    return casting.secondary(caper, "boss", given.trade, given.name if is_free else "")


def _has_loose_ends(state: State) -> bool:
    loose = set(state.cast) - {name for link in state.links for name in (link.source, link.target)}
    is_short = len(plot.linked_secondaries(state)) < plot.LINKED_SECONDARIES or len(state.cast) <= _ROOM_FOR_MOTIVES
    return (
        len(state.secondaries) > 1
        and is_short
        and any(not state.cast[name].is_main or not state.links for name in loose)
    )


def _twist(caper: Caper) -> Proposal:
    return one_of("the twist", "For the GM's eyes only: why is it worse than they think?", "twist", twists(caper))


def _opening(caper: Caper) -> Proposal:
    return one_of("the opening scene", "Where does the film open?", "opening", openings(caper))


def _title(caper: Caper) -> Proposal:
    return one_of("the title", "What is the film called?", "title", titles(caper), is_a_story=False)


def _shot(desk: Desk[State], name: str) -> Proposal:
    lines, blanks, _ = briefs.moment("roll_call", desk.story, name).choices[0]
    shots = freshest(desk, [line.text(blanks, desk.story.tone) for line in lines])
    endings = {one.shot[-25:] for one in desk.state.cast.values() if one.shot}
    shot = next((shot for shot in shots if shot[-25:] not in endings), shots[0])
    intro = f"The opening titles. This shot is for {whose_shot(desk.state)}, and pays 3 if it later comes true:"
    return Proposal(f"a roll-call shot for {name}", intro, (f"roll call {name}: {shot}",), "words")
