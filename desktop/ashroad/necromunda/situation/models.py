"""The models of a situation file."""

import re
from collections.abc import Mapping

from ashroad.engine.game import Member
from ashroad.engine.situation import MOST_MODELS, Node, quoted, suggestion
from ashroad.necromunda.battle import deployment
from ashroad.necromunda.battle.attacks.ammo import LIMITED
from ashroad.necromunda.battle.attacks.declaring import ARC
from ashroad.necromunda.battle.fighters import engagement
from ashroad.necromunda.battle.rules import ABILITIES, TRAITS, Moment, find
from ashroad.necromunda.battle.state import (
    FIGHTER_STATUSES,
    VEHICLE_STATUSES,
    Battle,
    Fighter,
    Model,
    Perch,
    Status,
    Vehicle,
)
from ashroad.necromunda.battle.vehicles import wrecks
from ashroad.necromunda.profile import Kind, Profile, Stats, Weapon, WeaponProfile

MOST_WEAPONS = 20
MOST_RULES = 30
MOST_DICE = 12  # Attacks, Damage and the X of a trait
_NUMBER, _TARGET = (1, 40), (1, 13)
# The file's key: the characteristic, and its bounds.
_SHARED = {"m": ("m", (0, 60)), "bs": ("bs", _TARGET), "cool": ("cl", _TARGET)}
_STATS = {
    Kind.VEHICLE: _SHARED
    | {key: (key, _NUMBER) for key in ("front", "side", "rear", "hp")}
    | {"handling": ("hnd", _TARGET)},
    Kind.FIGHTER: _SHARED
    | {key: (key, _NUMBER) for key in ("s", "t", "w")}
    | {"ws": ("ws", _TARGET), "i": ("i", _TARGET), "a": ("a", (1, MOST_DICE))},
}
_SELDOM_TESTED = {"leadership": "ld", "willpower": "wil", "intelligence": "int"}
_LINE = {
    "short": (0, 200),
    "long": (0, 200),
    "acc_short": (-6, 6),
    "acc_long": (-6, 6),
    "ap": (-10, 6),
    "damage": (0, MOST_DICE),
    "ammo": (0, 7),
}
_CONDITIONS = ("broken", "concussed", "blaze", "blind", "insane")
_ROLLED = (Moment.SHOOTING, Moment.FIGHTING, Moment.DEFENDING, Moment.COOL, Moment.RECOVERY)


def deploy(battle: Battle, listed: Node) -> dict[str, Model]:
    """The models, by the file's ids. Those may be any text, so the table has ids of its own."""
    nodes = listed.each(MOST_MODELS, required=True)
    if not nodes:
        raise listed.refuse("There must be at least one model.")
    models: dict[str, Model] = {}
    for position, node in enumerate(nodes):
        node.allow("id", "gang", "vehicle", "fighter", "weapons", "state", "category", "rules")
        name, side = node["id"].text(), node["gang"].text()
        if name in models:
            raise node["id"].refuse(f"Two models have the id {quoted(name)}.")
        if side not in battle.gang_ids:
            battle.gang_ids += (side,)
            battle.gang(side).name = side
        deployment.join(battle, side, Member(str(position), _profile(node, name)))
        models[name] = battle.model(str(position))
    for node, model in zip(nodes, models.values(), strict=True):
        _set_state(node, model)
    for node, model in zip(nodes, models.values(), strict=True):
        if isinstance(model, Fighter):
            _relate(node["state"], model, models)
    return models


def _profile(node: Node, name: str) -> Profile:
    kinds = [kind for kind in Kind if node[kind]]
    if len(kinds) != 1:
        raise node.refuse('A model has either "vehicle" or "fighter".')
    line, keys = node[kinds[0]], _STATS[kinds[0]]
    line.allow(*keys, "save", *_SELDOM_TESTED)
    stats = {stat: line[key].number(*bounds) for key, (stat, bounds) in keys.items()}
    stats |= {stat: line[key].number(*_TARGET, default=7) for key, stat in _SELDOM_TESTED.items()}
    return Profile(
        name,
        kinds[0],
        Stats(**stats, sv=line["save"].number(0, 7, default=0 if kinds[0] == Kind.FIGHTER else None)),
        category=node["category"].one_of(("Leader", "Champion", "Ganger"), "Ganger"),
        weapons=tuple(map(_weapon, node["weapons"].each(MOST_WEAPONS))),
        rules=_rules(node["rules"], on_weapon=False),
    )


def _weapon(node: Node) -> Weapon:
    node.allow("name", "strength", *_LINE, "traits", "out_of_ammo")
    name = node["name"].text()
    wielded = re.fullmatch(r"[Ss] ?([+-] ?[0-9])?", str(node["strength"].value))
    strength = int((wielded[1] or "0").replace(" ", "")) if wielded else node["strength"].number(0, 40)
    short, long, acc_short, acc_long, ap, damage, ammo = (node[k].number(*b) for k, b in _LINE.items())
    traits = _rules(node["traits"], on_weapon=True)
    profile = WeaponProfile(
        "", short, long, acc_short, acc_long, strength, ap, damage, ammo, traits, adds_strength=bool(wielded)
    )
    return Weapon(name, (profile,))


def _rules(listed: Node, *, on_weapon: bool) -> tuple[str, ...]:
    """A misspelt rule would change the odds in silence, so it is refused."""
    book = TRAITS if on_weapon else ABILITIES
    names = []
    for node in listed.each(MOST_RULES):
        rule, detail = find(name := node.text(), on_weapon=on_weapon)
        if rule not in book.values():
            hint = suggestion(name, (known.name for known in book.values()))
            raise node.refuse(f"Unknown {'trait' if on_weapon else 'rule'} {quoted(name)}.{hint}")
        if any(not 0 < int(number) <= MOST_DICE for number in re.findall("[0-9]+", detail)):
            raise node.refuse(f"The number in {quoted(name)} must be from 1 to {MOST_DICE}.")
        if rule is not ARC and any(moment in _ROLLED for moment in rule.moments):
            node.notes.append(f"Not counted, because Ashroad leaves it to the players: {rule.name}.")
        names.append(name)
    return tuple(names)


def _set_state(node: Node, model: Model) -> None:
    state = node["state"]
    if isinstance(model, Vehicle):
        _set_vehicle(state, model)
    elif isinstance(model, Fighter):
        _set_fighter(state, model)
    for condition in _CONDITIONS:
        setattr(model, condition, state[condition].flag())
    model.ready = model.in_play and not (isinstance(model, Vehicle) and model.blacked_out)
    for weapon, mode in zip(node["weapons"].each(MOST_WEAPONS), model.modes, strict=True):
        if weapon["out_of_ammo"].flag():
            model.out_of_ammo |= {mode.magazine}
            model.spent |= {mode.name} if LIMITED in mode.rules else set()


def _set_vehicle(state: Node, vehicle: Vehicle) -> None:
    state.allow("status", "hp", "driver_wounds", "blacked_out", *_CONDITIONS)
    vehicle.hp = state["hp"].number(0, vehicle.stats.hp, default=vehicle.stats.hp)
    vehicle.driver_wounds = state["driver_wounds"].number(0, 20, default=0)
    vehicle.blacked_out = state["blacked_out"].flag()
    usual = Status.WRECKED if not vehicle.hp else Status.STALLED if vehicle.blacked_out else Status.MOBILE
    vehicle.status = state["status"].one_of(VEHICLE_STATUSES, usual)
    if vehicle.status == Status.WRECKED:
        wrecks.abandon(vehicle)
    elif not vehicle.hp:
        raise state.refuse("A vehicle with no Hull Points is Wrecked.")


def _set_fighter(state: Node, fighter: Fighter) -> None:
    state.allow("status", "wounds", "flesh_wounds", "engaged_with", "aboard", "perch", *_CONDITIONS)
    fighter.status = state["status"].one_of(FIGHTER_STATUSES, Status.ACTIVE)
    fighter.wounds = state["wounds"].number(0, fighter.stats.w, default=fighter.stats.w)
    fighter.flesh_wounds = state["flesh_wounds"].number(0, 40, default=0)
    if fighter.toughness <= 0 and fighter.in_play:
        raise state.refuse("A fighter with as many Flesh Wounds as Toughness is Out of Action.")


def _relate(state: Node, fighter: Fighter, models: Mapping[str, Model]) -> None:
    for node in state["engaged_with"].each(MOST_MODELS):
        foe = node.named(models, "model")
        standing = {fighter.status, foe.status} <= {Status.ACTIVE, Status.ENGAGED}
        if not (isinstance(foe, Fighter) and standing and foe.gang is not fighter.gang):
            raise node.refuse("Only Standing fighters of different gangs can be Engaged.")
        engagement.engage(fighter, foe)
    if state["aboard"]:
        vehicle = state["aboard"].named(models, "model")
        if not (isinstance(vehicle, Vehicle) and vehicle.in_play):
            raise state["aboard"].refuse("This must be a vehicle that is not Wrecked.")
        fighter.aboard, fighter.perch = vehicle.id, state["perch"].one_of(Perch, Perch.HULL)
    elif state["perch"]:
        raise state["perch"].refuse('This needs "aboard".')
