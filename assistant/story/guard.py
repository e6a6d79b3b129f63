"""Stops an LLM's narration that is badly formed, or that plainly contradicts its ruling.

Words cannot tell everything, so it errs towards letting through. The ruling always stands beside the narration.
"""

import re

from assistant.language.names import name_index
from assistant.language.words import keys, listed
from assistant.story.brief import Brief, Demands
from assistant.story.tone import Tone

FEWEST_WORDS, MOST_WORDS = 5, 90


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})(?!\w)", re.IGNORECASE)


_NOT_A_STORY = _any_of(
    r"^(sure|certainly|of course|okay|absolutely)[,!]",
    r"^here('s| is| are) (a|an|the|your|one)\b[^.]*:",
    r"^(unfortunately, |sorry,|apologies|i|i'm|i'd|i'll|i've)",  # the narrator never speaks of itself
    r"i('m| am) (unable|not able|afraid i|not comfortable) to|i can(no|')t (help|write|assist|create|narrate|provide)",
    r"as an ai|language model|the (user|prompt|player|narration)|narration:",
    r"let me know|would you like|hope (this|that)|main character|what must (happen|not)",
)
_MARKUP = re.compile(r"```| - \"|\*\*|^#|^\s*[-*] |[][{}]|</?\w+>", re.MULTILINE)
_FINISHED = re.compile(r"""[.!?\u2026]["'\u201d)]*$""")
_MECHANICS = _any_of(
    r"misfortune (pile|points?|chart)|(\d+|of) misfortune|to the pile",
    r"fail(s|ed|ure)? by \w+|(saving|dice) (throw|roll)",
    r"(piss|vinegar|hit|bonus) points?|points? of (piss|vinegar|damage)|(\d+|one|two) (piss|vinegar|damage|hp)",
    r"d(4|6|8|10|12|20)|roll (a|an|for|again)",
    r"(next|this|of the) (scene|turn|roll)|(plus|minus) (one|two|\d)|the gm|game master|band \d+",
)
_GONE = (
    r"brown bread|six feet under|pushing up( the)? daisies|mortal coil|(his|her|their) (last(?! \w)|maker|clogs)"
    r"|kick(s|ed) the bucket|snuff(s|ed) it|survived by|pronounced dead"
)
_DEATH = _any_of(
    _GONE,
    r"die[sd]?|dying|dead|death|deceased|kill\w*|murder\w*|slain|butcher\w*|fatal\w*|lifeless|perish\w*|expires?",
    r"corpses?|body|bodies|remains|funeral|wake|buri\w+|bury|coffin|grave|headstone|cremat\w+|ashes|urn|morgue|mortuary",
    r"coroner|undertaker|inquest|pathologist|post-mortem|widow\w*|mourn\w*|obituary|survivors|identif\w+|dental",
    r"the late|(last|final) (breath|words?|thought|thing)|no more|(left|end) of|ends?|pieces|bits|vapori[sz]\w+",
)
_EXPLOSION = _any_of(
    r"explo(de|des|ded|ding|sions?)|detonat\w+|blast",
    r"(blow|blows|blew|blown|blowing)( \w+){0,3} (up|apart|off|out|to)|(go|goes|went|going) (up|off)",
    r"(ka)?boom|bang|fireball|crater|mushroom cloud|erupt\w*|ignit\w+|shock ?wave",
    r"bomb|grenade|dynamite|gelignite|semtex|propane|gas|petrol|fireworks?",
)
_LIFE = _any_of(
    r"surviv\w+|alive|lives|wakes|recover\w*|comes? (round|to)|hospital|ward|stitches|plaster|crutches|bruis\w+",
    r"limps?|crawls?|staggers?|slinks?|walks|runs (off|away)|escapes?|home|weeks?|months?|morning|headache",
    r"black\w* eye",
)
_CORPSE = _any_of(r"corpses?|dead body")
_DIES = (
    r"(dies|is killed|is dead|is \w+ to death|drops dead|bleeds (out|to death))"
    r"(?! (on|of|a|inside|\w+ing|set|keen|last)\b)"
)
_SUCCESS = _any_of(
    r"success(fully)?|succeeds(?! only)|victorious|flawless\w*",
    r"without a (hitch|scratch)|scot-free|unscathed|pulls it off",
)
_FIT_FOR_THE_DEAD = listed("is was has as lies stays remains rots slides falls topples floats his its this plus") | {
    "is lying",
    "is missing",
    "is rotting",
}
_SWEARING = {
    "clean": _any_of(
        r"\w*fuck\w*|cunts?|\w*shit\w*|bastards?|bollock\w*|arse(s|d|holes?)?|wank\w*|twats?|piss\w*|bugger\w*"
    ),
    "pub": _any_of(r"\w*fuck\w*|cunts?"),
}
_GORE = _any_of(r"entrails|intestines|viscera|disembowel\w*|eviscerat\w*|gore|brain matter")


def objection(text: str, brief: Brief, tone: Tone) -> str | None:
    """What is wrong with the narration, in words that follow "it"."""
    plain = text.replace("\u2019", "'")
    return _bad_form(plain, brief) or _contradiction(plain, brief.demands) or off_tone(plain, tone)


def off_tone(text: str, tone: Tone) -> str | None:
    if tone.swearing in _SWEARING and _SWEARING[tone.swearing].search(text):
        return "swore more than this table likes"
    if tone.gore == "mild" and _GORE.search(text):
        return "was gorier than this table likes"
    subject = tone.forbids(text)
    return subject and f"brought in {subject}"


def _bad_form(text: str, brief: Brief) -> str | None:
    if not FEWEST_WORDS <= len(text.split()) <= MOST_WORDS or len(text) > 10 * MOST_WORDS:
        return "was the wrong length"
    if len(set(keys(text))) < len(keys(text)) / 2:
        return "went round in circles"
    if _NOT_A_STORY.search(text) or _MARKUP.search(text):
        return "was not only the story"
    if not _FINISHED.search(text):
        return "stopped in mid-sentence"
    if _MECHANICS.search(text):
        return "spoke of the game's numbers"
    if brief.silent and re.search('["\u201c]', text):
        return "had dialogue in a silent scene"
    return None


def _contradiction(text: str, demands: Demands) -> str | None:
    if demands.subject and not _ways_to_name(demands.subject, demands) & {key.rstrip("s") for key in keys(text)}:
        return f"was not about {demands.subject}"
    if demands.failure and _SUCCESS.search(text):
        return "told a success"
    # Death has too many euphemisms to insist on, except beside an explosion. Otherwise it takes a sign of life.
    if demands.somebody_dies and not _DEATH.search(text) and (demands.explosion or _LIFE.search(text)):
        return "left out the death"
    if demands.explosion and not _EXPLOSION.search(text):
        return "left out the explosion"
    if demands.somebody_dies is False and _CORPSE.search(text):
        return "had a corpse in it"
    if demands.subject_dies is False and _kills_the_subject(text, demands):
        return "killed someone who lives"
    if risen := next((name for name in demands.dead if _acts(name, text, demands)), None):
        return f"brought {risen} back from the dead"
    return None


def _ways_to_name(name: str, demands: Demands) -> set[str]:
    index = name_index(tuple(dict.fromkeys(filter(None, (name, demands.subject, *demands.others)))))
    telling = [key for key in keys(name) if index.find([key]) == (name,)]
    return {key.rstrip("s") for key in telling or keys(name)}


def _acts(name: str, text: str, demands: Demands) -> bool:
    """Whether the name is followed by something that only the living do."""
    named = "|".join(re.escape(word.capitalize()) + "s?" for word in _ways_to_name(name, demands))
    deeds = re.findall(rf"\b(?:{named})(?:, [^,.]{{1,40}},)? (?:\w+ly |then |now |just )?([a-z]+s|is \w+ing)\b", text)
    return any(deed not in _FIT_FOR_THE_DEAD for deed in deeds)


def _kills_the_subject(text: str, demands: Demands) -> bool:
    subject = "|".join(
        ["he", "she", *(rf"{re.escape(name)}s*" for name in _ways_to_name(demands.subject or "", demands))]
    )
    victim = f"({subject}|him|her)"
    return bool(
        _any_of(
            rf"({subject})( [^.]*\band)? {_DIES}",
            rf"({subject})\b[^.]*\b({_GONE})",
            rf"(kills|murders) {victim}(?!')|(shoots?|strikes?|stabs?|beats?) {victim} (dead|to death)",
        ).search(text)
    )
