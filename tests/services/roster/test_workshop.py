import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis
from ashroad.necromunda.catalogue.terms import Arc, Mounting, Operator
from ashroad.necromunda.gang import costs, fielding, workshop
from ashroad.necromunda.gang.fit import vehicle_problems
from ashroad.necromunda.gang.making import make_vehicle
from ashroad.necromunda.gang.model import STASH, Harm
from ashroad.necromunda.gang.stats import current_stats
from ashroad.services.roster import items, models
from tests.support.rosters import Roster


@pytest.fixture
def roster(store):
    return Roster(store, credits=3000)


def stats(roster, vehicle):
    return current_stats(roster.gang.model(vehicle))


def quotes(vehicle):
    return [workshop.repair_price(vehicle, roll) for roll in range(1, 7)]


def test_a_ridgerunner_s_rating_base_repairs_and_scrap(roster):
    id = roster.vehicle("Ridgerunner", "", "Crash cage", "Nitro burner", "Mining laser", "Headlights")
    vehicle = roster.gang.vehicle(id)
    assert (roster.books[0], costs.vehicle_base(vehicle)) == (285, 125)
    assert quotes(vehicle) == [35] * 5 + [15]
    roster.change(workshop.damage, id, Harm(name="Unreliable"))
    before = roster.gang.credits
    gang = roster.change(workshop.scrap, id)
    assert gang.credits - before == 35
    assert [item.name for item in gang.stash] == ["Mining laser", "Headlights"]
    assert not list(gang.vehicles())
    assert "A crew must have a vehicle." in roster.problems


def test_jury_rigged_doubles_repairs_after_rounding_but_not_scrap(roster):
    id = roster.vehicle("Medium Vehicle", "", "Extra armour")
    vehicle = roster.gang.vehicle(id)
    assert costs.vehicle_base(vehicle) == 155
    assert quotes(vehicle) == [80] * 5 + [40]
    assert workshop.scrap_value(vehicle) == 40


def test_damage_is_logged_even_when_toughness_can_fall_no_further(roster):
    id = roster.vehicle("Wolfquad")
    gang = roster.change(workshop.damage, id, Harm(name="Damaged Bodywork"))
    assert fielding.profile(gang.model(id)).lasting == ("Damaged Bodywork",)
    assert (stats(roster, id).front, stats(roster, id).side, stats(roster, id).rear) == (3, 3, 3)
    assert roster.books[0] == 90


@pytest.mark.parametrize("chassis", built_in().all(Chassis), ids=lambda each: each.name)
def test_every_chassis_is_sound_as_it_comes(chassis):
    vehicle = make_vehicle(built_in(), chassis, "")
    assert not list(vehicle_problems(vehicle))
    assert costs.vehicle_cost(vehicle) == chassis.cost


def test_only_a_template_pays_for_tracks_with_movement(roster):
    tracked = roster.vehicle("Light Vehicle", locomotion="Tracked")
    crawler = roster.vehicle("Chronos Pattern Ironcrawler", crew="Guild of Coin Haulier")
    assert (stats(roster, tracked).m, stats(roster, crawler).m) == (6, 6)


def test_upgrades_stop_at_the_best_value_before_damage_is_taken_off(roster):
    id = roster.vehicle("Outrider Quad", "", "All-wheel steering", "Tyre claws", crew="Iron Rider")
    assert stats(roster, id).hnd == 3
    roster.buy(id, "Archaeotech automantic reactor", "Nitro burner", "Nitro burner")
    roster.change(workshop.damage, id, Harm(name="Loss of Power"))
    assert stats(roster, id).m == 11


def test_trailers_and_cargo(roster):
    id = roster.vehicle("Cargo-8 Ridgehauler", "", "Ridgehauler Trailer", crew="Guild of Coin Haulier")
    roster.buy(id, "Munitorum armoured container", "Promethium tank")
    vehicle = roster.gang.vehicle(id)
    assert (stats(roster, id).hp, len(vehicle.hardpoints), costs.vehicle_base(vehicle)) == (11, 3, 360)
    assert not list(vehicle_problems(vehicle))
    roster.buy(id, "Promethium tank")
    assert "It has room for 2 cargo loads, and carries 3." in roster.problems
    roster.buy(id, *["Ridgehauler Trailer"] * 4)
    assert "It can pull 4 trailers, and has 5." in roster.problems


def test_a_weapon_takes_its_operator_and_arcs_from_its_hardpoint(roster):
    id = roster.vehicle("Rockgrinder", "", "Heavy stubber", "Mining laser")
    traits = [w.profiles[0].traits[-2:] for w in fielding.profile(roster.gang.model(id)).weapons]
    assert traits == [("Crew Operated", "Arc (Front, Left)"), ("Passenger Operated", "Arc (Front, Right)")]
    with pytest.raises(Refused, match="fixed"):
        models.mount(roster.store, roster.id, id, roster.gang.vehicle(id).hardpoints[0].id, Mounting())


def test_extra_arcs_cost_fifteen_each_and_are_given_back(roster):
    id = roster.vehicle("Light Vehicle", "", "Autogun")
    point = roster.gang.vehicle(id).hardpoints[0].id
    models.mount(roster.store, roster.id, id, point, Mounting(Operator.PASSENGER, tuple(Arc)))
    assert roster.books == (130, 2870, 3000)
    weapon = fielding.profile(roster.gang.model(id)).weapons[0]
    assert weapon.profiles[0].traits[-2:] == ("Passenger Operated", "Arc (All Round)")
    models.mount(roster.store, roster.id, id, point, Mounting(arcs=(Arc.REAR,)))
    assert roster.books == (85, 2915, 3000)


def test_a_crew_s_own_weapon_fires_to_the_front(roster):
    id = roster.vehicle("Wolfquad")
    roster.buy(roster.gang.model(id).id, "Stub gun")
    assert "Arc (Front)" in fielding.profile(roster.gang.model(id)).weapons[0].profiles[0].traits


def test_a_weapon_from_the_stash_swaps_with_the_one_on_the_hardpoint(roster):
    id = roster.vehicle("Wolfquad", "", "Heavy stubber")
    roster.buy(STASH, "Mining laser")
    point = roster.gang.vehicle(id).hardpoints[0].id
    items.move(roster.store, roster.id, roster.item(STASH, "Mining laser").id, id, point)
    assert roster.item(id, "Mining laser").hardpoint == point
    assert [item.name for item in roster.gang.stash] == ["Heavy stubber"]


def test_crews_move_between_vehicles_and_keep_their_own_characteristics(roster):
    quad, runner = roster.vehicle("Wolfquad", crew="Iron Rider"), roster.vehicle("Ridgerunner")
    rider, racer = (roster.gang.model(id).id for id in (quad, runner))
    models.drive(roster.store, roster.id, rider, runner)
    assert (roster.gang.model(rider).vehicle.id, roster.gang.model(racer).vehicle.id) == (runner, quad)
    assert (stats(roster, runner).hp, stats(roster, runner).ld) == (3, 6)
    models.park(roster.store, roster.id, quad)
    models.drive(roster.store, roster.id, rider, quad)
    assert [vehicle.id for vehicle in roster.gang.garage] == [runner]


def test_a_write_off_cannot_be_fielded_or_sold_until_it_is_repaired(roster):
    id = roster.vehicle("Wolfquad", "Tick")
    gang = roster.change(workshop.damage, id, Harm(name="Write-off"))
    assert fielding.why_not_fielded(gang, gang.model(id)) == "Tick is a Write-off until it is repaired."
    models.park(roster.store, roster.id, id)
    with pytest.raises(Refused, match="Repair it or scrap it"):
        items.sell(roster.store, roster.id, id, 10)
    roster.change(workshop.repair, id, 4)
    assert not items.sell(roster.store, roster.id, id, 10).garage


def test_what_is_built_in_cannot_be_taken_off(roster):
    id = roster.vehicle("Ridgerunner")
    with pytest.raises(Refused, match="built in"):
        items.move(roster.store, roster.id, roster.item(id, "Transport bed").id, STASH)
