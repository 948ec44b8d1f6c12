"""A hardpoint's operator, and its arcs picked on a drawing of the vehicle from above."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen, QPolygon

from ashroad.necromunda.catalogue.terms import Arc, Mounting, Operator
from ashroad.necromunda.gang.model import Hardpoint, Vehicle
from ashroad.necromunda.gang.workshop import ARC_PRICE, arcs_price
from ashroad.services.roster import models
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot
from ashroad.ui.widgets.text import Label, note

# Each arc's key, its sign, and the two corners (x, y) that it lies between.
_ARCS = {
    Arc.FRONT: ("Up", "↑", (-1, -1), (1, -1)),
    Arc.LEFT: ("Left", "←", (-1, -1), (-1, 1)),
    Arc.RIGHT: ("Right", "→", (1, -1), (1, 1)),
    Arc.REAR: ("Down", "↓", (-1, 1), (1, 1)),
}
_HULL, _FIELD = (26, 46), (150, 124)


class ArcDrawing(Painted):
    """A click, or the arrow that points at it, turns an arc on or off."""

    toggled = Signal()

    def __init__(self, arcs: tuple[Arc, ...]) -> None:
        super().__init__("Arcs")
        self.arcs = arcs
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def height_at(self, width: int) -> int:
        return px(2 * _FIELD[1] + 4)

    def _point(self, corner: tuple[int, int], half: tuple[int, int]) -> QPoint:
        return self.rect().center() + QPoint(corner[0] * px(half[0]), corner[1] * px(half[1]))

    def _zone(self, arc: Arc) -> QPolygon:
        a, b = _ARCS[arc][2:]
        return QPolygon([self._point(*each) for each in ((a, _HULL), (a, _FIELD), (b, _FIELD), (b, _HULL))])

    def spots(self) -> list[Spot]:
        return [
            Spot(self._zone(arc).boundingRect(), arc, detail="covered" * (arc in self.arcs)) for arc in Arc
        ]

    def _toggle(self, arc: Arc) -> None:
        self.arcs = tuple(each for each in Arc if (each in self.arcs) != (each == arc))
        self.changed(", ".join(self.arcs))
        self.toggled.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for arc in Arc:
            if self._zone(arc).containsPoint(event.position().toPoint(), Qt.FillRule.OddEvenFill):
                self._toggle(arc)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if arc := next((arc for arc, (key, *_) in _ARCS.items() if key == pressed_key(event)), None):
            self._toggle(arc)
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for arc in sorted(Arc, key=self.arcs.__contains__):
            on, zone = arc in self.arcs, self._zone(arc)
            painter.setPen(QPen(colour("accent" if on else "border"), 1 + (on and self.hasFocus())))
            painter.setBrush(colour("accent_fill" if on else "control"))
            painter.drawPolygon(zone)
            text = f"{_ARCS[arc][1]} {arc}{' ✓' * on}"
            draw_text(painter, zone.boundingRect(), text, "strong", "accent" if on else "muted", CENTRE)
        hull = QRect(self._point((-1, -1), _HULL), self._point((1, 1), _HULL))
        for top in (10, 62):
            draw_box(
                painter, QRect(hull.left() - px(5), hull.top() + px(top), px(63), px(20)), "faint", radius=3
            )
        draw_box(painter, hull, "die")
        draw_box(painter, hull.adjusted(px(7), px(20), -px(7), -px(62)), "on_die", radius=3)
        draw_box(painter, hull.adjusted(px(8), px(44), -px(8), -px(8)), border="faint", radius=2)


def edit_hardpoint(screen: GangsScreen, vehicle: Vehicle, point: Hardpoint) -> None:
    operators = [(each.value, f"{each} Operated") for each in Operator]
    operator, drawing = (
        choice_field("Operator", operators, point.mounting.operator),
        ArcDrawing(point.mounting.arcs),
    )
    price = Label(role="strong")

    def mounting() -> Mounting:
        return Mounting(Operator(operator.currentData()), drawing.arcs)

    def show_price() -> None:
        price.setText(
            f"Arc ({mounting().arcs_text}): {arcs_price(mounting())} credits" if drawing.arcs else "No arc"
        )

    drawing.toggled.connect(show_price)
    show_price()
    dialog = Dialog(screen, "Hardpoint", vehicle.name)
    add(
        dialog.body,
        drawing,
        price,
        note(f"One arc is free, and each further one costs {ARC_PRICE}."),
        form(operator),
    )
    dialog.set_action(
        "Save", lambda: models.mount(screen.store, screen.gang.id, vehicle.id, point.id, mounting())
    )
    dialog.open()
