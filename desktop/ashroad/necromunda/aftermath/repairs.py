"""Negotiating repairs, and scrapping."""

from ashroad.engine.dice import Row
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.checklist import REPAIRS, Desk
from ashroad.necromunda.gang import workshop

ALMOST_LIKE_NEW, QUALITY_REPAIRS, SUPERFICIAL = "Almost Like New", "Quality Repairs", "Superficial Damage"
QUOTES = Row(((3, ALMOST_LIKE_NEW), (5, QUALITY_REPAIRS), (6, SUPERFICIAL)))
_FACES = {name: highest for highest, name in QUOTES.rows}


def negotiate(desk: Desk, vehicle_id: str) -> Asking[None]:
    """The action is spent whether or not the quote is paid."""
    vehicle = desk.gang.vehicle(vehicle_id)
    if not vehicle.damage:
        raise Refused(f"{vehicle.name} has no Lasting Damage to repair.")
    hand = yield from desk.send(REPAIRS)
    gang = desk.gang
    prices = {name: workshop.repair_price(vehicle, face) for name, face in _FACES.items()}
    leaves = {name: "one Persistent Rattle" if name == ALMOST_LIKE_NEW else "no damage" for name in prices}
    table = tuple(
        (f"{faces} {name}", f"{prices[name]} credits; leaves {leaves[name]}")
        for faces, name in zip(("1–3", "4–5", "6"), prices, strict=True)
    )
    quote = yield from roll(f"Quote for {vehicle.name}", gang.name, Throw("repair", QUOTES), reference=table)
    price = prices[quote]
    options = [
        Option(True, f"Pay {price}", f"Leaves {leaves[quote]}"),
        Option(False, "Do not pay", "Nothing changes"),
    ]
    if (yield from pay_or_not(desk, f"{quote}: {price} credits", price, options)):
        mended = ", ".join(harm.name for harm in vehicle.damage)
        text = f"Repaired {vehicle.name} ({mended}) for {price}: {quote}, leaving {leaves[quote]}"
        desk.note(
            "repair", workshop.repair(gang, vehicle.id, _FACES[quote]), text + desk.led_by(hand), vehicle.id
        )
    else:
        text = f"Turned down a quote of {price} for {vehicle.name}: {quote}"
        desk.note("repair", gang, text + desk.led_by(hand), vehicle.id)


def pay_or_not(desk: Desk, title: str, price: int, options: list[Option[bool]]) -> Asking[bool]:
    """`options` are to pay and to refuse. For a gang that cannot afford it, refusing comes first."""
    short = price > desk.gang.credits
    text = f"{desk.gang.name} has {'only ' * short}{desk.gang.credits:,} credits."
    return (
        yield from choose(title, desk.gang.name, options[::-1] if short else options, stops=True, text=text)
    )


def scrap(desk: Desk, vehicle_id: str) -> None:
    vehicle = desk.gang.vehicle(vehicle_id)
    text = f"Scrapped {vehicle.name} for {workshop.scrap_value(vehicle)}"
    desk.note("sale", workshop.scrap(desk.gang, vehicle.id), text, vehicle.id)
