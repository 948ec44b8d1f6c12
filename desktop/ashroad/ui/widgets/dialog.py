"""The frame of every dialog: a card over the dimmed window, which never blocks the event loop."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget
from shiboken6 import isValid

from ashroad.engine.errors import Refused
from ashroad.ui.theme import colour, is_dark, px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.keys import KeyScope, pressed_key
from ashroad.ui.widgets.page import Rule, column, row, scrolling
from ashroad.ui.widgets.paint import draw_box
from ashroad.ui.widgets.tabbing import tab_stops
from ashroad.ui.widgets.text import Label, note, title
from ashroad.ui.widgets.toast import DIALOG_CARD, clear_toast, place_toast


def top_dialog(near: QWidget) -> "Dialog | None":
    """The dialog that has the keyboard in this window, if any."""
    dialogs = near.window().findChildren(Dialog, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return next((dialog for dialog in reversed(dialogs) if not dialog.isHidden()), None)


class _Backing(QWidget):
    """Lies under a dialog's card and claims to be opaque, so that Qt does not paint the screen beneath."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()


class Dialog(KeyScope):
    """Fill `body`, name the main button with `set_action`, and call `open`.

    With no `height` it is as tall as its contents. Unless `keep` is set, it is deleted once it closes.
    """

    accepted = Signal()
    rejected = Signal()
    closed = Signal()

    def __init__(
        self,
        near: QWidget,
        heading: str,
        subtitle: str = "",
        *,
        width: int = 520,
        height: int = 0,
        cancel: str = "Cancel",
        keep: bool = False,
    ) -> None:
        super().__init__(near.window())
        self.hide()
        self._size = (width, height)
        self._keep = keep
        self._backing = _Backing(self.window())
        self.destroyed.connect(self._backing.deleteLater)
        self._action: Callable[[], object] | None = None
        self._had_focus: QWidget | None = None
        self.setAccessibleName(heading)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.heading, self.subtitle = title(heading), Label(subtitle, tone="muted")
        self.problem = Label("", "label", "bad", wrap=True)
        self.problem.setContentsMargins(px(18), 0, px(18), px(10))
        self.problem.hide()
        self.cancel_button = Button(cancel, self.reject, key="Esc")
        # When room is short the subtitle gives way.
        self.header = row(self.heading, self.subtitle, gap=14)
        self.header.setStretchFactor(self.subtitle, 1)
        self.header.setContentsMargins(px(18), px(13), px(14), px(13))
        self.body = column(gap=10, margin=18)
        self.footer = row(self.cancel_button, None, margin=13)
        self.card = QWidget(self)
        self.card.setObjectName(DIALOG_CARD)
        self._card_layout = layout = column(self.header, Rule(), gap=0, margin=1)
        layout.addLayout(self.body, 1)
        layout.addLayout(column(self.problem, Rule(), self.footer, gap=0))
        self.card.setLayout(layout)

    def set_action(self, text: str, action: Callable[[], object], key: str = "Enter") -> Button:
        """Add the main button. The dialog closes after `action`, or stays to show its `Refused`."""
        self._action = action
        button = Button(text, self.accept, key=key, kind="primary")
        self.footer.addWidget(button)
        return button

    def open(self, focus: QWidget | None = None) -> None:
        """Show the dialog, with the keyboard in `focus` or else in its first field."""
        window = self.window()
        if self.isHidden():
            clear_toast(window)
            self._had_focus = window.focusWidget()
            window.installEventFilter(self)
            self.card.installEventFilter(self)
        self._backing.raise_()
        self.raise_()
        self.setGeometry(window.rect())
        self.show()
        self._fit()
        if (
            self.card.minimumSizeHint().height() > self.card.height()
            and self._card_layout.indexOf(self.body) >= 0
        ):
            self._scroll_body()
        self._backing.show()
        focus = focus or next((w for w in tab_stops(self) if not isinstance(w, Button)), self)
        focus.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(focus, QLineEdit):
            focus.selectAll()

    def accept(self) -> None:
        try:
            if self._action:
                self._action()
        except Refused as refusal:
            self.problem.show_text(str(refusal))
            return
        self.dismiss()
        self.accepted.emit()

    def reject(self) -> None:
        self.dismiss()
        self.rejected.emit()

    def dismiss(self) -> None:
        """Close, being neither accepted nor rejected."""
        if self.isHidden():
            return
        window = self.window()
        window.removeEventFilter(self)
        self.problem.hide()
        focused = window.focusWidget()
        had_keyboard = focused is None or focused is self or self.isAncestorOf(focused)
        if had_keyboard:
            window.setFocus()
        self.hide()
        place_toast(window)
        if had_keyboard:
            self._hand_back_focus()
        if not self._keep:
            self.deleteLater()
        self.closed.emit()

    def _hand_back_focus(self) -> None:
        before, top = self._had_focus, top_dialog(self)
        if before and isValid(before) and before.isVisible() and (top is None or top.isAncestorOf(before)):
            before.setFocus()
        elif top:
            top.setFocus()

    def _scroll_body(self) -> None:
        """In a low window, or with a large font, the fields scroll rather than overlap."""
        place = self._card_layout.indexOf(self.body)
        self._card_layout.removeItem(self.body)
        self.body.setParent(None)
        self._card_layout.insertWidget(place, area := scrolling(self.body), 1)
        area.show()
        self._size = (self._size[0], self._size[1] or self.height())
        self._fit()

    def _fit(self) -> None:
        self.setGeometry(self.window().rect())
        width = min(px(self._size[0]), self.width() - px(24))
        height = px(self._size[1]) or max(
            self.card.heightForWidth(width), self.card.minimumSizeHint().height()
        )
        if not self._size[1] and not self.card.hasHeightForWidth():
            height = self.card.sizeHint().height()
        height = min(height, self.height() - px(24))
        place = QRect((self.width() - width) // 2, (self.height() - height) // 2, width, height)
        if place != self.card.geometry():
            self.card.setGeometry(place)
            self.update()
        # The card's corners are round.
        self._backing.setGeometry(place.adjusted(px(5), px(5), -px(5), -px(5)))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._backing.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == (QEvent.Type.LayoutRequest if watched is self.card else QEvent.Type.Resize):
            self._fit()
        return False

    def event(self, event: QEvent) -> bool:
        # The window's shortcuts wait until the dialog has closed, all but Quit.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(pressed_key(event) != "Ctrl+Q")
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.offer_key(event)
        event.accept()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """It looks the same with the focus. Qt would repaint it, and so the whole window."""

    focusOutEvent = focusInEvent

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._backing.geometry().contains(event.rect()):
                painter.fillRect(event.rect(), colour("window"))
                return
            painter.fillRect(event.rect(), QColor(0, 0, 0, 150) if is_dark() else QColor(40, 32, 20, 110))
            draw_box(painter, self.card.geometry(), "window", "border", radius=12)


def tell(near: QWidget, heading: str, text: str) -> Dialog:
    """Open a message that must be read. More buttons can be added to what it returns."""
    dialog = Dialog(near, heading, cancel="Close")
    dialog.body.addWidget(note(text))
    dialog.bind("Enter", dialog.accept)
    dialog.open()
    return dialog
