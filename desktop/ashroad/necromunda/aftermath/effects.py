"""The rest of the Wrap-up: scrap, cargo, old wounds, chems and whatever was used up."""

from dataclasses import replace

from ashroad.engine.dice import Passes
from ashroad.engine.dice import Row as Table
from ashroad.engine.rolls import Throw
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath import casualties, harm
from ashroad.necromunda.aftermath.ledger import Stage
from ashroad.necromunda.aftermath.reckoning import Reckoning, d3, d6
from ashroad.necromunda.aftermath.report import Row, Side
from ashroad.necromunda.catalogue.terms import Change, GearKind
from ashroad.necromunda.gang import equipment, members
from ashroad.necromunda.gang.model import Item, Model, Modifier, State
from ashroad.necromunda.gang.stats import current_stats

_ONE_USE = ("Filter plugs", "Threadneedle worms", "Refractor field")
_ADDICTIVE = {"Frenzon": 2, "Obscura": 0, "Slaught": 0}  # what each adds to the die


def scrap(r: Reckoning) -> None:
    holding = [side for side in r.report.sides if side.on_table]
    if len(holding) == 1:
        for side, row in r.report.rows():
            if side is not holding[0] and row.vehicle and row.fought and (side.left or not row.on_table):
                key = f"scrap:{holding[0].id}:{row.id}"
                r.earn(key, Stage.SCRAP, holding[0], f"Scrap from {row.name}", d3("scrap"))


def old_wounds(r: Reckoning) -> None:
    """Battles' ids sort by when they began, and a wound from a later one is no trouble yet."""
    throw = Throw("old_wound", Passes(2, words=("It flares up", "No trouble")))
    for side, row, model in (each for each in r.fighting() if each[2].injuries):
        wounds = [
            each
            for each in r.before[side.id].model(row.id).injuries
            if each.name == lasting.OLD_BATTLE_WOUND.name and each.battle_id < r.report.battle_id
        ]
        for wound in wounds if model.serving else ():
            key, gang = f"wound:{wound.id}", r.gangs[side.id]
            fine = r.number(key, Stage.EFFECTS, side, f"Old Battle Wound of {model.name}", throw)
            if fine is not None:
                gang = gang if fine else members.worsen(gang, row.id, State.CONVALESCENCE)
                text = "gave no trouble" if fine else "flared up: Convalescence"
                r.note(Stage.EFFECTS, gang, f"The Old Battle Wound of {model.name} {text}", row.id, key)


def cargo(r: Reckoning) -> None:
    for side, row, vehicle in r.driven():
        for load in [item for item in vehicle.items if item.kind == GearKind.CARGO]:
            if row.on_table and not side.left:
                r.earn(
                    f"cargo:{load.id}",
                    Stage.EFFECTS,
                    side,
                    f"{load.name} delivered by {row.name}",
                    d3("cargo"),
                )
                if load.rule_name == "Promethium tank":
                    r.earn(f"fuel:{load.id}", Stage.EFFECTS, side, f"Promethium from {row.name}", d6("cargo"))
            elif enemy := r.report.enemy_of(side, row):
                title = f"{load.name} looted from {row.name}"
                r.earn(f"loot:{enemy.id}:{load.id}", Stage.EFFECTS, enemy, title, d6("cargo"))


def cred_sniffers(r: Reckoning) -> None:
    """One for each gang."""
    sniffing = {
        side.id: side
        for side, row, model in r.fighting()
        if harm.carries(model, "Cred sniffer") and not (row.down or row.hurt)
    }
    for side in sniffing.values():
        r.earn(f"sniffer:{side.id}", Stage.EFFECTS, side, "Cred sniffer", d6("sniffer", 4), times=1)


def all_items(model: Model) -> list[Item]:
    held = (*model.items, *(model.vehicle.items if model.vehicle else ()))
    return [part for item in held for part in (item, *item.attachments)]


def consumables(model: Model) -> list[Item]:
    """What a battle can use up."""
    return [
        item
        for item in all_items(model)
        if item.kind == GearKind.CHEM
        or item.rule_name in _ONE_USE
        or (item.profiles and all("Limited" in line.traits for line in item.profiles))
    ]


def used_up(r: Reckoning) -> None:
    """An item is gone even if it has been handed on since."""
    for side, row in (each for each in r.report.rows() if each[1].used and each[1].fought):
        for item in r.gangs[side.id].every_item() if side.id in r.gangs else ():
            gang = r.gangs[side.id]
            if item.id in row.used and any(each.id == item.id for each in gang.every_item()):
                text = f"{row.crew or row.name} used up {item.name}"
                r.note(Stage.EFFECTS, equipment.remove_item(gang, item.id), text, row.id)
                if (model := gang.find_model(row.id)) and model.serving:
                    _side_effect(r, side, row, item)


def _side_effect(r: Reckoning, side: Side, row: Row, chem: Item) -> None:
    model, name, key = r.gangs[side.id].model(row.id), chem.rule_name, f"chem:{chem.id}"
    stats, title = current_stats(model), f"{name} wears off for {model.name}"
    if name == "Icrotic slime":
        _slime(r, side, row, key, title)
        return
    if name == "Ghast":
        throw = Throw("chem", Passes(stats.wil), 2)
        mark = Modifier(name="Ghast", changes=(Change("wil", -1),))
    elif name in _ADDICTIVE and stats.t:
        # A Toughness check is passed by rolling low, and a natural 6 always fails.
        throw = Throw("chem", _Resists(((min(5, stats.t - _ADDICTIVE[name]), True), (6, False))))
        mark = Modifier(name=f"Addicted to {name}")
    else:
        return
    if (fine := r.number(key, Stage.EFFECTS, side, title, throw)) is not None:
        marked = fine or (not mark.changes and any(each.name == mark.name for each in model.modifiers))
        new = model if marked else replace(model, modifiers=(*model.modifiers, mark))
        text = "no ill effect" if fine else "Willpower 1 worse" if mark.changes else "addicted"
        r.note(Stage.EFFECTS, r.gangs[side.id].updated(new), f"{name} and {model.name}: {text}", row.id, key)


class _Resists(Table[bool]):
    def text(self, value: bool) -> str:
        return "Passed" if value else "Addicted"


def _slime(r: Reckoning, side: Side, row: Row, key: str, title: str) -> None:
    total = r.number(key, Stage.EFFECTS, side, title, d6("chem", 2))
    if total is not None and total >= 12:
        casualties.suffer(r, Stage.EFFECTS, side, row, f"injury:{key}", f"Icrotic slime and {row.name}")
    elif total is not None:
        state = State.DEAD if total <= 2 else State.RECOVERY
        gang = members.worsen(r.gangs[side.id], row.id, state)
        r.note(Stage.EFFECTS, gang, f"Icrotic slime and {row.name}: {state.capitalize()}", row.id, key)
