from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashroad.necromunda.campaign import roads

ROUTES = {route.name: route for route in roads.ROUTES}


def test_every_d66_result_is_one_section():
    assert list(roads.SECTIONS) == [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    assert len({section.name for section in roads.SECTIONS.values()}) == 36


def test_the_whole_map_is_one_network_with_every_route_on_it():
    assert roads.completed(frozenset(roads.SECTIONS)) == roads.ROUTES
    places = {place for road in roads.ROADS for place in road[:2]} - {roads.CITY}
    assert all(roads.way(ROUTES["Ore Road"]._replace(start=place), roads.SECTIONS) for place in places)


@pytest.mark.parametrize(
    ("held", "routes"),
    [
        ({11, 12, 13}, ["Shadows Ridge"]),
        ({11, 13}, []),
        ({11, 12, 13, 31, 32, 33}, ["Shadows Ridge", "Spire Straight", "Oilslick Run"]),
        ({65, 66, 25, 26}, ["Oilslick Run"]),
        ({52, 36}, ["Ore Road"]),
        ({22, 23, 43, 44, 45, 46}, ["Beaten Path", "Crater Run", "Crooked Road"]),
        ({15, 36}, ["Scrap Way"]),
        ({24, 25, 26}, ["Angel's Return"]),
        ({51, 34, 35}, ["Dawn Run", "Ore Road"]),
    ],
)
def test_any_unbroken_run_between_its_ends_completes_a_route(held, routes):
    assert [route.name for route in roads.completed(frozenset(held))] == routes


@pytest.mark.parametrize(
    ("held", "longest"),
    [
        ((), 0),
        ((11, 13), 1),
        ((11, 12, 13, 14), 4),
        ((26, 33, 35), 2),
        ((34, 35, 36, 52), 4),
        ((34, 35, 36, 52, 15), 5),
    ],
)
def test_a_chain_does_not_branch_but_may_loop(held, longest):
    assert roads.longest_chain(frozenset(held)) == longest


def _drivable(order):
    def from_(here):
        for number in order:
            if here not in (ends := roads.ENDS[number]):
                return False
            here = ends[ends[0] == here]
        return True

    return any(map(from_, roads.ENDS[order[0]]))


@given(st.sets(st.sampled_from([15, 33, 34, 35, 36, 41, 42, 51, 52, 53]), min_size=1, max_size=6))
def test_the_longest_chain_agrees_with_trying_every_order(held):
    orders = (order for size in range(1, len(held) + 1) for order in permutations(held, size))
    assert roads.longest_chain(frozenset(held)) == max(map(len, filter(_drivable, orders)))
