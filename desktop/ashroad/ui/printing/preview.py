"""The pages on screen, drawn from the same marks as on paper."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from ashroad.ui.printing import setting
from ashroad.ui.printing.setting import Page
from ashroad.ui.theme import px
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled

_EMPTY = "Nothing to print. Choose some pages and models."


class PagePreview(Scrolled):
    def __init__(self) -> None:
        super().__init__("Pages")
        self.pages: Sequence[Page] = ()
        self._paper = (1.0, 1.0)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_pages(self, pages: Sequence[Page], paper: tuple[float, float]) -> None:
        self.pages, self._paper = pages, paper
        self.changed(f"{len(pages)} pages")

    def _sheets(self) -> Iterator[QRect]:
        gap = px(14)
        width = self.width() - 2 * gap - px(12)
        height = round(width * self._paper[1] / self._paper[0])
        for n in range(len(self.pages)):
            yield QRect(gap, gap + n * (height + gap) - self.bar.value(), width, height)

    def scroll_range(self) -> tuple[int, int, int]:
        bottom = max((sheet.bottom() + self.bar.value() for sheet in self._sheets()), default=0)
        return bottom + px(14) - self.height(), self.height(), px(40)

    def spots(self) -> list[Spot]:
        numbered = [Spot(sheet, f"Page {n}") for n, sheet in enumerate(self._sheets(), 1)]
        return numbered or [Spot(self.rect(), _EMPTY)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.bar.keyPressEvent(event)

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "plain_fill", "accent" if self.hasFocus() else "")
        if not self.pages:
            draw_text(painter, self.rect(), _EMPTY, tone="muted", align=CENTRE)
        for page, sheet in zip(self.pages, self._sheets(), strict=True):
            if sheet.intersects(self.rect()):
                painter.fillRect(sheet, Qt.GlobalColor.white)
                painter.save()
                painter.translate(sheet.topLeft())
                painter.scale(zoom := sheet.width() / self._paper[0], zoom)
                below = (self.height() - sheet.top()) / zoom
                setting.draw(painter, [piece for piece in page if piece.y < below])
                painter.restore()
