"""The widgets that show a `Sheet`. They are built once and given new values."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from ashroad.ui.gangs.sheets import Group, Sheet
from ashroad.ui.gangs.traits import ExplainedWeapons
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.lines import Lines
from ashroad.ui.widgets.page import Panel, column, row, scrolling
from ashroad.ui.widgets.stats import StatStrip
from ashroad.ui.widgets.text import Badges, Label, section, title
from ashroad.ui.widgets.tiles import TileGrid


class Portrait(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._data, self._image = b"", QImage()
        self.setAccessibleName("Portrait")
        self.setFixedSize(px(60), px(60))

    def show_image(self, data: bytes) -> None:
        if data != self._data:
            self._data, self._image = data, QImage.fromData(data)
            self.update()
        self.setVisible(not self._image.isNull())

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self._image.width(), self._image.height())
        middle = QRect((self._image.width() - side) // 2, (self._image.height() - side) // 2, side, side)
        frame = QPainterPath()
        frame.addRoundedRect(self.rect(), px(8), px(8))
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setClipPath(frame)
            painter.drawImage(self.rect(), self._image, middle)


class _GroupView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.grid = section(), TileGrid("", least_width=180)
        self._ids: list[str] = []
        self.setLayout(column(self.heading, self.grid, gap=5))

    def show_group(self, group: Group) -> None:
        self._ids = [tile.id for tile in group.tiles]
        self.heading.show_text(group.title)
        self.grid.setAccessibleName(group.title.split(" · ")[0] or "Actions")
        self.grid.set_tiles(group.tiles)

    def below(self, tile_id: str) -> QPoint:
        return self.grid.mapToGlobal(self.grid.spots()[self._ids.index(tile_id)].rect.bottomLeft())


class SheetView(QWidget):
    """`pressed` gives a tile's id, and the point on the screen where its menu belongs."""

    pressed = Signal(str, QPoint)

    def __init__(self, *buttons: Button) -> None:
        super().__init__()
        self.portrait = Portrait()
        self._title, self._subtitle, self._badges = title(), Label(tone="muted"), Badges()
        self._problems = Label("", "label", "warning", wrap=True)
        self._problems.setAccessibleName("Broken limits")
        self._notice = Panel(column(self._problems), "warning")
        self._stats, self._weapons, self._details = StatStrip(), ExplainedWeapons(), Lines("Details")
        self._groups: list[_GroupView] = []
        self._group_column = column(gap=10)
        parts = (self._notice, self._stats, self._weapons, self._group_column, self._details)
        self._area = scrolling(column(*parts, None, gap=10))
        # The bar keeps its room when it is hidden, so that a longer card is not laid out twice.
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self._area.verticalScrollBar()
        bar.rangeChanged.connect(lambda _, most: bar.setVisible(most > 0))
        bar.hide()
        names = column(
            row(self._title, None, *buttons, gap=6), row(self._badges, self._subtitle, None, gap=2), gap=2
        )
        self.setLayout(column(row(self.portrait, names, gap=12), self._area, gap=8))

    def to_top(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def show_sheet(self, sheet: Sheet) -> None:
        self._title.setText(sheet.title)
        self._subtitle.setText(sheet.subtitle)
        self._badges.set_badges(sheet.badges)
        self._problems.setText("\n".join(sheet.problems))
        self._notice.setVisible(bool(sheet.problems))
        self._stats.set_stats(sheet.stats)
        self._stats.setVisible(bool(sheet.stats))
        self._weapons.set_rows(sheet.weapons)
        self._weapons.setVisible(bool(sheet.weapons))
        groups = [group for group in sheet.groups if group.tiles]
        while len(self._groups) < len(groups):
            self._add_group()
        for n, view in enumerate(self._groups):
            if n < len(groups):
                view.show_group(groups[n])
            view.setVisible(n < len(groups))
        self._details.set_lines(sheet.details)

    def _add_group(self) -> None:
        view = _GroupView()
        view.grid.pressed.connect(lambda id: self.pressed.emit(id, view.below(id)))
        self._groups.append(view)
        self._group_column.addWidget(view)
