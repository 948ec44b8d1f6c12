"""Situation files of this game, played through the same steps as the window. The answer is exact odds."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import partial

from ashroad.engine.dice import numbered
from ashroad.engine.odds import Odds
from ashroad.engine.situation import COMMON_KEYS, MOST_MODELS, MOST_STEPS, Answer, Node, quoted, spelt
from ashroad.engine.steps import Next, Step, in_order, step
from ashroad.engine.table import Table

from . import activation, attacks, declared, orders, ramming
from .attacks import CONDITIONS, Attack, Result, Shot
from .locks import MOST_DICE, MOST_MODIFIER
from .orders import Order
from .profile import HIGHEST, MOST_WEAPONS, Profile, Weapon
from .settings import (
    MOST_COMMANDS,
    MOST_SIDES,
    RESTRICTIONS,
    Clearing,
    Reads,
    Restrictions,
    Settings,
    Turns,
    restrictions_in,
)
from .state import Battle, Status, Unit

_MOST_RESTRICTIONS = 20
_ATTACK_KEYS = ("weapons", "modifier", "cover", "overcharge", "result", *CONDITIONS)
_OTHER = "other"
Units = dict[str, Unit]
# Why something cannot be done now, and the place in the file that asks for it.
Guard = tuple[Callable[[], str], Node]


def resolve(document: Node) -> Answer:
    document.allow(*COMMON_KEYS, "settings", "models", "steps")
    battle = Battle.on(Table())
    battle.settings = _settings(document["settings"])
    units: Units = {}
    for node in document["models"].each(MOST_MODELS, required=True):
        _add_unit(battle, node, units)
    # All of it is read before any is played, so that a mistake is refused at once.
    plays = [
        (_step(battle, node, units), node["dice"].dice({"lock": numbered(battle.settings.die)}))
        for node in document["steps"].each(MOST_STEPS, required=True)
    ]
    odds = Odds(battle.table, scripted=any(dice for _, dice in plays))
    for (play, guards), dice in plays:
        for why_not, node in guards:
            reasons = odds.chances(why_not)
            if "" not in reasons:
                raise node.refuse(max(reasons, key=reasons.__getitem__))
        with odds.using(dice):
            odds.play(_if_allowed(guards[0][0], play) if guards else play, activation.conclude(battle))
    return {id: _answer(odds, unit) for id, unit in units.items()}


@step
def _if_allowed(why_not: Callable[[], str], play: Step) -> Next:
    return [] if why_not() else [play]


def _restrictions(node: Node, usual: Restrictions = ()) -> Restrictions:
    return restrictions_in(",".join(name.text() for name in node.each(_MOST_RESTRICTIONS))) if node else usual


def _settings(node: Node) -> Settings:
    usual = Settings()
    node.allow(*usual.stored())
    return Settings(
        node["turns"].one_of(Turns, usual.turns),
        node["commands"].number(0, MOST_COMMANDS, usual.commands),
        node["clearing"].one_of(Clearing, usual.clearing),
        node["die"].number(2, MOST_SIDES, usual.die),
        node["resolve_reads"].one_of(Reads, usual.resolve_reads),
        **{key: _restrictions(node[key], getattr(usual, key)) for key in RESTRICTIONS},
    )


def _weapon(node: Node) -> Weapon:
    node.allow("name", "dice", "need")
    return Weapon(node["name"].text(), node["dice"].number(1, MOST_DICE, 1), node["need"].number(1, HIGHEST))


def _add_unit(battle: Battle, node: Node, units: Units) -> None:
    node.allow("id", "gang", "vehicle", "unit", "weapons", "state")
    id, side, state = node["id"].text(), node["gang"].text(), node["state"]
    if id in units:
        raise node["id"].refuse(f"Two models are called {quoted(id)}.")
    if bool(node["vehicle"]) == bool(node["unit"]):
        raise node.refuse('A model has either "vehicle" or "unit".')
    stats = node["vehicle"] or node["unit"]
    stats.allow("move", "shield", "resolve")
    state.allow("status", "shield", "restrictions", "ineligible")
    move, shield, resolve = (stats[key].number(0, HIGHEST) for key in ("move", "shield", "resolve"))
    weapons = tuple(map(_weapon, node["weapons"].each(MOST_WEAPONS)))
    if len(set(weapons)) > len({weapon.name for weapon in weapons}):
        raise node["weapons"].refuse("Two weapons with different numbers have the same name.")
    # The file's own names could be empty, which the rules read as nobody.
    unit = units[id] = battle.unit(f"unit {id}")
    unit.profile, unit.side = (
        Profile(id, bool(node["vehicle"]), move, shield, resolve, weapons),
        f"side {side}",
    )
    unit.status = state["status"].one_of(Status, Status.IN_PLAY)
    unit.shield = state["shield"].number(0, HIGHEST, shield)
    unit.restrictions, unit.ineligible = _restrictions(state["restrictions"]), state["ineligible"].flag()
    battle.unit_ids += (unit.id,)
    battle.sides = tuple((dict(battle.sides) | {unit.side: side}).items())


def _step(battle: Battle, node: Node, units: Units) -> tuple[Step, list[Guard]]:
    """The first guard decides whether the step is played. The rest have only to be able to pass."""
    if node["end_round"]:
        node.allow("end_round", "dice")
        if not node["end_round"].flag():
            raise node["end_round"].refuse("This can only be true.")
        return activation.end_round(battle), []
    if not node["model"]:
        node.allow("model", "action", "end_round")
    unit = node["model"].named(units, "model")
    action, common = node["action"].one_of([*orders.BY_ID, _OTHER]), ("model", "action", "dice")
    if action == _OTHER:
        node.allow(*common, "name", "restrictions")
        name = node["name"].text().strip()
        applied = declared.apply(unit, name, _restrictions(node["restrictions"]))
        return in_order(declared.open_command(unit, name, ""), applied), [
            (partial(_unnamed, unit, name), node)
        ]
    order = orders.BY_ID[action]
    if reason := orders.why_not_its_command(unit.profile, order) or orders.RESPONSES.get(order):
        raise node["action"].refuse(reason)
    steps, guards = [declared.open_command(unit, order.value, "")], list[Guard]()
    target = None
    if order in orders.ATTACKS:
        node.allow(*common, "target", *_ATTACK_KEYS)
        target = node["target"].named(units, "model")
        steps.append(attacks.shoot(_attack(node, order, unit, target, guards)))
    elif order == Order.RAMMING_SPEED:
        node.allow(*common, "distance", "passes_engaged", "snap_fire")
        if node["passes_engaged"].flag():
            raise node["passes_engaged"].refuse("Ramming Speed cannot pass through or over engaged models.")
        most = ramming.reach(unit)
        steps.append(ramming.ramming_speed(unit, node["distance"].number(0, most, most)))
    else:
        node.allow(*common, "restrictions", *["snap_fire"] * (order == Order.OVERRUN))
        steps.append(declared.apply(unit, order.value, _restrictions(node["restrictions"])))
    fired = set[Unit]()
    for each in node["snap_fire"].each(MOST_MODELS):
        each.allow("model", *_ATTACK_KEYS)
        if (firer := each["model"].named(units, "model")) in fired:
            raise each["model"].refuse(f"{firer.name} is listed twice.")
        fired.add(firer)
        guards.append((partial(orders.why_no_response, firer, Order.SNAP_FIRE), each))
        attack = attacks.shoot(_attack(each, Order.SNAP_FIRE, firer, unit, guards))
        steps.append(ramming.snap_fire(firer, unit, attack))
    return in_order(*steps), [(partial(_barred, unit, order, target), node), *guards]


def _unnamed(unit: Unit, name: str) -> str:
    return (
        declared.why_not_by_name(unit, name)
        or activation.why_absent(unit)
        or activation.why_not_its_turn(unit)
    )


def _barred(unit: Unit, order: Order, target: Unit | None) -> str:
    absent, bar = activation.why_absent(target) if target else "", orders.bar(unit, order)
    return absent or (bar.reason if bar else "")


def _attack(node: Node, order: Order, attacker: Unit, target: Unit, guards: list[Guard]) -> Attack:
    if attacker.side == target.side:
        raise node.refuse(f"{target.name} is no enemy of {attacker.name}.")
    owned = attacker.profile.weapons
    weapons = list(owned if order == Order.OVERKILL else owned[:1])
    if node["weapons"]:
        weapons = []
        for name in node["weapons"].each(MOST_WEAPONS):
            weapons.append(name.named({weapon.name: weapon for weapon in owned}, "weapon"))
            if weapons.count(weapons[-1]) > owned.count(weapons[-1]):
                raise name.refuse(f"{weapons[-1].name} is fired twice.")
    if reason := attacks.why_not(
        order, len(weapons), [key for key in CONDITIONS if not node[key].flag(True)]
    ):
        raise node.refuse(reason)
    if overcharge := node["overcharge"].flag():
        guards.append((partial(orders.why_no_response, target, Order.OVERCHARGE), node["overcharge"]))
    modifier, told = node["modifier"].number(-MOST_MODIFIER, MOST_MODIFIER, 0), node["result"]
    told.allow("shield", "damage", "removed")
    result = Result(
        told["shield"].number(0, HIGHEST) if told["shield"] else None,
        told["damage"].text().strip() if told["damage"] else "",
        told["removed"].flag(),
    )
    shots = tuple(Shot(weapon, modifier) for weapon in weapons)
    return Attack(attacker.battle, order, attacker, target, shots, node["cover"].flag(), overcharge, result)


def _answer(odds: Odds, unit: Unit) -> dict[str, dict[str, str]]:
    def each(names: Callable[[], tuple[str, ...]]) -> dict[str, str]:
        """The chance of each name, where several can hold at once."""
        found = dict[str, Fraction]()
        for together, chance in odds.chances(names).items():
            for name in together:
                found[name] = found.get(name, Fraction()) + chance
        return spelt(found)

    values: dict[str, Callable[[], Hashable]] = {
        "status": lambda: unit.status,
        "shield": lambda: unit.shield,
        "damage": lambda: len(unit.damage),
        "locks": lambda: unit.locks,
        "attack_shield": lambda: unit.shield if unit.attack_shield is None else unit.attack_shield,
        "moved": lambda: unit.rammed,
    }
    return {
        **{key: spelt(odds.chances(value)) for key, value in values.items()},
        "restrictions": each(lambda: unit.restrictions),
        "actions": each(lambda: tuple(order.id for order in orders.legal(unit))),
    }
