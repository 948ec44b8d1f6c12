"""Qt's input controls with an accessible name and plain text, and a form to put them in."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLayout, QLineEdit, QSpinBox, QWidget

from ashroad.ui.theme import px
from ashroad.ui.widgets.cards import CardList
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.text import Label, plain_menu


def text_field(name: str, text: str = "", placeholder: str = "") -> QLineEdit:
    field = QLineEdit(text)
    field.setAccessibleName(name)
    field.setPlaceholderText(placeholder)
    return field


def number_field(name: str, value: int = 0, least: int = 0, most: int = 99_999) -> QSpinBox:
    field = QSpinBox()
    field.setAccessibleName(name)
    field.setRange(least, most)
    field.setValue(value)
    return field


def choice_field(name: str, options: Sequence[tuple[str, str]], current: str | None = None) -> QComboBox:
    """Options are (id, label). The answer is `currentData()`."""
    field = QComboBox()
    field.setAccessibleName(name)
    field.setMaxVisibleItems(16)
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    field.setMinimumContentsLength(6)
    for option, label in options:
        field.addItem(label, option)
    field.setCurrentIndex(max(0, field.findData(current)))
    return field


def tick_field(name: str, ticked: bool = False) -> QCheckBox:
    field = QCheckBox(plain_menu(name))
    field.setAccessibleName(name)
    field.setChecked(ticked)
    return field


def form(*rows: QWidget | tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Fields beside their labels. A bare field is labelled with its accessible name."""
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setHorizontalSpacing(px(14))
    layout.setVerticalSpacing(px(8))
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    layout.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
    for each in rows:
        if isinstance(each, QWidget):
            each = ("" if isinstance(each, QCheckBox) else each.accessibleName(), each)
        label = Label(each[0], "label", "muted")
        label.setMinimumSize(label.sizeHint().width(), px(32) if each[0] else 0)
        layout.addRow(label, each[1])
    return layout


def _is_command(event: QKeyEvent) -> bool:
    """Ctrl with a letter, other than select all, copy, paste and cut."""
    return re.fullmatch(r"Ctrl\+(Shift\+)?[BD-UWYZ]", pressed_key(event)) is not None


class SearchField(QLineEdit):
    """Type to narrow a list, while the arrows and Enter still work the list."""

    def __init__(self, name: str, cards: CardList) -> None:
        super().__init__()
        self._cards = cards
        self.setAccessibleName(name)
        self.setPlaceholderText(name)

    def event(self, event: QEvent) -> bool:
        # The focus rests here, so Undo and the screen's own keys must not go to the text.
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and _is_command(event)
        ):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pressed_key(event) in ("Up", "Down", "PgUp", "PgDown", "Return"):
            self._cards.keyPressEvent(event)
        elif _is_command(event):
            event.ignore()
        else:
            super().keyPressEvent(event)
