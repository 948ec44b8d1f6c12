"""Dresses Qt's own controls in the theme, and follows the system between light and dark."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication

from ashroad.ui import theme
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.icons import icon_path

_Role = QPalette.ColorRole
_PALETTE = {
    _Role.Window: "window",
    _Role.WindowText: "plain",
    _Role.Base: "card",
    _Role.AlternateBase: "window",
    _Role.Text: "plain",
    _Role.PlaceholderText: "faint",
    _Role.Button: "control",
    _Role.ButtonText: "plain",
    _Role.Highlight: "primary",
    _Role.HighlightedText: "on_primary",
    _Role.Accent: "primary",
    _Role.Link: "accent",
    _Role.ToolTipBase: "control",
    _Role.ToolTipText: "plain",
    _Role.Mid: "line",
}


def follow_system(app: QApplication) -> None:
    """Dress the application now, and again whenever the system changes. Later calls do nothing."""
    if app.styleSheet():
        return
    hints = app.styleHints()
    app.setStyle("Fusion")
    dress(app, hints.colorScheme() == Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.connect(lambda scheme: dress(app, scheme == Qt.ColorScheme.Dark))


def dress(app: QApplication, dark: bool) -> None:
    theme.choose(dark)
    palette = QPalette(colour("control"), colour("window"))
    for role, name in _PALETTE.items():
        palette.setColor(role, colour(name))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, colour("faint"))
    app.setPalette(palette)
    app.setFont(theme.font())
    app.setStyleSheet(_sheet())


def _sheet() -> str:
    names = ("rail", "window", "card", "control", "hover", "line", "border", "faint", "plain", "muted")
    rail, window, card, control, hover, line, border, faint, plain, muted = (colour(n).name() for n in names)
    primary, accent, chosen = (colour(n).name() for n in ("primary", "accent", "accent_fill"))
    down, up, tick = (icon_path(name).as_posix() for name in ("field-down", "field-up", "field-tick"))
    return f"""
QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit {{
  background: {control}; color: {plain}; border: 1px solid {border}; border-radius: {px(6)}px;
  padding: {px(5)}px {px(8)}px; min-height: {px(20)}px;
  selection-background-color: {primary}; selection-color: {colour("on_primary").name()}; }}
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {{ color: {faint}; border-color: {line}; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down, QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{
  border: none; width: {px(22)}px; }}
QComboBox::down-arrow, QAbstractSpinBox::down-arrow {{ image: url("{down}"); width: {px(12)}px; }}
QAbstractSpinBox::up-arrow {{ image: url("{up}"); width: {px(12)}px; }}
QAbstractItemView {{ background: {card}; border: 1px solid {line}; outline: 0; gridline-color: {line};
  selection-background-color: {chosen}; selection-color: {plain}; }}
QHeaderView::section {{ background: {window}; color: {muted}; border: none; padding: {px(5)}px;
  border-bottom: 1px solid {line}; }}
QCheckBox, QRadioButton {{ spacing: {px(8)}px; min-height: {px(26)}px; outline: 0; }}
QCheckBox:focus, QRadioButton:focus {{ color: {accent}; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{ width: {px(16)}px;
  height: {px(16)}px; background: {control}; border: 1px solid {faint}; border-radius: {px(4)}px; }}
QRadioButton::indicator {{ border-radius: {px(8)}px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
  background: {primary}; border-color: {primary}; image: url("{tick}"); }}
QScrollBar {{ background: {window}; border: none; }}
QScrollBar:vertical {{ width: {px(12)}px; }}
QScrollBar:horizontal {{ height: {px(10)}px; }}
QScrollBar::handle {{ background: {border}; border-radius: {px(3)}px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: {px(32)}px; margin: 2px 0 2px {px(6)}px; }}
QScrollBar::handle:horizontal {{ min-width: {px(32)}px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QMenuBar {{ background: {rail}; color: {muted}; font-size: {px(12)}px; }}
QMenuBar::item {{ padding: {px(4)}px {px(10)}px; background: none; }}
QMenuBar::item:selected {{ background: {hover}; color: {plain}; }}
QMenu {{ background: {control}; border: 1px solid {border}; padding: {px(4)}px; }}
QMenu::item {{ padding: {px(7)}px {px(20)}px; border-radius: {px(4)}px; color: {plain}; }}
QMenu::item:selected {{ background: {chosen}; }}
QMenu::item:disabled {{ color: {faint}; }}
QMenu::separator {{ height: 1px; background: {line}; margin: {px(4)}px; }}
QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ padding: {px(8)}px {px(14)}px; color: {muted}; border-bottom: 2px solid {line}; }}
QTabBar::tab:selected {{ color: {accent}; border-color: {primary}; }}
QToolTip {{ background: {control}; color: {plain}; border: 1px solid {border}; padding: {px(6)}px; }}
"""
