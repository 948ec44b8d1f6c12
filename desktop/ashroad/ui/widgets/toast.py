"""A passing message at the foot of the window, for refusals and confirmations."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ashroad.engine.errors import Refused
from ashroad.ui.theme import px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import WRAP, draw_box, draw_text, text_width, wrapped_height

DIALOG_CARD = "card"  # the object name by which a message finds what it must not cover
_ICONS = {"good": "check", "info": "history"}


def _open_card(window: QWidget) -> QRect:
    cards = (card for card in reversed(window.findChildren(QWidget, DIALOG_CARD)) if card.isVisible())
    return next((card.geometry() for card in cards), QRect())


class Toast(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        self._text = ""
        self._tone = "good"
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def text(self) -> str:
        return self._text

    def say(self, text: str, tone: str) -> None:
        self._text, self._tone = text, tone
        self.setAccessibleName(text)
        self.show()
        self.place()
        self._timer.start((3000 if tone == "good" else 6000) + 40 * len(text))

    def place(self) -> None:
        window, text = self.window(), self._text
        width = min(text_width(text) + px(2), px(560), window.width() - px(100))
        height = wrapped_height(text, width) + px(22)
        width += px(58)
        place = QRect((window.width() - width) // 2, window.height() - height - px(14), width, height)
        # A tall dialog has its buttons at the foot of the window, and room at the end of its heading.
        card = _open_card(window)
        if card.intersects(place):
            place.moveTopRight(card.topRight() + QPoint(-px(8), px(6)))
        self.setGeometry(place)
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_box(painter, self.rect(), f"{self._tone}_fill", self._tone, radius=9)
            mark = QRect(px(14), px(10), px(18), px(18))
            draw_icon(painter, mark, _ICONS.get(self._tone, "warning"), self._tone)
            draw_text(painter, self.rect().adjusted(px(42), px(11), -px(16), 0), self._text, align=WRAP)


def _toast_of(near: QWidget) -> Toast:
    window = near.window()
    return window.findChild(Toast, options=Qt.FindChildOption.FindDirectChildrenOnly) or Toast(window)


def place_toast(near: QWidget) -> None:
    """Put any message on view back where it belongs, once a dialog has closed."""
    if (shown := _toast_of(near)).isVisible():
        shown.place()


def clear_toast(near: QWidget) -> None:
    _toast_of(near).hide()


def toast(near: QWidget, text: str, tone: str = "good") -> None:
    """Show a message in the window that holds `near`. It takes the place of the last one."""
    _toast_of(near).say(text, tone)


@contextmanager
def busy(near: QWidget, text: str) -> Iterator[Callable[[int, int], None]]:
    """Says what is going on while the window cannot answer. Yields a way to say "this one, of so many"."""
    shown = _toast_of(near)

    def count(number: int, total: int) -> None:
        shown.say(f"{text}… {number} of {total}" if total > 1 else f"{text}…", "info")
        shown.repaint()

    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    count(1, 1)
    try:
        yield count
    finally:
        QGuiApplication.restoreOverrideCursor()
        if shown.text().startswith(f"{text}…"):
            shown.hide()


@contextmanager
def refusals(near: QWidget) -> Iterator[None]:
    """Show a `Refused` from the block as a message, and carry on."""
    try:
        yield
    except Refused as refusal:
        toast(near, str(refusal), "bad")
