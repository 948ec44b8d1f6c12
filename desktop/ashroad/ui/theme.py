"""Colours, fonts and sizes. Widgets read them as they paint, so a change of theme is only a repaint."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QFontMetrics, QGuiApplication

Role = Literal["title", "heading", "strong", "body", "label", "small", "section", "badge", "figure"]

# Sizes are written for a 14-pixel body, the least that reads from an arm's length.
_BODY = 14
_LEAST_WIDTH, _SMALL_SCREEN = 960, 1280
_ROLES: dict[Role, tuple[int, QFont.Weight]] = {
    "title": (21, QFont.Weight.Bold),
    "heading": (17, QFont.Weight.Bold),
    "figure": (18, QFont.Weight.DemiBold),
    "strong": (14, QFont.Weight.DemiBold),
    "body": (14, QFont.Weight.Normal),
    "label": (13, QFont.Weight.Medium),
    "small": (12, QFont.Weight.Normal),
    "section": (11, QFont.Weight.Medium),
    "badge": (11, QFont.Weight.DemiBold),
}

# Name: (light, dark). A tone is a text colour that also has a "_fill" to stand on.
_COLOURS = {
    "rail": ("#e9e4da", "#111215"),
    "window": ("#f6f3ed", "#17181c"),
    "card": ("#ffffff", "#1f2228"),
    "control": ("#ffffff", "#262a32"),
    "hover": ("#f3ecdd", "#30353f"),
    "line": ("#ddd6c8", "#2d3038"),
    "border": ("#c4bcab", "#414650"),
    "faint": ("#8b867c", "#737882"),
    "primary": ("#f0a636", "#f0a636"),
    "primary_hover": ("#f7b955", "#f7b955"),
    "on_primary": ("#1d1506", "#1d1506"),
    "die": ("#2a2723", "#e9e5dc"),
    "on_die": ("#f6f3ed", "#17181c"),
    "plain": ("#211f1b", "#e9e5dc"),
    "plain_fill": ("#e7e2d7", "#31353e"),
    "muted": ("#635f57", "#a2a6ae"),
    "muted_fill": ("#ece8df", "#2a2d34"),
    "accent": ("#985400", "#f0a636"),
    "accent_fill": ("#fdeed2", "#33291a"),
    "good": ("#17683a", "#7ddb9f"),
    "good_fill": ("#d9f0e0", "#1b3d2a"),
    "warning": ("#7a5500", "#f5c95c"),
    "warning_fill": ("#fbebba", "#463510"),
    "bad": ("#ab2424", "#ff9a94"),
    "bad_fill": ("#fbdfdc", "#4d1f1f"),
    "special": ("#6534ad", "#cdb0ff"),
    "special_fill": ("#ebe0fb", "#382659"),
    "info": ("#175a96", "#8fc6f7"),
    "info_fill": ("#dcebf9", "#1a3550"),
}
# For telling gangs apart on a chart or a map. Each can carry text in the colour "card".
_SERIES = (
    ("#b8500f", "#ff9d57"),
    ("#1767b8", "#6db6ff"),
    ("#1d7a3e", "#6fd692"),
    ("#8a3fc4", "#c79bff"),
    ("#c0224a", "#ff7d9b"),
    ("#087a85", "#52d6dc"),
    ("#7d6a00", "#e6d255"),
    ("#55606e", "#bcc5d2"),
    ("#a82c92", "#f28fe0"),
    ("#6f4726", "#cfa583"),
    ("#4440b8", "#9c9dff"),
    ("#527500", "#b4dc5a"),
)
_COLOURS |= {f"series_{n}": pair for n, pair in enumerate(_SERIES)}


def series_tone(position: int) -> str:
    return f"series_{position % len(_SERIES)}"


@dataclass
class _Current:
    dark: bool = False


_current = _Current()


def is_dark() -> bool:
    return _current.dark


def choose(dark: bool) -> None:
    """Switch the colours, and read the system font again."""
    _current.dark = dark
    for cached in (colour, font, metrics, line_height, px, _scale):
        cached.cache_clear()


@cache
def colour(name: str) -> QColor:
    """A colour by name. The tones are plain, muted, accent, good, warning, bad, special and info."""
    return QColor(_COLOURS[name][_current.dark])


def system_font() -> QFont:
    return QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)


@cache
def _scale() -> float:
    """As the system font asks, for as long as three columns still fit across the screen."""
    across = max(_SMALL_SCREEN, QGuiApplication.primaryScreen().availableSize().width())
    return max(1.0, min(QFontInfo(system_font()).pixelSize() / _BODY, across / _LEAST_WIDTH))


@cache
def px(size: float) -> int:
    """A length, grown with the system font."""
    return round(size * _scale())


@cache
def font(role: Role = "body") -> QFont:
    size, weight = _ROLES[role]
    made = system_font()
    made.setFamilies(["Inter", made.family()])
    made.setPixelSize(px(size))
    made.setWeight(weight)
    if role == "section":
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.7)
    return made


@cache
def metrics(role: Role = "body") -> QFontMetrics:
    return QFontMetrics(font(role))


@cache
def line_height(role: Role = "body") -> int:
    return metrics(role).height()
