"""Buttons that show their key, and the menus that they open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QWidget

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import TakesKeys, key_cap, key_name, pressed_key
from ashroad.ui.widgets.paint import draw_box, draw_key, draw_text, key_width, text_width
from ashroad.ui.widgets.text import plain_menu, plain_tip
from ashroad.ui.widgets.toast import refusals

Kind = Literal["normal", "primary", "quiet", "danger", "title"]
Action = Callable[[], object]

# Fill, fill under the pointer, border, text.
_LOOKS = {
    "normal": ("control", "hover", "border", "plain"),
    "primary": ("primary", "primary_hover", "", "on_primary"),
    "quiet": ("", "hover", "", "muted"),
    "danger": ("control", "bad_fill", "border", "bad"),
    "title": ("", "hover", "", "plain"),
    "checked": ("accent_fill", "accent_fill", "accent", "accent"),
}
_ROLES: dict[Kind, Role] = {"primary": "strong", "title": "title"}


class Button(QAbstractButton, TakesKeys):
    """A "title" button is a heading that opens a menu. A `Refused` from `on_click` is shown as a message."""

    def __init__(
        self,
        text: str,
        on_click: Action | None = None,
        *,
        key: str = "",
        kind: Kind = "normal",
        icon: str = "",
        tip: str = "",
    ) -> None:
        super().__init__()
        self._label = ""
        self._key = key
        self._kind: Kind = kind
        self._icon = icon
        self._on_click = on_click
        self.setText(text)
        self.set_tip(tip)
        if not text:
            self.setAccessibleName(tip)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A click leaves the focus where it was, so that Space and the arrows keep their meaning.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        # A title takes what room is left, so that a long name does not shorten its neighbours.
        policy.setHorizontalStretch(255 * (kind == "title"))
        self.setSizePolicy(policy)
        self.clicked.connect(self._run)

    def text(self) -> str:
        return self._label

    def setText(self, text: str) -> None:
        self._label = text
        super().setText(plain_menu(text))

    def set_tip(self, tip: str) -> None:
        self.setToolTip(plain_tip(tip))

    def restyle(self, kind: Kind, key: str | None = None) -> None:
        key = self._key if key is None else key
        if (kind, key) != (self._kind, self._key):
            self._kind, self._key = kind, key
            self.updateGeometry()
            self.update()

    def take_key(self, key: str) -> bool:
        if not self._key or key != key_name(self._key):
            return False
        self.click()
        return True

    def _run(self) -> None:
        if self._on_click:
            with refusals(self):
                self._on_click()

    def _trim(self, *, keyed: bool = True) -> tuple[int, int]:
        """The room before and after the text."""
        pad = px(6 if self._kind == "title" else 12 if self._label else 9)
        before = pad + (px(22 if self._label else 16) if self._icon else 0)
        after = pad + (key_width(key_cap(self._key)) + px(5) if self._key and keyed else 0)
        return before, after + (px(22) if self._kind == "title" else 0)

    def sizeHint(self) -> QSize:
        return QSize(sum(self._trim()) + text_width(self._label, _ROLES.get(self._kind, "body")), px(34))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), sum(self._trim()) + px(80)), px(34))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pressed_key(event) == "Return":
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, hover, border, tone = _LOOKS["checked" if self.isChecked() else self._kind]
        if not self.isEnabled():
            fill, border, tone = "", "line" if fill else "", "faint"
        elif self.underMouse() or self.isDown():
            fill = hover
        role = _ROLES.get(self._kind, "body")
        # Short of room, the words matter more than the key.
        keyed = self._kind == "title" or self.width() >= self.sizeHint().width()
        before, after = self._trim(keyed=keyed)
        whole = self.rect()
        spare = max(0, whole.width() - before - after - text_width(self._label, role)) // 2
        text = whole.adjusted(before + spare, 0, -after - spare, 0)
        middle = self.height() // 2
        with QPainter(self) as painter:
            if fill or border:
                draw_box(painter, whole, fill, border)
            if self.hasFocus():
                draw_box(painter, whole, "", "plain" if self._kind == "primary" else "accent", weight=2)
            if self._icon:
                x = text.left() - px(22 if self._label else 16)
                draw_icon(painter, QRect(x, middle - px(8), px(16), px(16)), self._icon, tone)
            draw_text(painter, text, self._label, role, tone)
            x = text.right() + px(8)
            if self._kind == "title":
                draw_icon(painter, QRect(x, middle - px(7), px(16), px(16)), "down", "muted")
                x += px(22)
            if self._key and keyed:
                draw_key(painter, x, middle, key_cap(self._key), "muted" if tone == "plain" else tone)


def show_menu(under: QWidget, entries: Sequence[tuple[str, Action | None] | None]) -> QMenu:
    """Drop a menu below a widget. An entry with no action is greyed, and None is a separator."""

    def run(action: Action) -> None:
        with refusals(under):
            action()

    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif entry[1] is None:
            menu.addAction(plain_menu(entry[0])).setEnabled(False)
        else:
            menu.addAction(plain_menu(entry[0]), partial(run, entry[1]))
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
    return menu
