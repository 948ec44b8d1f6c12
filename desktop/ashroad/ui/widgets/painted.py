"""The base of widgets that paint many things in place of holding a widget for each."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QToolTip, QWidget

from ashroad.ui.theme import px
from ashroad.ui.widgets.text import plain_tip


class Spot(NamedTuple):
    """One thing that a painted widget shows: where it is, what it says and what pointing at it adds."""

    rect: QRect
    text: str
    tip: str = ""
    detail: str = ""


class Painted(QWidget):
    """Subclasses give `paint` and `spots`, and `height_at` unless they fill whatever room they get."""

    def __init__(self, name: str, *, fills: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        policy = QSizePolicy(
            QSizePolicy.Policy.Expanding,
            QSizePolicy.Policy.Expanding if fills else QSizePolicy.Policy.Minimum,
        )
        policy.setHeightForWidth(not fills)
        self.setSizePolicy(policy)
        self._height = -1

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def spots(self) -> list[Spot]:
        raise NotImplementedError

    def height_at(self, width: int) -> int:
        return px(80)

    def reveal(self, spot: Spot) -> QRect:
        """Bring a spot into view, and say where it is then."""
        return spot.rect

    def scroll_to(self, rect: QRect) -> None:
        """Have any scroll area around this widget show a part of it."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (inside := area.widget()):
            centre = self.mapTo(inside, rect.center())
            area.ensureVisible(centre.x(), centre.y(), 0, rect.height() // 2 + px(8))

    def changed(self, spoken: str = "") -> None:
        """Repaint after new values. `spoken` is what a screen reader says of them."""
        self.setAccessibleDescription(spoken)
        height = self.height_at(self.width())
        if height != self._height or height != self.height():
            self._height = height
            self.updateGeometry()
        self.update()

    def spot_at(self, point: QPoint) -> Spot | None:
        return next((spot for spot in self.spots() if spot.rect.contains(point)), None)

    def heightForWidth(self, width: int) -> int:
        return self.height_at(width)

    def sizeHint(self) -> QSize:
        return QSize(px(120), self.height_at(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self.spot_at(event.pos())
            if spot and spot.tip:
                QToolTip.showText(event.globalPos(), plain_tip(spot.tip), self, spot.rect)
                return True
        return super().event(event)
