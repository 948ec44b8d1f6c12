import pytest

from ashroad.exchange import cells
from ashroad.exchange.matching import matcher
from ashroad.exchange.outfitting import Outfit
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.gang.fielding import weapon

NAMES = matcher(built_in())


def items(cell):
    outfit = Outfit(NAMES, {}, ())
    outfit.follow((), cells.items(cell))
    return outfit.items


def matches(cell):
    return [(item.match, *(part.match for part in item.attachments)) for item in items(cell)]


@pytest.mark.parametrize(
    ("typed", "match"),
    [
        ("FLAK ARMOR", "Flak armour"),
        ("Armored Bodyglove", "Armoured bodyglove"),
        ("Opulent Jewelry", "Opulent jewellery"),
        ("Krak Grenades", "Krak grenade"),
        ("Throwing Knife", "Throwing knives"),
        ("Carapace Armor - Light", "Carapace (light)"),
        ("Partial servo harness", "Servo harness (partial)"),
        ("Heavy Bolter*", "Heavy bolter"),
        ("Las Pistol", "Laspistol"),
        ("Melta gun", "Meltagun"),
        ("2-handed axe", "Two-handed axe"),
        ("Waster’s Dirtbike", "Waster's dirtbike"),
        ("Missile Launcher w/Frag+Krak", "Missile launcher"),
        ("Shotgun - Solid/Scatter", "Shotgun"),
        ("Shotgun (with solid & scatter ammo)", "Shotgun"),
        ("Grenade Launcher (Subjugator)", "Subjugation grenade launcher"),
    ],
)
def test_another_spelling_of_the_same_item_is_matched(typed, match):
    assert matches(typed) == [(match,)]
    assert items(typed)[0].name == typed


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("Warden Stub Gun", "Stub gun"),
        ("Heavy Lasgun", "Lasgun"),
        ("Boltgnu", "Boltgun"),
        ("Lasgun w/Bayonet", "Lasgun"),
        ("Stun grenade launcher", "Grenade launcher"),
        ("Carapace", "Carapace (light)"),
    ],
)
def test_a_similar_name_is_only_offered(typed, near):
    assert matches(typed) == [("",)]
    assert near in NAMES.gear.near(typed)


def test_every_name_in_the_catalogue_finds_itself_in_any_case_and_with_a_star():
    for name in NAMES.gear.names:
        assert NAMES.gear.find(f"{name.upper()}*").name == name


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Grenade Launcher-Smoke, Grenade Launcher w/Frag+Krak", [("Grenade launcher", "Smoke grenades")]),
        ("Grenade launcher, Smoke Grenades", [("Grenade launcher",), ("Smoke grenade",)]),
        ("Grenade launcher [Smoke grenades]", [("Grenade launcher", "Smoke grenades")]),
        ("Stub gun, Axe, Dum-Dum Ammo", [("Stub gun", "Dumdum rounds"), ("Axe",)]),
        ("Enforcer Boltgun, Penetrator Rounds-Boltgun", [("Enforcer boltgun", "Penetrator rounds")]),
        ("Lasgun, Autogun, Hotshot Lasgun Pack", [("Lasgun", "Hotshot las pack"), ("Autogun",)]),
        ("Shotgun (executioner)", [("Shotgun", "Executioner ammo")]),
        ("Autogun, Shotgun - Executioner", [("Autogun",), ("Executioner ammo",)]),
        ("2x Stub gun; Axe x2", [("Stub gun",), ("Stub gun",), ("Axe",), ("Axe",)]),
    ],
)
def test_ammunition_and_accessories_find_their_weapon(cell, expected):
    assert matches(cell) == expected


def test_ammunition_that_comes_with_a_weapon_is_not_a_second_profile():
    (launcher,) = items("Grenade launcher, Grenade Launcher Krak, Grenade Launcher-Photon Ammo")
    profiles = [line.name for line in weapon(launcher).profiles]
    assert profiles == ["Frag grenades", "Krak grenades", "Photon flash grenades"]
