"""The frames that screens are put together from."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import draw_box
from ashroad.ui.widgets.text import note, title

# None stretches, and a number is a gap.
Item = QWidget | QLayout | int | None


def _fill(layout: QBoxLayout, items: Sequence[Item], gap: int, margin: int) -> None:
    layout.setSpacing(px(gap))
    layout.setContentsMargins(px(margin), px(margin), px(margin), px(margin))
    add(layout, *items)


def add(layout: QBoxLayout, *items: Item) -> None:
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(px(item))
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: Item, gap: int = 8, margin: int = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def column(*items: Item, gap: int = 8, margin: int = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, gap, margin)
    return layout


def holder(layout: QLayout) -> QWidget:
    """A layout as a widget, to be shown and hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    """A layout that scrolls down when it is too tall."""
    area = QScrollArea()
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(holder(layout))
    return area


class Rule(QWidget):
    """A hairline between two parts."""

    def __init__(self, *, upright: bool = False) -> None:
        super().__init__()
        (self.setFixedWidth if upright else self.setFixedHeight)(1)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("line"))


class Panel(QWidget):
    """A rounded card around a layout. With a tone, it is a notice."""

    def __init__(self, layout: QLayout, tone: str = "") -> None:
        super().__init__()
        self._tone = tone
        layout.setContentsMargins(px(12), px(9), px(12), px(9))
        self.setLayout(layout)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, border = (f"{self._tone}_fill", "") if self._tone else ("card", "line")
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), fill, border)


class TopBar(QWidget):
    """The strip across the top of a screen. Its items are those of `row`."""

    def __init__(self, *items: Item) -> None:
        super().__init__()
        self.row = row(*items, gap=10)
        self.row.setContentsMargins(px(14), 0, px(14), 0)
        self.setLayout(column(self.row, Rule(), gap=0))
        self.row.addStrut(px(53))
        self.setFixedHeight(px(54))
        self._spared: list[tuple[QWidget, int]] = []

    def spare(self, widget: QWidget, below: int) -> None:
        """Do without a widget while the bar is narrower than this."""
        self._spared.append((widget, below))

    def resizeEvent(self, event: QResizeEvent) -> None:
        for widget, below in self._spared:
            widget.setVisible(self.width() >= px(below))


class Columns(QWidget):
    """A list, the work and a side column, with rules between. The middle takes most of any growth."""

    def __init__(
        self,
        left: QWidget | QLayout | None,
        middle: QWidget | QLayout,
        right: QWidget | QLayout | None = None,
        widths: tuple[int, int] = (264, 264),
    ) -> None:
        super().__init__()
        layout = row(gap=0)
        self.setLayout(layout)
        for part, width in ((left, widths[0]), (middle, 0), (right, widths[1])):
            if part is None:
                continue
            if layout.count():
                layout.addWidget(Rule(upright=True))
            inner = column(part)
            inner.setContentsMargins(px(12 if width else 18), px(10), px(12 if width else 18), px(10))
            pane = holder(inner)
            if width:
                pane.setMinimumWidth(px(width * 0.8))
                pane.setMaximumWidth(px(width * 1.4))
            layout.addWidget(pane, width or 660)


class Emblem(QWidget):
    """An icon in a tinted disc."""

    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon = icon
        self.setFixedSize(px(84), px(84))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), "accent_fill", radius=42)
            draw_icon(painter, QRect(px(20), px(20), px(44), px(44)), self._icon, "accent")


class EmptyState(QWidget):
    """What a screen with nothing on it says to do next."""

    def __init__(self, icon: str, heading: str, text: str, *buttons: QWidget) -> None:
        super().__init__()
        self.heading, self.note = title(heading), note(text)
        self.heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note.setMaximumWidth(px(420))
        centred = row(None, self.note, None)
        centred.setStretchFactor(self.note, 100)
        middle = (row(None, Emblem(icon), None), 6, self.heading, centred, 8)
        self.setLayout(column(None, *middle, row(None, *buttons, None), 40, None))
