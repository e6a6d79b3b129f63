"""Collision, by Tim Denee: a diceless crime caper."""

from rules.collision.decide import decide
from rules.collision.events import CollisionEvent
from rules.collision.evolve import evolve
from rules.collision.state import State
from rules.core import Rules

RULES = Rules(State(), decide, evolve, CollisionEvent.__subclasses__())
