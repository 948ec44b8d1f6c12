"""Whatever a player does, in whatever order, the books add up and everything can be undone."""

import json
import re
from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from ashroad.engine.errors import Refused
from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import GangType
from ashroad.necromunda.catalogue.terms import Arc, Mounting
from ashroad.necromunda.gang import codec, costs, fielding, members, workshop
from ashroad.necromunda.gang.limits import problems
from ashroad.necromunda.gang.making import make_vehicle
from ashroad.necromunda.gang.model import STASH, EquipmentSet, Gang, Harm, Price, State
from ashroad.necromunda.gang.shop import Shop
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gang
from ashroad.services.roster.portraits import portrait, set_portrait
from ashroad.store.store import Store
from tests.support.rosters import Roster


def moves(roster, random):
    """Each is one operation. Those in the first list neither make nor destroy money."""
    book, gang, at = built_in(), roster.gang, (roster.store, roster.id)
    pick, vehicles = random.choice, list(gang.vehicles())
    places = [STASH, *(each.id for each in (*gang.models, *vehicles))]
    held = [p.id for place in places for item in gang.items_at(place) for p in (item, *item.attachments)]

    def buy(price=None):
        place = pick(places)
        offers = Shop(book, gang, place).offers()
        items.buy(*at, place, pick(pick([offers, [each for each in offers if each.weapon] or offers])), price)

    def mount():
        vehicle = pick(vehicles)
        arcs = tuple(random.sample(list(Arc), random.randint(1, 4)))
        models.mount(*at, vehicle.id, pick(vehicle.hardpoints).id, Mounting(arcs=arcs))

    def make_set():
        model = pick(gang.models)
        roster.edit(model.id, sets=(*model.sets, EquipmentSet(name="A", left_out=(pick(model.items).id,))))

    def model():
        return pick(gang.models).id

    even = [
        *[buy] * 6,
        *[lambda: roster.hire(pick(book.hires(gang.type)).name)] * 2,
        *[lambda: roster.vehicle(pick(book.chassis_for(gang.type)).name)] * 2,
        lambda: models.buy_vehicle(*at, make_vehicle(book, pick(book.chassis_for(gang.type)), "")),
        lambda: models.drive(*at, model(), pick(vehicles).id),
        lambda: models.park(*at, pick(vehicles).id),
        lambda: models.shift(*at, model(), pick([-1, 1])),
        lambda: models.copy_model(*at, model()),
        lambda: roster.change(workshop.damage, pick(vehicles).id, Harm(name=pick(list(lasting.DAMAGE)))),
        lambda: set_portrait(*at, model(), b"picture"),
        make_set,
    ]
    uneven = [
        lambda: buy(Price(10, random.randint(-50, 200), random.randint(-50, 200))),
        *[lambda: items.move(*at, pick(held), pick(places))] * 2,
        lambda: items.refund(*at, pick(held)),
        lambda: items.sell(*at, pick(held), 5),
        lambda: items.discard(*at, pick(held)),
        lambda: models.retire(*at, model()),
        lambda: models.remove(*at, pick(places[1:]), refund=random.random() < 0.5),
        lambda: models.set_state(*at, model(), pick(list(State))),
        lambda: roster.change(members.injure, model(), Harm(name=pick(list(lasting.INJURIES)))),
        lambda: roster.change(workshop.repair, pick(vehicles).id, random.randint(1, 6)),
        lambda: roster.change(workshop.scrap, pick(vehicles).id),
        lambda: gangs.adjust_credits(*at, random.randint(-100, 100)),
        lambda: gangs.finish_founding(*at),
        mount,
    ]
    return even, uneven


class Picky(Random):
    def choice(self, options):
        if not options:
            raise Refused("There is nothing to choose.")
        return super().choice(options)


def rows(store):
    """Revisions only ever count up, undo included."""
    tables = {name: records for name, records in store.dump().items() if name != "revision"}
    return tables | {"gang": [replace(row, revision=0) for row in tables["gang"]]}


def shape(gang):
    """The gang with its ids numbered in order of appearance, so that links between them are compared too."""
    numbers = {}
    text = json.dumps(codec.dump(replace(gang, name="")))
    return re.sub(r"[0-9a-f-]{36}", lambda id: str(numbers.setdefault(id[0], len(numbers))), text)


def worth(gang):
    return costs.wealth(gang) + gang.allowance_left


def play(store, random):
    roster = Roster(store, type=random.choice(built_in().all(GangType)).name, allowance=400)
    states = [rows(store)]
    for _ in range(40):
        before, (even, uneven) = roster.gang, moves(roster, random)
        move = random.choice(even + uneven)
        try:
            move()
        except Refused:
            assert rows(store) == states[-1]
        if (now := rows(store)) != states[-1]:
            states.append(now)
        gang = roster.gang
        assert gang.credits == sum(entry.credits for entry in store.entries(gang.id))
        assert gang.allowance_left == sum(entry.data.get("allowance", 0) for entry in store.entries(gang.id))
        if move in even and all(model.serving for model in gang.models):
            assert worth(gang) == worth(before)
        assert codec.load(Gang, codec.dump(gang)) == gang
    return roster, states


@settings(max_examples=max(8, settings().max_examples // 4))
@given(st.integers(0, 2**32))
def test_the_books_add_up_a_copy_is_equal_and_undo_restores_every_row(tmp_path_factory, seed):
    with Store.create(tmp_path_factory.mktemp("any") / "a.ashroad", name="Any", game="necromunda") as store:
        roster, states = play(store, Picky(seed))
        gang = roster.gang
        copy = load_gang(store, gangs.copy_gang(store, gang.id).id)
        assert shape(copy) == shape(gang)
        assert [each.text for each in problems(copy)] == [each.text for each in problems(gang)]
        for ours, theirs in zip(gang.models, copy.models, strict=True):
            assert replace(fielding.profile(ours), owner="") == replace(fielding.profile(theirs), owner="")
            assert (portrait(store, ours.id), ours.id != theirs.id) == (portrait(store, theirs.id), True)
        for state in reversed(states):
            store.undo()
            assert rows(store) == state
        for state in states[1:]:
            store.redo()
            assert rows(store) == state
        assert store.problem() is None
