"""Anarchy, by Geoff: a dice-pool thriller about a cell of rebels."""

from rules.anarchy.decide import decide
from rules.anarchy.events import AnarchyEvent
from rules.anarchy.evolve import evolve
from rules.anarchy.state import State
from rules.core import Rules

RULES = Rules(State(), decide, evolve, AnarchyEvent.__subclasses__())
