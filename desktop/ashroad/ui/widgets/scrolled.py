"""A painted widget with a scroll bar of its own, so that only what is on view costs anything."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from ashroad.ui.theme import px
from ashroad.ui.widgets.painted import Painted, Spot


class Scrolled(Painted):
    def __init__(self, name: str) -> None:
        super().__init__(name, fills=True)
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.hide()
        self.bar.valueChanged.connect(self._scrolled)

    def scroll_range(self) -> tuple[int, int, int]:
        """The bar's maximum, its page and its step."""
        raise NotImplementedError

    def room(self) -> int:
        """The width that the bar leaves."""
        return self.width() - (px(12) if self.bar.maximum() else 0)

    def reveal(self, spot: Spot) -> QRect:
        before = self.bar.value()
        below = max(0, spot.rect.bottom() + px(5) - self.height())
        self.bar.setValue(before + min(below, spot.rect.top() - px(20)))
        return spot.rect.translated(0, before - self.bar.value())

    def changed(self, spoken: str = "") -> None:
        self.setAccessibleDescription(spoken)
        self._fit_bar()
        self.update()

    def _scrolled(self) -> None:
        self.update()

    def _fit_bar(self) -> None:
        most, page, step = self.scroll_range()
        self.bar.setRange(0, max(0, most))
        self.bar.setPageStep(page)
        self.bar.setSingleStep(step)
        self.bar.setVisible(most > 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.bar.setGeometry(self.width() - px(12), 0, px(12), self.height())
        self._fit_bar()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.bar.maximum():
            QApplication.sendEvent(self.bar, event)
            event.accept()
        else:
            event.ignore()
