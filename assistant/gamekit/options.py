"""Moves, offered as buttons."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    group: str  # a first tap opens it; those with no group are always on show
    label: str
    sentence: str
    detail: str = ""  # its price, or what comes of it
    warning: str = ""  # to be confirmed first
    doubt: str = ""  # to be confirmed too, though it is no danger
    blank: str = ""  # what to ask for, and put at the end of the sentence
    under: str = ""  # a part of the group, which a second tap opens; each further line is a part of that
    personal: bool = False  # it is the character's own affair, so it may follow others' moves that were not yet seen
    any_time: bool = False  # the rules refuse it a second time, or that does no harm, so no other move can spoil it
    asks_where: bool = False  # it opens a scene, which is then the player's to set
    is_an_attempt: bool = False  # it takes up whatever its character is doing, which is shown first
    combines: bool = False  # several of its group may be wanted, so their menu stays open
    about: str = ""  # what it is, for somebody who is new to the game
    barred: str = ""  # why the rules would refuse it now, if it is shown all the same


@dataclass(frozen=True)
class Handover:
    """A choice that is put to one character's player. It is no move."""

    character: str
    text: str
    sentences: tuple[str, ...]  # those of the character's buttons that answer it
