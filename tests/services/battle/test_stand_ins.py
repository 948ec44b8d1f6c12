import pytest

from ashroad.engine.dialogue import Procedure
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis, WeaponType
from ashroad.necromunda.profile import Kind, Profile, Stats, Weapon, WeaponProfile
from ashroad.services.battle.necromunda.stand_ins import ask_stand_ins
from ashroad.services.battle.necromunda.unknown import listed, with_weapons_known


def answered(asking, *answers):
    """A string picks that option of a form's first question."""
    results = []
    procedure = Procedure("", "", asking, results.append)
    procedure.settle()
    for answer in answers:
        if isinstance(answer, str):
            pick = procedure.request.questions[0]
            answer = {pick.key: [option.label for option in pick.options].index(answer)}
        procedure.answer(Told(answer))
    return results[0]


def stand_ins(*answers):
    return answered(lambda: ask_stand_ins(built_in()), *answers)


def test_a_typed_list_splits_at_commas_outside_brackets():
    assert listed(" Rapid  Fire (1);Arc (Front, Left), ,") == ["Rapid Fire (1)", "Arc (Front, Left)"]


def test_stand_ins_take_their_type_and_kit_from_the_catalogue():
    book = built_in()
    made = stand_ins("Goliath", "Bruiser", {"count": 2, "kit": "LASGUN, mesh armour, dodge, Zapper", "t": 6})
    [loadout] = made[1].loadouts
    assert [candidate.name for candidate in made] == ["Bruiser 1", "Bruiser 2"]
    assert (loadout.profile.gear, loadout.profile.skills) == (("Mesh armour",), ("Dodge",))
    assert loadout.profile.weapons == (Weapon("Lasgun", book.item("Lasgun").profiles), Weapon("Zapper"))
    assert (loadout.profile.stats.t, loadout.profile.stats.s) == (6, book.fighter("Bruiser").stats.s)
    assert loadout.rating == book.fighter("Bruiser").cost + sum(
        book.item(name).cost for name in ("Lasgun", "Mesh armour")
    )


def test_a_stand_in_vehicle_has_a_crew_and_its_weapon_a_hardpoint():
    book = built_in()
    [made] = stand_ins("Any gang", "Wolfquad", {"kit": "Heavy stubber"})
    profile = made.loadouts[0].profile
    assert (profile.kind, profile.stats.hp) == (Kind.VEHICLE, book.get(Chassis, "Wolfquad").stats.hp)
    assert profile.stats.bs == book.fighter("Scum Racer").stats.bs
    usual = book.get(WeaponType, "Heavy stubber").profiles[0].traits
    assert profile.weapons[0].profiles[0].traits == (*usual, "Crew Operated", "Arc (Front, Left)")


def test_a_slip_of_the_keyboard_is_queried():
    with pytest.raises(Refused, match="Did you mean Mesh armour"):
        stand_ins("Any gang", "Fighter", {"kit": "mesh armor"})


def test_an_unknown_weapon_is_asked_for_once_and_may_be_left_out():
    zapper, stick, odd = Weapon("Zapper"), Weapon("Stick"), Weapon("Odd")
    profiles = [
        Profile("A", Kind.FIGHTER, Stats(), weapons=(zapper, stick, odd)),
        Profile("B", Kind.VEHICLE, Stats(), weapons=(zapper,)),
    ]
    fighter, vehicle = answered(
        lambda: with_weapons_known(profiles),
        {"sort": 1, "strength": 5, "ap": -1, "traits": "rapid fire (1)"},
        {"sort": 3, "bonus": 1},
        {},
    )
    assert [weapon.profiles for weapon in fighter.weapons] == [
        (WeaponProfile("", 8, 24, 0, 0, 5, -1, 1, 4, ("Rapid Fire (1)",)),),
        (WeaponProfile(strength=1, damage=1, traits=("Melee",), adds_strength=True),),
        (),
    ]
    assert vehicle.weapons[0].profiles[0].traits == ("Rapid Fire (1)", "Crew Operated", "Arc (Front)")


def test_several_types_are_added_without_naming_the_gang_again():
    made = stand_ins("Goliath", "Bruiser", {"more": True}, "Bully", {"count": 2})
    assert [candidate.name for candidate in made] == ["Bruiser", "Bully 1", "Bully 2"]
