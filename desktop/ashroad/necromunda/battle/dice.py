"""Necromunda's special dice."""

from enum import StrEnum

from ashroad.engine.dice import Die


class Location(StrEnum):
    BODY = "body"
    CREW = "crew"
    DRIVE = "drive"
    ENGINE = "engine"


class Severity(StrEnum):
    GLANCING = "glancing"
    PENETRATING = "penetrating"
    CATASTROPHIC = "catastrophic"


class Control(StrEnum):
    SWERVE = "swerve"
    JACKKNIFE = "jackknife"
    ROLL = "roll"


class Injury(StrEnum):
    FLESH_WOUND = "flesh_wound"
    SERIOUS_INJURY = "serious_injury"
    OUT_OF_ACTION = "out_of_action"


LOCATION = Die("Location", (*[Location.BODY] * 3, Location.CREW, Location.DRIVE, Location.ENGINE))
DAMAGE = Die("Damage", (*[Severity.GLANCING] * 3, *[Severity.PENETRATING] * 2, Severity.CATASTROPHIC))
CONTROL = Die("Control", (*[Control.SWERVE] * 3, *[Control.JACKKNIFE] * 2, Control.ROLL))
INJURY = Die("Injury", (*[Injury.FLESH_WOUND] * 2, *[Injury.SERIOUS_INJURY] * 3, Injury.OUT_OF_ACTION))
FIREPOWER = Die("Firepower", ("ammo", 1, 1, 2, 2, 3))
SCATTER = Die("Scatter", (*["arrow"] * 4, *["hit"] * 2))
