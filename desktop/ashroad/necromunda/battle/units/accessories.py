"""Weapon accessories."""

from dataclasses import replace

from ashroad.necromunda.profile import WeaponProfile

from .. import hooks, weapons
from ..facts import Attack, Band
from ..rules import ability, trait


@hooks.to_hit(trait("Mono-sight", "Aim gives +2."), ability("Sensor skull", "Aim gives +2."))
def _mono_sight(attack: Attack) -> int:
    return attack.aimed and bool(attack.by.aim)


@hooks.to_hit(trait("Telescopic sight", "After Aim, its Short accuracy applies at Long range."))
def _telescopic_sight(attack: Attack) -> int:
    profile = attack.mode.profile
    return (
        max(0, profile.acc_short - profile.acc_long)
        if attack.aimed and attack.by.aim and attack.band == Band.LONG
        else 0
    )


@hooks.to_hit(
    INFRA_SIGHT := trait(
        "Infra-sight", 'Cover counts for 1 less. It sees through smoke, and 9" farther in the dark.'
    )
)
def _infra_sight(attack: Attack) -> int:
    return min(1, attack.cover.level)


@hooks.to_hit(trait("Las-projector", "+1 to hit at Short range."))
def _las_projector(attack: Attack) -> int:
    return attack.band == Band.SHORT and not attack.melee


@weapons.refit(trait("Hotshot las pack", "The weapon has S4, AP −1 and Ammo 4+, and is not Plentiful."))
def _hotshot(profile: WeaponProfile) -> WeaponProfile:
    traits = tuple(name for name in profile.traits if name != "Plentiful")
    return replace(profile, strength=4, ap=-1, ammo=4, traits=traits)


trait("Gunshroud", "The weapon is Silent.", grants=("Silent",))
trait("Psi-amplifier", "The weapon has Force.", grants=("Force",))
