"""Two made-up forces. Their numbers only show the app at work, since the page gives none."""

from ashroad.commands.profile import Profile, Weapon
from ashroad.services.forces import roster
from ashroad.store.store import Store

_FORCES = {
    "Iron Column": (
        Profile("Bulwark", True, 6, 5, 4, (Weapon("Main gun", 2, 3), Weapon("Hull gun", 3, 4))),
        Profile("Whippet", True, 10, 2, 3, (Weapon("Pintle gun", 2, 4),)),
        Profile("Rifle team", False, 4, 1, 3, (Weapon("Rifles", 3, 4),)),
    ),
    "Salt Raiders": (
        Profile("Dune Hauler", True, 7, 4, 5, (Weapon("Harpoon", 1, 3), Weapon("Scrap cannon", 2, 4))),
        Profile("Skiff", True, 12, 1, 2, (Weapon("Deck gun"),)),
        Profile("Rocket team", False, 4, 1, 2, (Weapon("Rockets", 2, 3), Weapon("Pistols", 2, 5))),
    ),
}


def fill_demo(store: Store) -> None:
    """Outside undo, so that a first Ctrl+Z does not empty the demo."""
    with store.operation("") as op:
        for name, profiles in _FORCES.items():
            force = roster.add_force(store, name)
            for profile in profiles:
                roster.add_unit(store, force.id, profile)
        op.name = ""
