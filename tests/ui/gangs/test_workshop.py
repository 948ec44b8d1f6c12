import pytest

from ashroad.necromunda.gang.stats import current_stats


def shown(ui):
    return ui.screen.gang.model(ui.screen.current)


def test_a_custom_vehicle_is_built_slot_by_slot_with_arcs_on_the_drawing(ui):
    ui.press("V")
    ui.click("Medium Vehicle")
    ui.fill("Name", "Mule")
    ui.fill("Locomotion", "Tracked")
    ui.press("Enter")
    ui.click("Body", "Upgrades")
    ui.type("extra")
    ui.press("Enter", "Esc")
    assert ui.sees("1 / 2", "Upgrades")
    assert (ui.tip('M 5"▼'), ui.tip("Front 6▲")) == ('Base: 6"\nTracked: 5"', "Base: 5\nExtra armour: 6")
    ui.click("Empty hardpoint")
    ui.click("Operator and arcs")
    ui.click("Left", "Arcs")
    ui.fill("Operator", "Passenger Operated")
    ui.press("Enter")
    ui.click("Empty hardpoint")
    ui.click("Buy a weapon")
    ui.type("autog")
    ui.press("Enter")
    assert ui.sees("Passenger Operated", "Weapons") and ui.sees("Arc (Front, Left)", "Weapons")
    assert ui.texts("Cost")[-2:] == ["Total", "220"]


def test_a_vehicle_with_a_typed_profile(ui):
    ui.press("V", "Ctrl+T")
    ui.fill("Name", "Salt hauler")
    for name, value in (("Cost", 60), ("M", 6), ("HP", 4)):
        ui.fill(name, value)
    ui.press("Enter")
    ui.click("Add")
    stats = current_stats(shown(ui))
    assert (shown(ui).title, stats.m, stats.hp, stats.bs, ui.screen.gang.credits) == (
        "Salt hauler",
        6,
        4,
        4,
        5,
    )


def test_a_vehicle_stands_in_the_stash_until_a_crew_takes_it(ui):
    ui.click("Tick")
    ui.click("Juno", "Crew")
    ui.click("Move the vehicle to the Stash")
    assert ui.sees("A crew must have a vehicle.", "Broken limits")
    assert [ui.find(name).text() for name in ("Rating", "Wealth")] == ["1,200", "1,500"]
    ui.click("Tick", "Roster")
    ui.click("Give it a crew")
    ui.click("Give it to a crew")
    ui.click("Dace", double=True)
    assert (shown(ui).name, shown(ui).title) == ("Dace", "Tick")
    assert [vehicle.name for vehicle in ui.screen.gang.garage] == ["Old Faithful"]


@pytest.mark.parametrize(("face", "stash"), [("1", []), ("2", ["Nitro burner"])])
def test_an_upgrade_may_break_as_it_comes_off(ui, face, stash):
    ui.click("Old Faithful")
    ui.click("Engine", "Upgrades")
    ui.click("Nitro burner")
    ui.click("Move to the Stash")
    ui.press(face)
    assert [item.name for item in ui.screen.gang.stash] == stash
    assert current_stats(shown(ui)).m == 7
