"""The sentences that work in every game."""

from functools import partial
from typing import get_args

from assistant.language.sentences import COMMON_SLOTS, Language, Sentence, typed
from assistant.language.slots import Choice, Name, Number
from assistant.narration.brief import Gore, Swearing
from assistant.table import commands

SHARED = Language(
    {
        "questions": [
            Sentence("status", commands.Status, "status", "where things stand"),
            Sentence(
                "(what can (we|I) do|what are our options)",
                commands.Coach,
                "what can we do",
                "the moves open to you now",
            ),
            typed("[show [the]] cast", commands.ShowCast, "cast", "who there is"),
            Sentence("checklist", commands.Checklist, "checklist", "what the setup still lacks"),
            typed("help [[with|on] {topic:phrase}]", commands.Help, "help undo", "one page of help"),
            typed(
                "names [for [a|an|the] {role:phrase}]",
                commands.Names,
                "names for a driver",
                "names, each with its reason",
            ),
        ],
        "setup": [
            typed(
                "alias {name:anyone} : {alias:phrase}",
                commands.Alias,
                "alias Ruth: rooster",
                "another way to say a name",
            ),
        ],
        "undo": [
            Sentence("[no] (undo [that]|scratch that)", commands.Undo, "undo", "take back the last move"),
            Sentence("redo [that]", commands.Redo, "redo", "bring it back"),
        ],
        "prep": [
            typed("(prep|propose)", commands.Prep, "prep", "be led through whatever the setup lacks"),
            typed(
                "(stop (prep|prepping)|play|done)", partial(commands.Prep, on=False), "stop prep", "no more proposals"
            ),
            typed(
                "do (it all|everything|the rest) [for me]",
                commands.DoItAll,
                "do it all for me",
                "fill in and accept the rest",
            ),
            typed(
                "ask [:] {text}",
                commands.Ask,
                "ask for a rival gang",
                "have the LLM turn plain talk into proposed moves",
            ),
        ],
        "solo": [
            typed("[you] be the GM", commands.Solo, "be the GM", "the assistant runs the game"),
            typed("(stop being|I'll be) the GM", partial(commands.Solo, on=False), "stop being the GM", "take it back"),
            typed("(go on|carry on|next)", commands.GoOn, "go on", "the assistant, as GM, moves the story along"),
            typed("what now", commands.WhatNow, "what now", "one complication, for a GM who is stuck"),
        ],
        "narration": [
            Sentence(
                "(another|narrate [that|it])", commands.Another, "another", "a new narration of the latest moment"
            ),
            Sentence("pitch {count:few}", commands.Pitch, "pitch three", "several to choose from"),
            Sentence(
                "keep ([number|pitch] {number:few}|that one|it)", commands.Keep, "keep two", "make that pitch the story"
            ),
            typed(
                "(tell it|story) : {text}",
                commands.Tell,
                "tell it: The ladder was painted on.",
                "your own words instead",
            ),
            typed("(tone|swearing) [{swearing}]", commands.SetTone, "tone clean", "swearing: clean, pub or full"),
            typed("gore {gore}", commands.SetTone, "gore mild", "gore: mild or gory"),
            typed(
                "keep out [:] {subject:text}", commands.KeepOut, "keep out: dogs, drowning", "subjects to leave alone"
            ),
            typed(
                "allow : {subject:text}",
                partial(commands.KeepOut, allowed=True),
                "allow: dogs",
                "let a subject back in",
            ),
        ],
    },
    {
        **COMMON_SLOTS,
        "anyone": Name("cast"),
        "few": Number(range(1, 6)),
        "swearing": Choice({level: level for level in get_args(Swearing)} | {"full swearing": "full", "off": "clean"}),
        "gore": Choice({level: level for level in get_args(Gore)} | {"off": "mild", "on": "gory", "full": "gory"}),
    },
)
