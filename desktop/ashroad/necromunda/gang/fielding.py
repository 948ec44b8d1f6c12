"""From the roster to the table: a model's profile, and whether it can fight."""

from dataclasses import replace

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import Category, GearKind, Mounting, WeaponKind
from ashroad.necromunda.gang.costs import is_kennelled
from ashroad.necromunda.gang.model import Gang, Item, Model, State, Vehicle
from ashroad.necromunda.gang.stats import carried, current_stats, locomotion
from ashroad.necromunda.profile import Kind, Profile, Weapon

TOOLS_OF_THE_TRADE = "Tools of the Trade"
GANG_FIGHTERS = (Category.GANGER, Category.JUVE, Category.PROSPECT, Category.CREW)
HIERARCHY = (Category.LEADER, Category.CHAMPION)
HIRELINGS = (Category.HANGER_ON, Category.HIRED_GUN)  # who earn no XP
_BY_RANK = ("Gang Leader", "Gang Hierarchy", "Gang Fighter", TOOLS_OF_THE_TRADE)
_ABSENT = {
    State.RECOVERY: "is in Recovery",
    State.CRITICAL: "has a Critical Injury",
    State.CAPTIVE: "is a captive",
    State.RETIRED: "has retired",
    State.LOST: "was lost to its captors",
    State.DEAD: "is dead",
}


def special_rules(model: Model) -> tuple[str, ...]:
    """The rules of its rank, which follow a promotion, and then its own."""
    rules = ["Gang Leader"] if model.category == Category.LEADER else []
    if model.category in HIERARCHY:
        rules.append(f"Gang Hierarchy ({model.category})")
        # A list that spells out the rank's rules has left this one out on purpose.
        if not any(rule.startswith(("Gang Hierarchy", "Group Activation")) for rule in model.rules):
            rules.append(f"Group Activation ({2 if model.category == Category.LEADER else 1})")
    elif model.category in GANG_FIGHTERS:
        rules.append(f"Gang Fighter ({model.category})")
    if model.category in HIERARCHY or model.specialist or TOOLS_OF_THE_TRADE in model.rules:
        rules.append(TOOLS_OF_THE_TRADE)
    return (*rules, *(rule for rule in model.rules if not rule.startswith(_BY_RANK)))


def skills(model: Model) -> tuple[str, ...]:
    scars = (lasting.INJURIES[harm.name].skill for harm in model.injuries if harm.name in lasting.INJURIES)
    known = (*model.skills, *(advancement.skill for advancement in model.advancements), *scars)
    return tuple(dict.fromkeys(filter(None, known)))


def in_repair(vehicle: Vehicle) -> bool:
    return any(harm.name == lasting.WRITE_OFF.name for harm in vehicle.damage)


def state_word(model: Model) -> str:
    """Its state, or "repair" for a crew that only its vehicle holds back."""
    if model.state not in _ABSENT and model.vehicle and in_repair(model.vehicle):
        return "repair"
    return model.state.value


def why_not_fielded(gang: Gang, model: Model) -> str:
    """A sentence, or nothing if the model can fight. Unreliable is rolled before the battle."""
    if model.state in _ABSENT:
        who = f"The crew of {model.title}" if model.vehicle else model.name
        held = f" of {model.captor}" if model.state == State.CAPTIVE and model.captor else ""
        return f"{who} {_ABSENT[model.state]}{held}."
    if model.kind == Kind.VEHICLE and not model.vehicle:
        return f"{model.name} has no vehicle."
    if model.vehicle and in_repair(model.vehicle):
        return f"{model.title} is a Write-off until it is repaired."
    if is_kennelled(gang, model):
        return f"{model.name} has no owner."
    return ""


def weapon(item: Item, traits: tuple[str, ...] = ()) -> Weapon:
    """With the ammunition that it has, and what its accessories and its mounting add to each profile."""
    accessories = [part for part in item.attachments if part.kind != GearKind.AMMO]
    names = tuple(part.rule_name for part in accessories)
    profiles = [*item.profiles, *(line for part in item.attachments for line in part.profiles)]
    if "Hotshot las pack" in names and item.profiles:
        spent = tuple(trait for trait in profiles[0].traits if trait != "Plentiful")
        profiles[0] = replace(profiles[0], strength=4, ap=-1, ammo=4, traits=spent)
    if added := (*(trait for part in accessories for trait in part.traits), *traits):
        profiles = [replace(line, traits=tuple(dict.fromkeys((*line.traits, *added)))) for line in profiles]
    return Weapon(item.name, tuple(profiles), names)


def vehicle_weapons(vehicle: Vehicle) -> list[Weapon]:
    """One that found no hardpoint fires as the crew's, to the front."""
    mountings = {point.id: point.mounting for point in vehicle.hardpoints}
    fitted = (item for item in vehicle.items if item.is_weapon)
    return [weapon(item, mountings.get(item.hardpoint, Mounting()).traits) for item in fitted]


def profile(model: Model, set_id: str = "") -> Profile:
    """The model as it takes the field with one equipment set; by default its first."""
    items, vehicle = carried(model, set_id), model.vehicle
    arc = ("Arc (Front)",) if vehicle else ()
    weapons = [weapon(item, arc) for item in items if item.is_weapon and item.kind != WeaponKind.BOOBY_TRAP]
    gear = [item for item in items if not item.is_weapon or item.kind == WeaponKind.BOOBY_TRAP]
    rules, harms = special_rules(model), model.injuries
    if vehicle:
        weapons = vehicle_weapons(vehicle) + weapons
        gear = [item for item in vehicle.items if not item.is_weapon] + gear
        rules, harms = (*vehicle.rules, *rules), (*vehicle.damage, *harms)
    return Profile(
        name=model.title,
        kind=model.kind,
        stats=current_stats(model, set_id),
        type=vehicle.type if vehicle else model.type,
        category=model.category.value,
        crew=model.name if vehicle else "",
        locomotion=locomotion(vehicle) if vehicle else "",
        weapons=tuple(weapons),
        skills=skills(model),
        gear=tuple(item.rule_name for item in gear),
        rules=rules,
        lasting=tuple(harm.name for harm in harms),
        owner=model.owner,
    )
