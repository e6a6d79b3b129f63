"""A legal move, offered as a button."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    group: str  # a first tap opens it; those with no group are always on show
    label: str
    sentence: str
    detail: str = ""  # its price, or what comes of it
    warning: str = ""  # to be confirmed first
    blank: str = ""  # what to ask for, and put at the end of the sentence
    under: str = ""  # a part of the group, which a second tap opens
    personal: bool = False  # it is the character's own affair, so it may follow others' moves that were not yet seen
