"""Where Tab goes. Qt's own order is that of making, and skips what comes before a focus proxy."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # Not `itemAt`, whose wrappers outlive the items that a layout deletes.
    inner = (child for child in layout.children() if isinstance(child, QLayout))
    parts: list[QWidget | QLayout] = [*widgets, *inner]
    places = {place: part for part in parts if (place := layout.indexOf(part)) >= 0}
    for place in sorted(places):
        part = places[place]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else (part,)


def tab_stops(root: QWidget) -> list[QWidget]:
    """What can take the keyboard inside `root`, in the order of its layouts."""
    layout = root.layout()
    children = root.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    placed = _laid_out(layout, children) if layout is not None else ()
    stops = []
    for child in dict.fromkeys((*placed, *children)):
        if child.isEnabled() and not (child.isHidden() or child.isWindow()):
            takes = child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is None
            stops += [child] * bool(takes) + tab_stops(child)
    return stops


def tab_on(root: QWidget, forwards: bool) -> bool:
    """Move the keyboard to the next stop, and bring that into view."""
    stops, focused = tab_stops(root), root.window().focusWidget()
    here = stops.index(focused) if focused in stops else -1 if forwards else 0
    if stops:
        stop = stops[(here + (1 if forwards else -1)) % len(stops)]
        stop.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
        for area in root.findChildren(QScrollArea):
            if (view := area.viewport()).isAncestorOf(stop) and stop.height() <= view.height():
                area.ensureWidgetVisible(stop)
    return True
