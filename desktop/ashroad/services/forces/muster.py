"""What a force offers to a battle."""

from collections.abc import Sequence

from ashroad.commands.profile import Profile, ProfileForm
from ashroad.engine.forms import ask
from ashroad.engine.steps import Asking
from ashroad.services.battle.muster import Candidate, Force, Loadout
from ashroad.services.forces import roster
from ashroad.store.records import Gang, new_id
from ashroad.store.store import Store


def _candidate(id: str, profile: Profile, lost: bool = False) -> Candidate:
    subtitle = f"{profile.kind}{', damaged' * bool(profile.damage)}"
    return Candidate(id, profile.name, subtitle, (Loadout("", profile),), "Lost" * lost)


class ForceMuster:
    def force(self, store: Store, gang_id: str) -> Force:
        units = (_candidate(unit.id, unit.profile, unit.lost) for unit in roster.units(store, gang_id))
        return Force(gang_id, store.get(Gang, gang_id).name, tuple(units))

    def stand_ins(self, store: Store) -> Asking[Sequence[Candidate]]:
        sheet = ProfileForm("What is it?", Profile("Enemy"))
        return [_candidate(new_id(), sheet.profile((yield from ask(sheet.form))))]

    def complete(self, profiles: Sequence[Profile]) -> Asking[Sequence[Profile]]:
        """A weapon's numbers are asked when it fires, so nothing is lacking."""
        yield from ()
        return profiles
