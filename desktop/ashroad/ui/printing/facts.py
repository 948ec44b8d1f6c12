"""What paper says about a model. The figures and their words are those of the Gangs screen."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import UPGRADES
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import Gang, Harm, Item, Model
from ashroad.necromunda.gang.stats import carried, stat_lines
from ashroad.ui.gangs import words
from ashroad.ui.widgets.stats import Stat
from ashroad.ui.widgets.weapons import WeaponRow

# Results that are history once the model is back on its feet.
_PASSING = {
    *(
        row.name
        for row in (lasting.OUT_COLD, lasting.CONVALESCENCE, lasting.LESSON_LEARNED, *lasting.GRAVEST)
    ),
    *(lasting.MULTIPLE_INJURIES.name, "Grievous Injury"),
}


class CardFacts(NamedTuple):
    """`lists` are (title, text), and `boxes` are (title, how many to tick)."""

    title: str
    subtitle: str
    cost: str
    xp: int
    state: str  # nothing if it is fit
    stats: tuple[Stat, ...]
    weapons: tuple[WeaponRow, ...]
    weapon_names: str
    lists: tuple[tuple[str, str], ...]
    boxes: tuple[tuple[str, int], ...]


def _counted(names: Iterable[str]) -> str:
    return ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in Counter(names).items())


def _harms(harms: Iterable[Harm], table: Mapping[str, lasting.Lasting]) -> str:
    """One that the characteristics do not show comes with its effect."""

    def told(name: str) -> str:
        row = table.get(name)
        return f"{name} ({row.effect})" if row and not row.changes else name

    return _counted(told(harm.name) for harm in harms if harm.name not in _PASSING)


def _gear(items: Iterable[Item]) -> str:
    names: list[str] = []
    for item in items:
        names += [] if item.is_weapon else [item.name]
        names += (f"{part.name} ({item.name})" for part in item.attachments if not part.profiles)
    return _counted(names)


def card_facts(gang: Gang, model: Model, set_id: str = "") -> CardFacts:
    profile, vehicle = fielding.profile(model, set_id), model.vehicle
    fitted, taken = vehicle.items if vehicle else (), carried(model, set_id)
    armed = {weapon.name for weapon in profile.weapons}
    traps = [item.name for item in taken if item.is_weapon and item.name not in armed]
    owner = gang.find_model(model.owner) if model.owner else None
    lists = {
        "Upgrades": _gear(item for item in fitted if item.kind in UPGRADES),
        "Wargear": ", ".join(
            filter(None, (_gear((*(i for i in fitted if i.kind not in UPGRADES), *taken)), *traps))
        ),
        "Skills": ", ".join(profile.skills),
        "Rules": ", ".join(profile.rules),
        "Damage": _harms(vehicle.damage if vehicle else (), lasting.DAMAGE),
        "Injuries": _harms(model.injuries, lasting.INJURIES),
        "Notes": model.notes.strip(),
    }
    stats = profile.stats
    if vehicle:
        about = [f"{vehicle.type}, {profile.locomotion}".strip(", "), f"crew: {model.name}"]
        boxes = (("HP", stats.hp), ("Stalled", 1), ("Broken", 1))
    else:
        rank = "Specialist" if model.specialist else model.category
        about = [*dict.fromkeys((model.type, rank)), f"owner: {owner.name}" if owner else ""]
        boxes = (("Wounds", stats.w), ("Flesh Wounds", stats.t), ("Broken", 1))
    return CardFacts(
        model.title,
        words.joined(*about, *(each.name for each in model.sets if each.id == set_id)),
        words.number(costs.cost(model)),
        model.xp,
        ", ".join(word for word, tone in words.state_badges(model) if tone in ("warning", "bad")),
        words.stats(stat_lines(model, set_id)),
        words.weapon_rows(profile.weapons),
        _counted(weapon.name for weapon in profile.weapons),
        tuple((title, text) for title, text in lists.items() if text),
        boxes,
    )
