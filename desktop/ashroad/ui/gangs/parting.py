"""The dice for parting with gear: selling it, and taking an upgrade off."""

from collections.abc import Callable
from functools import partial

from ashroad.engine.dialogue import Procedure
from ashroad.engine.dice import Sum
from ashroad.engine.rolls import Throw, roll
from ashroad.necromunda.gang.equipment import sale_price, sale_value
from ashroad.necromunda.gang.model import Item
from ashroad.services.roster import items
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.gangs.screen import GangsScreen


def sell(screen: GangsScreen, id: str, name: str) -> None:
    gang_id, value = screen.gang.id, sale_value(screen.gang, id)
    prices = tuple((str(face), f"{sale_price(value, face)} credits") for face in range(1, 7))

    def done(face: int) -> None:
        items.sell(screen.store, gang_id, id, sale_price(value, face))
        screen.context.tell(f"Sold {name} for {sale_price(value, face)} credits.")

    asking = partial(roll, "Price", screen.gang.name, Throw("sale", Sum()), (), (), prices)
    _play(screen, Procedure(f"Sell {name}", f"Worth {value}", asking, done))


def take_off(screen: GangsScreen, upgrade: Item, move: Callable[[], object]) -> None:
    gang_id, results = screen.gang.id, (("1", "It is destroyed"), ("2–6", "It comes off whole"))

    def done(face: int) -> None:
        if face > 1:
            move()
        else:
            items.discard(screen.store, gang_id, upgrade.id)
            screen.context.tell(f"{upgrade.name} was destroyed as it came off.", "warning")

    reminder = ("By the rules, an upgrade comes off only to make way for a similar one.",)
    asking = partial(roll, "Taking it off", screen.gang.name, Throw("upgrade", Sum()), (), reminder, results)
    _play(screen, Procedure(f"Take off {upgrade.name}", "", asking, done))


def _play(screen: GangsScreen, procedure: Procedure) -> None:
    dice = screen.window().findChild(DiceDialog, "roster") or DiceDialog(screen)
    dice.setObjectName("roster")
    dice.play(procedure)
