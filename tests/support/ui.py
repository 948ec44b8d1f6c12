"""Drives the real window as a player would: by what it shows, with real clicks and keys."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
)

from ashroad.engine.errors import Refused
from ashroad.ui.dice.stepper import Stepper
from ashroad.ui.faults import report_fault
from ashroad.ui.launch import launch
from ashroad.ui.theme_sheet import dress
from ashroad.ui.widgets.dialog import top_dialog
from ashroad.ui.widgets.painted import Painted
from ashroad.ui.widgets.text import Badges
from ashroad.ui.widgets.toast import Toast


def _unescaped(text):
    return text.replace("&&", "\0").replace("&", "").replace("\0", "&")


def _text_of(widget):
    if isinstance(widget, QComboBox):
        return widget.currentText()
    if isinstance(widget, QPlainTextEdit):
        return widget.toPlainText()
    if isinstance(widget, QAbstractButton):
        return _unescaped(QAbstractButton.text(widget))
    return widget.text() if isinstance(widget, QLabel | QLineEdit | Badges) else ""


class Driver:
    """`inputs` counts clicks and key presses. Looking is limited to the top dialog while one is open."""

    def __init__(self, path=None, demo=False):
        self.inputs = 0
        self._open(path, demo)

    def _open(self, path, demo):
        self.window = launch(path, demo)
        self.window.resize(1280, 720)
        self.window.resume()
        self.window.activateWindow()
        self.settle()

    @property
    def store(self):
        return self.window.store

    @property
    def screen(self):
        return self.window.current

    @property
    def dialog(self):
        return top_dialog(self.window)

    @property
    def message(self):
        """The passing message on view, or ""."""
        toast = self.window.findChild(Toast)
        return toast.text() if toast and toast.isVisible() else ""

    def settle(self):
        """Let layouts, paints and deletions finish."""
        for _ in range(3):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if QApplication.activeWindow() is None and self.window.isVisible():
            self.window.activateWindow()
            QApplication.processEvents()

    def close(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def restart(self):
        path = self.store.path
        self.close()
        self._open(path, False)

    # Looking.

    def _widgets(self, within=None):
        root = self.find(within) if isinstance(within, str) else within or self.dialog or self.window
        return [w for w in (root, *root.findChildren(QWidget)) if w.isVisible() and not isinstance(w, Toast)]

    def find(self, name, kind=QWidget):
        """The widget on view with this accessible name, or else this text."""
        widgets = [w for w in self._widgets() if isinstance(w, kind) and w is not self.dialog]
        found = [w for w in widgets if w.accessibleName() == name] or [
            w for w in widgets if _text_of(w) == name
        ]
        assert found, f"No {name!r} among {self.texts()}"
        return found[0]

    def texts(self, within=None):
        texts = []
        for widget in self._widgets(within):
            if isinstance(widget, Painted):
                texts += [text for spot in widget.spots() for text in (spot.text, spot.detail)]
            texts.append(_text_of(widget))
        return [text for text in texts if text]

    def sees(self, text, within=None):
        return any(text in shown for shown in self.texts(within))

    def _target(self, text, within):
        """A button or a painted thing: one that says exactly this, or else one that begins so."""
        targets = []
        for widget in self._widgets(within):
            if isinstance(widget, QAbstractButton):
                targets += [(name, widget, None) for name in (_text_of(widget), widget.accessibleName())]
            elif isinstance(widget, Painted):
                targets += [(spot.text, widget, spot) for spot in widget.spots()]
        # What can be pressed comes before what can only be read, such as the log.
        targets.sort(key=lambda t: t[2] is not None and type(t[1]).mousePressEvent is QWidget.mousePressEvent)
        found = [t for t in targets if t[0] == text] or [t for t in targets if t[0].startswith(text)]
        assert found, f"No {text!r} to click among {self.texts(within)}"
        return found[0][1:]

    def tip(self, text, within=None):
        widget, spot = self._target(text, within)
        return spot.tip if spot else widget.toolTip()

    # Acting.

    def point_at(self, target, within=None):
        """The widget and the point on it where a click on `target` lands, scrolled into view."""
        widget, spot = (target, None) if isinstance(target, QWidget) else self._target(target, within)
        assert widget.isEnabled(), f"{target!r} is disabled"
        point = widget.reveal(spot).center() if spot else widget.rect().center()
        if isinstance(widget, QAbstractButton) and not widget.hitButton(point):
            point = QPoint(8, point.y())
        area = widget.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if area:
            inside = widget.mapTo(area.widget(), point)
            area.ensureVisible(inside.x(), inside.y())
        assert self.window.childAt(widget.mapTo(self.window, point)) is widget, f"{target!r} is out of sight"
        return widget, point

    def click(self, target, within=None, double=False):
        """Click a widget, or whatever shows this text: a button, card, tile, die or entry of an open menu."""
        self.inputs += 1
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            entries = {_unescaped(action.text()): action for action in menu.actions() if action.isEnabled()}
            found = entries.get(target) or next((a for t, a in entries.items() if t.startswith(target)), None)
            assert found, f"No {target!r} among {list(entries)}"
            submenu = found.menu()  # Asked first, since the click may rebuild the menu.
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(found).center())
            if submenu and not submenu.isVisible():
                # A submenu opens after a delay, which the arrow key skips.
                menu.setActiveAction(found)
                QTest.keyClick(menu, Qt.Key.Key_Right)
        else:
            widget, point = self.point_at(target, within)
            (QTest.mouseDClick if double else QTest.mouseClick)(widget, Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def _focused(self):
        return QApplication.activePopupWidget() or self.window.focusWidget() or self.window

    def send(self, key):
        """One key press, such as "M", "Space" or "Ctrl+Z", without waiting for the paint."""
        combination = QKeySequence("Return" if key == "Enter" else key)[0]
        QTest.keyClick(self._focused(), combination.key(), combination.keyboardModifiers())

    def press(self, *keys):
        for key in keys:
            self.inputs += 1
            self.send(key)
            self.settle()

    def type(self, text):
        for character in text:
            self.inputs += 1
            key = Qt.Key(ord(character.upper())) if character.isascii() else Qt.Key.Key_unknown
            action = QTest.KeyAction.Click
            QTest.sendKeyEvent(action, self._focused(), key, character, Qt.KeyboardModifier.NoModifier)
        self.settle()

    def fill(self, name, value):
        """Replace what is in a text or number field, or choose from a drop-down by its label."""
        field = self.find(name, QLineEdit | QAbstractSpinBox | QPlainTextEdit | QComboBox | Stepper)
        field.setFocus()
        self.inputs += 1
        if isinstance(field, QComboBox) and not field.isEditable():
            index = field.findText(value)
            assert index >= 0, f"No {value!r} among {[field.itemText(n) for n in range(field.count())]}"
            self.inputs += 1
            for _ in range(abs(index - field.currentIndex())):
                self.send("Down" if index > field.currentIndex() else "Up")
        elif isinstance(field, Stepper):
            self.type(str(value))
        else:
            self.send("Ctrl+A")
            self.send("Del")
            self.type(str(value))
        self.settle()

    def menu(self, name, *entries):
        """Open a menu of the menu bar, such as "File", and click through its entries."""
        bar = self.window.menuBar()
        action = next(action for action in bar.actions() if _unescaped(action.text()) == name)
        self.inputs += 1
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(action).center())
        self.settle()
        for entry in entries:
            self.click(entry)

    def go(self, label):
        self.click(label, within="Screens")

    def choose_file(self, path):
        """Answer the file chooser that is open."""
        chooser = next(c for c in self.window.findChildren(QFileDialog) if c.isVisible())
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        self.inputs += 1
        chooser.accept()
        self.settle()

    def screenshot(self, path, dark=None):
        if dark is not None:
            dress(QApplication.instance(), dark)
        self.settle()
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        assert self.window.grab().save(str(path))


@pytest.fixture
def drive(qtbot, tmp_path):
    """`drive()` opens the window on a new campaign; `drive(store)`, `drive(path)` or `drive(demo=True)`."""
    drivers = []
    outer_hook = sys.excepthook

    def hook(kind, error, trace):
        # A refusal is shown as it is in the app. Anything else fails the test.
        if isinstance(error, Refused):
            report_fault(drivers[-1].window, kind, error, trace)
        else:
            outer_hook(kind, error, trace)

    def start(campaign=None, demo=False):
        if hasattr(campaign, "close"):
            campaign.close()
            campaign = campaign.path
        drivers.append(Driver(campaign or tmp_path / "journey.ashroad", demo))
        return drivers[-1]

    sys.excepthook = hook
    yield start
    sys.excepthook = outer_hook
    for driver in drivers:
        driver.close()
