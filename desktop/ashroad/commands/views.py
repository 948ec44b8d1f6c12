"""The battle and each unit, as the battle screen shows them."""

from ashroad.engine.game import (
    Badge,
    Command,
    ModelLine,
    Offer,
    Overview,
    Panel,
    Refusal,
    SideLines,
    Stat,
    Tone,
    WeaponRow,
)

from . import activation, declared, orders, ramming
from .orders import Order
from .profile import Weapon
from .settings import CLEARING, Settings, Turns
from .state import Battle, Status, Unit

ANYWAY = "anyway"
OTHER = "other:"  # a command that the players name; with no name after it, they are asked for one
WEAPON_HEADS = ("Weapon", "Dice", "Needs", "Target Lock")
_LOGGED = "Logged as declared."
_CARDS = {
    Order.RAMMING_SPEED: ("R", "Move up to twice Move. The opponent may Snap Fire."),
    Order.OVERKILL: ("O", "Any or all weapons at one target, whatever the facing."),
    Order.OVERCHARGE: (
        "",
        "Answers a shooting attack: its Shield is unmodified, and rolls below Resolve fail.",
    ),
    Order.SNAP_FIRE: ("", "Answers an enemy's Overrun or Ramming Speed with a shooting attack."),
    Order.SHOOT: ("S", "One weapon at one target."),
    Order.OVERRUN: ("V", f"{_LOGGED} The opponent may Snap Fire."),
    Order.COVERING_FIRE: ("C", "Opens a shooting attack."),
    Order.DEFEND: ("D", _LOGGED),
    Order.DITCH: ("I", _LOGGED),
    Order.RALLY: ("L", _LOGGED),
}
_END_ROUND = Offer(Command("end_round"), "End the round", "Ctrl+E")
_CORRECT = Offer(Command("correct"), "Correct…", "Ctrl+K", hint="Shield, restrictions, damage and removal")
_CORRECT_BATTLE = Offer(Command("correct_battle"), "Correct the battle…", group="More")
_TOOLS = (
    _END_ROUND,
    _CORRECT,
    Offer(Command("shot_at"), "Shot at…", "Ctrl+H", hint="A shooting attack by something not tracked here"),
    Offer(Command("end_battle"), "End the battle…", group="More"),
    _CORRECT_BATTLE,
    Offer(Command("settings"), "Settings of this battle…", group="More"),
)


def overview(battle: Battle) -> Overview:
    units, waiting, side = battle.units, activation.waiting(battle), activation.side_to_go(battle)
    in_order = battle.settings.turns != Turns.ANY
    focus = battle.actor or next((u.id for u in waiting if u.side == side), "")
    spent = not (waiting or battle.actor or battle.over)
    if battle.over:
        banner = "The battle is over"
    elif battle.actor:
        banner = f"{battle.unit(battle.actor).name} is active"
    elif spent:
        banner = "Every unit has been activated"
    else:
        banner = f"{battle.side_name(side)} to activate" if side else "Activate any unit"
    return Overview(
        battle.round,
        ("Activations",),
        "" if battle.over else "Activations",
        banner,
        tuple(_side(id, name, [unit for unit in units if unit.side == id]) for id, name in battle.sides),
        focus,
        prompt=Offer(_END_ROUND.command, _END_ROUND.label) if spent and in_order else None,
        tools=(_CORRECT, _CORRECT_BATTLE) if battle.over else _TOOLS,
        over=battle.over,
        winners=battle.winners,
    )


def _side(id: str, name: str, units: list[Unit]) -> SideLines:
    lines = tuple(
        ModelLine(
            unit.id,
            unit.name,
            f"{unit.profile.kind} · Shield {unit.shield}",
            _badges(unit),
            ready=unit.in_play and not unit.battle.over and (unit.acting or not unit.activated),
            out=unit.status == Status.REMOVED,
        )
        for unit in units
    )
    return SideLines(id, name, f"{sum(unit.in_play for unit in units)} of {len(units)} in play", lines)


def _badges(unit: Unit) -> tuple[Badge, ...]:
    if not unit.in_play:
        return (Badge(unit.status.label, Tone.BAD if unit.status == Status.REMOVED else Tone.PLAIN),)
    clears = f"A restriction. It clears {CLEARING[unit.battle.settings.clearing].lower()}."
    return (
        *(Badge(name, Tone.WARNING, clears) for name in unit.restrictions),
        *[Badge("Ineligible", Tone.SPECIAL, "It cannot declare Ramming Speed.")] * unit.ineligible,
        *[Badge("Damaged", Tone.BAD, "\n".join(unit.damage))] * bool(unit.damage),
    )


def weapon_cells(weapon: Weapon, die: int) -> tuple[str, ...]:
    if not weapon.dice:
        return weapon.name, "–", "–", "Asked when it first fires"
    return weapon.name, f"{weapon.dice}D{die}", f"{weapon.need}+", "As last given"


def _stats(unit: Unit) -> tuple[Stat, ...]:
    profile = unit.profile
    tone = {True: Tone.GOOD, False: Tone.BAD}[unit.shield > profile.shield]
    return (
        Stat("Move", str(profile.move)),
        Stat("Shield", str(unit.shield), Tone.PLAIN if unit.shield == profile.shield else tone),
        Stat("Unmodified Shield", str(profile.shield)),
        Stat("Resolve", str(profile.resolve)),
        Stat(
            "Restrictions",
            ", ".join(unit.restrictions) or "None",
            Tone.WARNING if unit.restrictions else Tone.PLAIN,
        ),
    )


def hint(order: Order, settings: Settings) -> str:
    applies = " and ".join(orders.terms(order, settings).applies)
    return _CARDS[order][1] + f" Applies {applies}." * bool(applies)


def _offer(unit: Unit, order: Order) -> Offer:
    reach = f"up to {ramming.reach(unit)}" if order == Order.RAMMING_SPEED else ""
    text = hint(order, unit.battle.settings)
    return Offer(Command(order.id, unit.id), order.value, _CARDS[order][0], reach, text)


def panel(unit: Unit) -> Panel:
    battle, profile = unit.battle, unit.profile
    absent = activation.why_absent(unit)
    idle = absent or activation.why_not_its_turn(unit)
    offers, refusals = [], []
    for order in Order:
        if bar := orders.bar(unit, order):
            overrule = None if bar.firm else Command(order.id, unit.id, ANYWAY)
            refusals.append(Refusal(order.value, bar.reason, overrule))
        else:
            offers.append(_offer(unit, order))
    other = Offer(
        Command(OTHER, unit.id), "Other command…", "X", hint="Log any command by name, with its restrictions."
    )
    extras = [other] if idle and not absent else []
    if not idle:
        offers += (Offer(Command(OTHER + n, unit.id), n, hint=_LOGGED) for n in declared.other_names(battle))
        offers.append(other)
    if unit.status == Status.RESERVE and not battle.over:
        offers.append(Offer(Command("arrive", unit.id), "Arrive", "A", hint="It joins the battle."))
    if profile.vehicle and not absent:
        label = "Mark eligible" if unit.ineligible else "Mark ineligible"
        extras.append(Offer(Command("ineligible", unit.id), label, "N", hint="For Ramming Speed"))
    limit = battle.settings.commands
    return Panel(
        unit.name,
        f"{profile.kind} · {unit.player}",
        (*[Badge("Active", Tone.GOOD)] * unit.acting, *_badges(unit)),
        _stats(unit),
        WEAPON_HEADS,
        tuple(WeaponRow(weapon_cells(weapon, battle.settings.die)) for weapon in unit.weapons),
        (
            *[Badge("Overcharge", tip=hint(Order.OVERCHARGE, battle.settings))] * profile.vehicle,
            *(Badge(note, Tone.WARNING, "Damage from an earlier battle") for note in profile.damage),
            *(Badge(note, Tone.BAD, "Damage in this battle") for note in unit.damage),
        ),
        tuple(offers),
        tuple(sorted(refusals, key=lambda refusal: not refusal.overrule)),
        idle,
        (limit - battle.commands_given * unit.acting, limit) if limit and not idle else None,
        tuple(extras),
        None if idle else Offer(Command("end", unit.id), "End activation" if unit.acting else "Pass", "E"),
    )
