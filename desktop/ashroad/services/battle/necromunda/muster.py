"""A gang's roster as candidates for a crew."""

from collections.abc import Sequence

from ashroad.engine.steps import Asking
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.necromunda.profile import Profile
from ashroad.services.battle.muster import Candidate, Force, Loadout
from ashroad.services.battle.necromunda.stand_ins import ask_stand_ins
from ashroad.services.battle.necromunda.unknown import with_weapons_known
from ashroad.services.catalogue import catalogue
from ashroad.services.roster.books import load_gang
from ashroad.store.store import Store


def _candidate(gang: Gang, model: Model) -> Candidate:
    # An item is valued once however many sets hold it, so every set has the model's whole cost.
    sets = [(each.name, each.id) for each in model.sets] or [("", "")]
    loadouts = tuple(Loadout(name, fielding.profile(model, id), costs.cost(model)) for name, id in sets)
    owner = gang.find_model(model.owner) if model.owner else None
    unavailable = fielding.why_not_fielded(gang, model)
    if owner and not unavailable and fielding.why_not_fielded(gang, owner):
        unavailable = f"Its owner, {owner.name}, cannot fight."
    hanger_on = model.category == Category.HANGER_ON
    about = (
        loadouts[0].profile.type,
        model.vehicle and model.name,
        owner and f"with {owner.name}",
        hanger_on and "only on home turf",
    )
    return Candidate(
        model.id,
        model.title,
        " · ".join(part for part in about if part and isinstance(part, str)),
        loadouts,
        unavailable,
        follows=owner.id if owner else "",
        stays_home=hanger_on,
    )


class GangMuster:
    def force(self, store: Store, gang_id: str) -> Force:
        gang = load_gang(store, gang_id)
        candidates = [_candidate(gang, model) for model in gang.models if model.serving]
        candidates += (
            Candidate(vehicle.id, vehicle.name, vehicle.type, (), f"{vehicle.name} has no crew.")
            for vehicle in gang.garage
        )
        return Force(gang.id, gang.name, tuple(candidates), costs.rating(gang))

    def stand_ins(self, store: Store) -> Asking[Sequence[Candidate]]:
        return ask_stand_ins(catalogue(store))

    def complete(self, profiles: Sequence[Profile]) -> Asking[Sequence[Profile]]:
        return with_weapons_known(profiles)
