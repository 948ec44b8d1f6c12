"""Builds gangs through the roster services, by the names in the catalogue."""

from dataclasses import replace

from ashroad.necromunda.catalogue.entries import Chassis
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.limits import problems
from ashroad.necromunda.gang.making import make_model, make_vehicle
from ashroad.services.catalogue import catalogue
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import change_gang, load_gang


class Roster:
    """One stored gang. With no allowance it is past its founding, unless `founding` says otherwise."""

    def __init__(self, store, name="Rust Saints", type="Orlock", credits=1000, allowance=0, founding=False):
        self.store = store
        self.id = gangs.found_gang(store, name, type, credits, allowance).id
        if not (allowance or founding):
            gangs.finish_founding(store, self.id)

    @property
    def gang(self):
        return load_gang(self.store, self.id)

    @property
    def books(self):
        """Rating, credits and wealth."""
        gang = self.gang
        return costs.rating(gang), gang.credits, costs.wealth(gang)

    @property
    def problems(self):
        return [problem.text for problem in problems(self.gang)]

    def _model(self, type, name, **fields):
        book, gang_type = catalogue(self.store), self.gang.type
        return replace(make_model(book, book.fighter(type, gang_type), name, gang_type), **fields)

    def hire(self, type, name="", *buys, **fields):
        """Returns the model's id. `fields` replace the model's own."""
        id = models.hire(self.store, self.id, self._model(type, name, **fields)).id
        self.buy(id, *buys)
        return id

    def vehicle(self, chassis, name="", *buys, crew="Scum Racer", locomotion=""):
        """Hires a crew with it, and returns the vehicle's id."""
        book = catalogue(self.store)
        vehicle = make_vehicle(book, book.get(Chassis, chassis), name, locomotion)
        models.hire(self.store, self.id, self._model(crew, f"{vehicle.name}'s crew", vehicle=vehicle))
        self.buy(vehicle.id, *buys)
        return vehicle.id

    def buy(self, place, *labels, price=None):
        for label in labels:
            items.buy_named(self.store, self.id, place, label, price)

    def item(self, place, name):
        parts = (part for item in self.gang.items_at(place) for part in (item, *item.attachments))
        return next(part for part in parts if part.name == name)

    def change(self, rule, *arguments, **named):
        """Applies a function from a gang to a gang."""
        return change_gang(self.store, self.id, "Change", "Changed", lambda g: rule(g, *arguments, **named))

    def edit(self, id, **fields):
        """Replaces fields of a model or a vehicle."""
        self.change(lambda gang: gang.updated(replace(gang.holder(id), **fields)))
