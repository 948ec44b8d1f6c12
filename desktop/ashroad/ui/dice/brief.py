"""What the dialog says above the dice or the form: who, the number needed, modifiers and reminders."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from ashroad.engine.forms import Form
from ashroad.engine.rolls import Roll
from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.grid import flow
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import CENTRE, WRAP, draw_box, draw_text, text_width, wrapped_height
from ashroad.ui.widgets.painted import Painted, Spot


class Brief(Painted):
    def __init__(self) -> None:
        super().__init__("Question")
        self._title = self._need = self._text = self._who = ""
        self._modifiers: list[tuple[str, str]] = []
        self._instruction = False
        self._text_tone = "plain"

    def show_request(self, request: Roll | Form) -> None:
        self._title, self._need, self._modifiers = request.title, "", []
        self._instruction = isinstance(request, Form) and not request.questions
        if isinstance(request, Roll):
            self._need = request.need()
            self._modifiers = [(str(m), "good" if m.value > 0 else "bad") for m in request.modifiers]
            how = "Tap or type the dice thrown, or let the app roll."
            self._text, self._who = f"{request.who} to roll. {how}" if request.who else how, ""
        else:
            self._text, self._who = request.text, request.who
        self._text_tone = "accent" if self._instruction else "muted" if isinstance(request, Roll) else "plain"
        said = [self._title, self._need, self._who, self._text, *(text for text, _ in self._modifiers)]
        self.changed(" ".join(filter(None, said)))

    def _text_role(self) -> Role:
        return "figure" if self._instruction else "body"

    def _places(self, width: int) -> list[Spot]:
        """The number needed, who answers, the title, the text, and then the modifiers."""
        needed = max(px(64), text_width(self._need, "title") + px(24)) if self._need else 0
        room = width - needed - px(12) * bool(needed)
        asked = min(text_width(self._who, "label"), width // 3) + px(18) if self._who else 0
        who = QRect(width - asked, px(1), asked, px(24))
        beside = room - asked - px(8) * bool(asked)
        title = QRect(0, 0, beside, wrapped_height(self._title, beside, "title"))
        text = QRect(0, title.bottom() + px(5), room, wrapped_height(self._text, room, self._text_role()))
        need = QRect(width - needed, 0, needed, px(50) * bool(needed))
        sizes = [QSize(text_width(name, "label") + px(18), px(24)) for name, _ in self._modifiers]
        chips = flow(sizes, QRect(0, max(text.bottom(), need.bottom()) + px(9), width, 0), px(5))
        named = [Spot(rect, name) for rect, (name, _) in zip(chips, self._modifiers, strict=True)]
        return [
            *map(Spot, (need, who, title, text), (self._need, self._who, self._title, self._text)),
            *named,
        ]

    def height_at(self, width: int) -> int:
        return max(spot.rect.bottom() + 1 for spot in self._places(width))

    def spots(self) -> list[Spot]:
        return self._places(self.width())

    def paint(self, painter: QPainter) -> None:
        need, who, title, text, *modifiers = self.spots()
        if who.text:
            draw_box(painter, who.rect, "plain_fill", radius=5)
            draw_text(painter, who.rect.adjusted(px(8), 0, -px(8), 0), who.text, "label", "plain", CENTRE)
        draw_text(painter, title.rect, title.text, "title", "plain", WRAP)
        draw_text(painter, text.rect, text.text, self._text_role(), self._text_tone, WRAP)
        if need.text:
            draw_box(painter, need.rect, "accent_fill", radius=9)
            word = "needs" if need.text.endswith("+") else "roll"
            draw_text(painter, need.rect.adjusted(0, px(3), 0, -px(31)), word, "small", "accent", CENTRE)
            draw_text(painter, need.rect.adjusted(0, px(17), 0, -px(3)), need.text, "title", "accent", CENTRE)
        for spot, (_, tone) in zip(modifiers, self._modifiers, strict=True):
            draw_box(painter, spot.rect, f"{tone}_fill", radius=5)
            draw_text(painter, spot.rect, spot.text, "label", tone, CENTRE)


class Reminders(Painted):
    """Rules that matter here and that the app leaves to the players."""

    def __init__(self) -> None:
        super().__init__("Reminders")
        self._lines: tuple[str, ...] = ()

    def show_lines(self, lines: tuple[str, ...]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.changed(" ".join(lines))
        self.setVisible(bool(lines))

    def height_at(self, width: int) -> int:
        return wrapped_height("\n".join(self._lines), width - px(44), "label") + px(16)

    def spots(self) -> list[Spot]:
        return [Spot(self.rect(), line) for line in self._lines]

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "info_fill")
        draw_icon(painter, QRect(px(10), px(8), px(16), px(16)), "info", "info")
        text = self.rect().adjusted(px(34), px(8), -px(10), 0)
        draw_text(painter, text, "\n".join(self._lines), "label", "plain", WRAP)
