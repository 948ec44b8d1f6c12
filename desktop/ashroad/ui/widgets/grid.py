"""Setting things out in rows, and moving among them with the arrow keys."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRect, QSize

ARROWS = ("Left", "Right", "Up", "Down")


def flow(sizes: Iterable[QSize], area: QRect, gap: int) -> list[QRect]:
    """Left to right from the corner of `area`, wrapping at its width."""
    rects: list[QRect] = []
    x, y = area.left(), area.top()
    for size in sizes:
        width = min(size.width(), max(1, area.width()))
        if rects and x + width > area.left() + area.width():
            x, y = area.left(), rects[-1].bottom() + 1 + gap
        rects.append(QRect(x, y, width, size.height()))
        x += width + gap
    return rects


def neighbour(rects: Sequence[QRect], here: int, arrow: str) -> int | None:
    """Where an arrow key leads from `here`, or None at the edge."""
    if arrow in ("Left", "Right"):
        there = here + (1 if arrow == "Right" else -1)
        return there if 0 <= there < len(rects) else None
    sign, start = 1 if arrow == "Down" else -1, rects[here]
    beyond = [
        (sign * (rect.top() - start.top()), abs(rect.center().x() - start.center().x()), n)
        for n, rect in enumerate(rects)
        if sign * (rect.top() - start.top()) > 0
    ]
    return min(beyond)[2] if beyond else None
