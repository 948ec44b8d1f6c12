"""Playing an errand through the dice dialog, from any screen."""

from ashroad.services.aftermath import errands
from ashroad.services.aftermath.errands import Errand
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.dialog import top_dialog

_NAME = "aftermath"


def _say(screen: Screen, errand: object) -> None:
    if isinstance(errand, Errand) and errand.said:
        screen.context.tell(". ".join(errand.said[-3:]) + ".")


def _show(screen: Screen, errand: Errand) -> None:
    if errand.request is None:
        _say(screen, errand)
        return
    dice = screen.window().findChild(DiceDialog, _NAME)
    if not dice:
        dice = made = DiceDialog(screen)
        made.setObjectName(_NAME)
        made.accepted.connect(lambda: _say(screen, made.dialogue))
    dice.play(errand)


def play(screen: Screen, name: str, *ids: str) -> None:
    _show(screen, errands.begin(screen.store, name, *ids))


def resume(screen: Screen) -> None:
    """Goes on with any errand that was cut short when the app last closed."""
    if top_dialog(screen) is None and (errand := Errand.resume(screen.store)):
        _show(screen, errand)
