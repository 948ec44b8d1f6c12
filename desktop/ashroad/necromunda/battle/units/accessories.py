"""Weapon accessories."""

from .. import hooks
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


trait("Hotshot las pack", "Already counted in the profile.")
trait("Gunshroud", "The weapon is Silent.", grants=("Silent",))
trait("Psi-amplifier", "The weapon has Force.", grants=("Force",))
