"""One unit's card: its numbers, weapons, commands and damage."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ashroad.commands import orders
from ashroad.commands.orders import Order
from ashroad.commands.settings import Settings
from ashroad.commands.views import WEAPON_HEADS, hint, weapon_cells
from ashroad.services.forces.roster import Unit
from ashroad.ui.widgets.lines import Line, Lines
from ashroad.ui.widgets.page import column, row
from ashroad.ui.widgets.stats import Stat, StatStrip
from ashroad.ui.widgets.text import Badges, Label, section, title
from ashroad.ui.widgets.tiles import Tile, TileGrid
from ashroad.ui.widgets.weapons import WeaponRow, WeaponTable

NEW_DAMAGE = "new"
_TONES = {"fit": "good", "damaged": "warning", "lost": "bad"}


def state_badges(unit: Unit) -> tuple[tuple[str, str], ...]:
    return ((unit.state.capitalize(), _TONES[unit.state]),)


class UnitSheet(QWidget):
    """`damage_pressed` is given the position of a note, or `NEW_DAMAGE`."""

    def __init__(self, damage_pressed: Callable[[str], object], *buttons: QWidget) -> None:
        super().__init__()
        self._name, self._kind, self._badges = title(), Label(tone="muted"), Badges()
        self._stats, self._weapons = StatStrip(), WeaponTable(WEAPON_HEADS)
        self._damage, self._commands = TileGrid("Damage"), Lines("Commands")
        self._damage.pressed.connect(damage_pressed)
        top = row(self._name, self._kind, self._badges, None, *buttons)
        below = (6, section("Damage"), self._damage, 6, section("Commands"), self._commands, None)
        self.setLayout(column(top, self._stats, self._weapons, *below))

    def show_unit(self, unit: Unit, settings: Settings) -> None:
        profile = unit.profile
        self._name.setText(unit.name)
        self._kind.setText(profile.kind)
        self._badges.set_badges(state_badges(unit))
        numbers = {"Move": profile.move, "Shield": profile.shield, "Resolve": profile.resolve}
        self._stats.set_stats([Stat(name, str(number)) for name, number in numbers.items()])
        cells = (weapon_cells(weapon, settings.die) for weapon in profile.weapons)
        self._weapons.set_rows([WeaponRow(name, tuple(rest), ((last, ""),)) for name, *rest, last in cells])
        notes = (Tile(str(n), "Repair", text, icon="wrench") for n, text in enumerate(profile.damage))
        self._damage.set_tiles([*notes, Tile(NEW_DAMAGE, "Note damage…", key="D", dimmed=True)])
        own = (order for order in Order if not orders.why_not_its_command(profile, order))
        self._commands.set_lines([Line(order.value, detail=hint(order, settings)) for order in own])
