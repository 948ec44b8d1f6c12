"""A model's weapons as the rules use them: one `Mode` for each profile."""

from dataclasses import dataclass
from functools import lru_cache

from ashroad.necromunda.profile import Profile, WeaponProfile

from .rules import Rules, rules_of, trait

MELEE = trait("Melee", "Used in close combat.")
SIDEARM = trait("Sidearm", "Also makes one attack in close combat. Two can be fired together, at −1 to hit.")
TEMPLATE = trait("Template", "Hits everyone under the flame template, with no hit roll.")
BLAST = trait("Blast", "Hits everyone under a marker, which scatters on a miss.")
GRENADE = trait("Grenade", "Thrown with Shoot. An Ammo test follows each throw, and a failure uses them up.")
COMBI = trait("Combi", "Two weapons in one, each with its own ammo. Ammo tests keep the lower of two dice.")
CREW_OPERATED = trait("Crew Operated", "Fired by the crew in the vehicle's activation, ignoring Unwieldy.")
PASSENGER_OPERATED = trait("Passenger Operated", 'Fired once a round by a fighter within 1", as their own.')
UNWIELDY = trait("Unwieldy", "Shoot is a Double action. In close combat it is the only weapon used.")


@dataclass(frozen=True, eq=False)
class Mode:
    """`weapon` is unique on its model. Profiles that share a `magazine` run Out of Ammo together."""

    name: str
    weapon: str
    magazine: str
    profile: WeaponProfile
    rules: Rules
    accessories: tuple[str, ...] = ()

    @property
    def fitted(self) -> bool:
        return CREW_OPERATED in self.rules or PASSENGER_OPERATED in self.rules

    @property
    def ranged(self) -> bool:
        return MELEE not in self.rules


UNARMED = Mode(
    "Unarmed",
    "Unarmed",
    "Unarmed",
    WeaponProfile(damage=1, traits=("Melee",), adds_strength=True),
    rules_of(("Melee",), ()),
)


@lru_cache(maxsize=1024)
def modes_of(owner: Profile) -> tuple[Mode, ...]:
    modes = []
    seen: dict[str, int] = {}
    for weapon in owner.weapons:
        seen[weapon.name] = seen.get(weapon.name, 0) + 1
        name = weapon.name if seen[weapon.name] == 1 else f"{weapon.name} #{seen[weapon.name]}"
        for position, profile in enumerate(weapon.profiles):
            rules = rules_of(profile.traits + weapon.accessories, ())
            plain = len(weapon.profiles) == 1 or (not position and profile.name in ("", "standard"))
            label = name if plain else f"{name}, {profile.name or position + 1}"
            # A combi-weapon's first profile is one half, and all the others are the second.
            magazine = f"{name}, second barrel" if position and COMBI in rules else name
            modes.append(Mode(label, name, magazine, profile, rules, weapon.accessories))
    return tuple(modes)
