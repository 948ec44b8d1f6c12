"""What the pages and dialogs of the Campaign screen share."""

from functools import cached_property

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Campaign
from ashroad.services.campaign.business import Business
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.screen import Context, Screen
from ashroad.ui.theme import series_tone
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text


def initials(name: str) -> str:
    words = [word for word in name.split() if word.casefold() not in ("the", "of")] or [name]
    return (words[0][:1] + words[-1][:1]).upper() if len(words) > 1 else words[0][:2].capitalize()


def draw_token(painter: QPainter, rect: QRect, name: str, tone: str) -> None:
    """A gang's mark: its initials on its colour."""
    draw_box(painter, rect, tone, radius=11)
    draw_text(painter, rect.adjusted(-4, 0, 4, 0), initials(name), "badge", "card", CENTRE)


class Desk(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.ledger = Ledger(Campaign(), ())  # as last read; never changed here

    @property
    def campaign(self) -> Campaign:
        return self.ledger.campaign

    def tone(self, gang_id: str) -> str:
        return series_tone(list(self.ledger.gangs).index(gang_id))

    def gang_options(self, nobody: str = "") -> list[tuple[str, str]]:
        return [("", nobody)] * bool(nobody) + [(gang.id, gang.name) for gang in self.ledger.players]

    @cached_property
    def _dice(self) -> DiceDialog:
        return DiceDialog(self)

    def play(self, business: Business) -> None:
        """Through the dice dialog, if there is anything to ask."""
        business.then = lambda news: self.context.tell(news[-1]) if news else None
        business.settle()
        if business.request is not None:
            self._dice.play(business)


class Page(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def refresh(self) -> None:
        raise NotImplementedError
