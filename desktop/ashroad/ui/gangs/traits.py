"""A table of weapons that explains a trait when it is pointed at."""

from PySide6.QtCore import QPoint

from ashroad.necromunda.profile import WEAPON_HEADS
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.weapons import WeaponTable


class ExplainedWeapons(WeaponTable):
    def __init__(self) -> None:
        super().__init__(WEAPON_HEADS)

    def spot_at(self, point: QPoint) -> Spot | None:
        spot = super().spot_at(point)
        name = spot.text.removesuffix(",") if spot else ""
        if not (spot and any(name == trait for row in self._rows for trait, _ in row.traits)):
            return spot
        # The battle rules hold the explanations, and the launch must not wait for them.
        from ashroad.necromunda.battle.rules import find

        return spot._replace(tip=find(name, on_weapon=True)[0].text)
