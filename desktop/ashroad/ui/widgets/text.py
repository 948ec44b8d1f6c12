"""Text that stays text. Qt reads labels and tooltips as HTML, and `&` in menus as a shortcut."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from ashroad.ui.theme import Role, font, px
from ashroad.ui.widgets.paint import badge_width, draw_badge, draw_text


def plain_tip(text: str) -> str:
    """Text for `setToolTip`: shown as typed, with its line breaks."""
    return f'<p style="white-space:pre-wrap">{escape(text)}</p>' if text else ""


def plain_menu(text: str) -> str:
    """Text for a menu entry, tab, check box or any other of Qt's own buttons."""
    return text.replace("&", "&&").replace("\t", " ")


class Label(QLabel):
    """Plain text in a role and a tone. Short of room, it wraps if asked to and otherwise ends in "…"."""

    def __init__(self, text: str = "", role: Role = "body", tone: str = "plain", *, wrap: bool = False):
        super().__init__()
        self._role: Role = role
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(role))
        self.setWordWrap(wrap)
        self.setText(text)

    def show_text(self, text: str, tone: str | None = None, tip: str | None = None) -> None:
        """Change the text, and take no room while there is none."""
        self.setText(text)
        if tone is not None and tone != self._tone:
            self._tone = tone
            self.update()
        if tip is not None:
            self.setToolTip(plain_tip(tip))
        if self.parentWidget() is not None or not text:
            self.setVisible(bool(text))

    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return QSize(min(least.width(), px(40)), least.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        align = int(self.alignment())
        if self.wordWrap() or "\n" in self.text():
            align |= int(Qt.TextFlag.TextWordWrap)
        tone = self._tone if self.isEnabled() else "faint"
        with QPainter(self) as painter:
            draw_text(painter, self.contentsRect(), self.text(), self._role, tone, align)


def title(text: str = "") -> Label:
    return Label(text, "title")


def heading(text: str = "") -> Label:
    return Label(text, "heading")


def section(text: str = "") -> Label:
    """The small capitals above a group."""
    return Label(text, "section", "muted")


def note(text: str = "") -> Label:
    """A quiet sentence that wraps."""
    return Label(text, "body", "muted", wrap=True)


class Badges(QWidget):
    """A row of (word, tone) badges."""

    def __init__(self, badges: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__()
        self._badges: tuple[tuple[str, str], ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set_badges(badges)

    def set_badges(self, badges: Sequence[tuple[str, str]]) -> None:
        if tuple(badges) != self._badges:
            self._badges = tuple(badges)
            self.setAccessibleName(self.text())
            self.updateGeometry()
            self.update()

    def text(self) -> str:
        return ", ".join(word for word, _ in self._badges)

    def sizeHint(self) -> QSize:
        return QSize(sum(badge_width(word) + px(4) for word, _ in self._badges), px(20))

    def paintEvent(self, event: QPaintEvent) -> None:
        x = 0
        with QPainter(self) as painter:
            for word, tone in self._badges:
                draw_badge(painter, x, self.height() // 2, word, tone)
                x += badge_width(word) + px(4)
