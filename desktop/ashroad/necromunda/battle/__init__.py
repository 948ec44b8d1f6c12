"""The rules of a battle.

A module declares its actions and named rules as it is imported, so all of them are imported here.
Rules call one another in circles (a hit can cause a swerve, which causes a hit), so modules use each
other's steps by qualified name, and only this order of first import matters.
"""

# isort: off
from . import actions, hooks, checks, saves
from . import hits
from .vehicles import driving
from .fighters import core_actions, terrain
from .attacks import fighting
from .units import accessories, armour, skill_actions, skills, traits, upgrades, wound_traits
from .round import end_phase
from .units import reminders

__all__ = [
    "accessories",
    "actions",
    "armour",
    "checks",
    "core_actions",
    "driving",
    "end_phase",
    "fighting",
    "hits",
    "hooks",
    "reminders",
    "saves",
    "skill_actions",
    "skills",
    "terrain",
    "traits",
    "upgrades",
    "wound_traits",
]
