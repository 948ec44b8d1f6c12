"""No trait, skill or piece of gear is ignored in silence."""

import inspect
import re
import sys
from pathlib import Path

import pytest

from ashroad.necromunda.battle import rules
from ashroad.necromunda.battle.rules import ABILITIES, TRAITS, Hook, find
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, Skill, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import GearKind
from tests.support.rules_page import page

BOOK = built_in()
MODULES = [module for name, module in sys.modules.items() if name.startswith(rules.__package__)]


def names_on_weapons():
    lines = [line for w in BOOK.all(WeaponType) for line in (*w.profiles, *(ammo.profile for ammo in w.ammo))]
    accessories = [gear for gear in BOOK.all(Wargear) if gear.category == GearKind.ACCESSORY]
    return {trait for each in (*lines, *accessories) for trait in each.traits} | {a.name for a in accessories}


def names_on_models():
    gear = {gear.name for gear in BOOK.all(Wargear) if gear.category != GearKind.ACCESSORY}
    own = {name for kind in BOOK.all(FighterType) for name in (*kind.rules, *kind.skills)}
    built = {name for kind in BOOK.all(Chassis) for name in (*kind.rules, *kind.locomotion)}
    return gear | own | built | {skill.name for skill in BOOK.all(Skill)}


@pytest.mark.parametrize(
    ("names", "book"),
    [(names_on_weapons(), TRAITS), (names_on_models(), ABILITIES)],
    ids=["weapons", "models"],
)
def test_every_name_in_the_catalogue_is_declared(names, book):
    assert len(names) > 50
    assert [name for name in names if find(name, on_weapon=book is TRAITS)[0] not in book.values()] == []


def test_every_rule_that_is_not_a_reminder_is_used_by_some_step():
    source = "\n".join(map(inspect.getsource, MODULES))
    used = set()
    for name, value in (item for module in MODULES for item in vars(module).items()):
        if isinstance(value, Hook):
            used |= set(value._parts)
        elif isinstance(value, rules.Rule) and len(re.findall(rf"\b{name}\b", source)) > 1:
            used.add(value)
        elif isinstance(value, dict | list) and value is not TRAITS and value is not ABILITIES:
            members = [*value, *value.values()] if isinstance(value, dict) else value
            used |= {member for member in members if isinstance(member, rules.Rule)}
    idle = [
        rule.name
        for rule in (*TRAITS.values(), *ABILITIES.values())
        if not (rule in used or rule.moments or rule.bonuses or rule.grants or "in the profile" in rule.text)
    ]
    assert idle == []


def test_the_docs_list_the_rules_as_they_are_declared():
    """`python -m tests.support.rules_page` writes the page again."""
    assert (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8") == page()
