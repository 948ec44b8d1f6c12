"""A row of offers as buttons. Those that do not fit go into a menu, and keep their keys."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ashroad.engine.game import Offer
from ashroad.ui.battle.actions import Play, offer_for
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Action, Button, show_menu
from ashroad.ui.widgets.keys import TakesKeys, key_cap


class OfferRow(QWidget, TakesKeys):
    """It stands against its right edge. `always` are entries that are only ever in the menu."""

    def __init__(self, more: str, play: Play, always: Sequence[tuple[str, Action]] = ()) -> None:
        super().__init__()
        self._play = play
        self._always = always
        self._offers: Sequence[Offer] = ()
        self._shown: list[Offer] = []
        self._buttons: list[Button] = []
        self._more = Button("", self._open_menu, icon="more", tip=more)
        self._more.setParent(self)
        self._more.setVisible(bool(always))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_offers(self, offers: Sequence[Offer]) -> None:
        before, self._offers = self._offers, offers
        self._shown = [offer for offer in offers if not offer.group]
        if [_face(offer) for offer in before] == [_face(offer) for offer in offers]:
            return
        for n in range(len(self._buttons), len(self._shown)):
            self._buttons.append(Button("", partial(self._press, n)))
            self._buttons[-1].setParent(self)
            self._more.raise_()  # Tab follows the order of the children.
        for button, offer in zip(self._buttons, self._shown, strict=False):
            button.setText(offer.label)
            button.set_tip(offer.hint)
            button.restyle("normal", offer.key)
        self._arrange()
        self.updateGeometry()

    def take_key(self, key: str) -> bool:
        if offer := offer_for(key, self._offers):
            self._play(offer.command)
        return offer is not None

    def sizeHint(self) -> QSize:
        return QSize(sum(self._widths()), px(34))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(34) if self._offers or self._always else 0, px(34))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _widths(self) -> list[int]:
        return [button.sizeHint().width() + px(8) for button in self._buttons[: len(self._shown)]]

    def _arrange(self) -> None:
        widths = self._widths()
        more = bool(self._always) or len(widths) < len(self._offers) or sum(widths) - px(8) > self.width()
        room = self.width() + (-px(34) if more else px(8))
        while widths and sum(widths) > room:
            widths.pop()
        x = room - sum(widths)
        for n, button in enumerate(self._buttons):
            if n < len(widths):
                button.setGeometry(x, 0, widths[n] - px(8), px(34))
                x += widths[n]
            button.setVisible(n < len(widths))
        self._more.setGeometry(self.width() - px(34), 0, px(34), px(34))
        self._more.setVisible(more)

    def _press(self, n: int) -> None:
        self._play(self._shown[n].command)

    def _open_menu(self) -> None:
        on_view = [
            offer for offer, button in zip(self._shown, self._buttons, strict=False) if button.isVisible()
        ]
        entries: list[tuple[str, Action | None] | None] = [
            (f"{o.label}   ({key_cap(o.key)})" if o.key else o.label, partial(self._play, o.command))
            for o in self._offers
            if o not in on_view
        ]
        show_menu(self._more, [*entries, None, *self._always])


def _face(offer: Offer) -> tuple[str, ...]:
    return offer.label, offer.key, offer.hint, offer.group
