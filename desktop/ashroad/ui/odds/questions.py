"""What the Odds screen asks: the facts from the table, and which model or weapon."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick
from ashroad.necromunda.battle import asking
from ashroad.necromunda.battle.facts import Cover
from ashroad.necromunda.battle.state import Facing
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Wargear, WeaponType
from ashroad.necromunda.gang import fielding
from ashroad.necromunda.profile import STATS, Profile, stat_head, stat_text
from ashroad.services.odds.lineup import Subject
from ashroad.services.odds.matchups import Setting, Way
from ashroad.ui.gangs.picker import Picker, Row, listed
from ashroad.ui.widgets.cards import Card
from ashroad.ui.widgets.lines import Line
from ashroad.ui.widgets.page import row
from ashroad.ui.widgets.stats import Stat

T = TypeVar("T")
_USUAL = Setting()
_INCHES = Number("inches", "Range in inches", _USUAL.inches, 1, 120)
_COVER = Pick("cover", "Cover", [Option(cover, cover.title()) for cover in Cover])
_FACING = asking.facing("facing", "The target is hit on its")
_ARC = Pick("arc", "It rams with its", asking.FACINGS)
_AIMED = Flag("aimed", "Aimed")
_CHARGING = Flag("charging", "Charging", _USUAL.charging)
_PINNED = Flag("pinned", "Target is Pinned")
_BEHIND = Flag("behind", "From behind")


def facts_form(way: Way, at_vehicle: bool) -> Form:
    facing, stance = ([_FACING], []) if at_vehicle else ([], [_PINNED, _BEHIND])
    if way == Way.SHOOTING:
        return Form("", [_INCHES, _COVER, *facing, _AIMED, *stance])
    return Form("", [*facing, _CHARGING, *stance] if way == Way.FIGHTING else [_ARC, *facing, *stance[:1]])


def setting_of(facts: Facts) -> Setting:
    facing = Facing.REAR if facts[_BEHIND] else facts[_FACING]
    return Setting(
        facts[_INCHES], facts[_COVER], facing, facts[_AIMED], facts[_PINNED], facts[_CHARGING], facts[_ARC]
    )


def kit_of(profile: Profile) -> str:
    return ", ".join((*profile.gear, *profile.skills))


def pick_model(
    near: QWidget, role: str, book: Catalogue, among: Sequence[Subject], take: Callable[[Subject], object]
) -> None:
    def show(subject: Subject) -> None:
        profile = fielding.profile(subject.model(book))
        stats = [
            Stat(stat_head(key), stat_text(key, getattr(profile.stats, key))) for key in STATS[profile.kind]
        ]
        has = {
            "Weapons": ", ".join(weapon.name for weapon in profile.weapons),
            "Gear and skills": kit_of(profile),
        }
        picker.stats.set_stats(stats)
        picker.stats.show()
        picker.facts.set_lines([Line(name, detail=text) for name, text in has.items() if text])

    picker = Picker[Subject](near, f"Choose the {role}", book, show, "Cancel")
    rows = [listed(each, each.group, Card(each.id, each.name, each.about), each.group) for each in among]
    _open(picker, rows, "Choose", take)


def pick_weapon(
    near: QWidget,
    book: Catalogue,
    among: Sequence[WeaponType | Wargear],
    take: Callable[[WeaponType | Wargear], object],
) -> None:
    picker: Picker[WeaponType | Wargear] = Picker(
        near, "Add to the comparison", book, lambda entry: picker.show_entry(entry), "Cancel"
    )
    rows = [
        listed(each, each.category, Card(each.key, each.name, right=str(each.cost)), each.category)
        for each in among
    ]
    _open(picker, rows, "Add", take)


def _open(picker: Picker[T], rows: Sequence[Row[T]], verb: str, take: Callable[[T], object]) -> None:
    def choose() -> None:
        if (chosen := picker.chosen()) is None:
            raise Refused("Nothing matches that search.")
        take(chosen)

    picker.lay_out(row())
    picker.set_rows(rows)
    picker.set_action(verb, choose)
    picker.cards.activated.connect(lambda _: picker.accept())
    picker.open(picker.search)
