"""An action step of a situation file: its facts from the table, and whether the rules allow them."""

from collections.abc import Mapping
from typing import Any

from ashroad.engine.situation import Node, quoted
from ashroad.necromunda.battle import actions
from ashroad.necromunda.battle.actions import FIGHTS, QUICK_SHOTS, SHOTS, Action
from ashroad.necromunda.battle.attacks import ammo, arming, declaring, shooting
from ashroad.necromunda.battle.facts import Attack, Band, Contact, Cover, Given, Terrain
from ashroad.necromunda.battle.state import Facing, Fighter, Model, Vehicle
from ashroad.necromunda.battle.vehicles import driving
from ashroad.necromunda.battle.weapons import SIDEARM, Mode

from .models import MOST_WEAPONS

KEYS = ("pivot", "impacts", "attacks", "weapon", "target")
MOST_CONTACTS = 30
LONGEST_CHAIN = 10
Models = Mapping[str, Model]


def given(node: Node, model: Model, action: Action[Any], models: Models) -> Given:
    moves = isinstance(model, Vehicle) and action.diagram is not None
    takes = {
        "pivot": moves,
        "impacts": moves,
        "attacks": action.name in SHOTS + FIGHTS,
        "weapon": action.name == "reload",
        "target": action.name in (*FIGHTS, "coup_de_grace"),
    }
    for key in KEYS:
        if node[key] and node[key].value not in (False, []) and not takes[key]:
            raise node[key].refuse(f"{action.label} has no use for this.")
    attacks = _attacks(node["attacks"], model, action, models)
    return Given(
        node["pivot"].flag(),
        _contacts(node["impacts"], (model,), models),
        attacks,
        _mode(node["weapon"], model, []) if node["weapon"] else None,
        _enemy(node["target"], model, models) if node["target"] else None,
    )


def _contacts(listed: Node, chain: tuple[Model, ...], models: Models) -> tuple[Contact, ...]:
    """`chain` is the vehicles that are moving, of which the last makes these contacts."""
    if listed and len(chain) > LONGEST_CHAIN:
        raise listed.refuse(f"A chain of pushed vehicles has a limit of {LONGEST_CHAIN}.")
    things: dict[str, Model | Terrain] = {**{str(each): each for each in Terrain}, **models}
    contacts = []
    for node in listed.each(MOST_CONTACTS):
        node.allow("with", "arc", "their_arc", "pushed_into", "inches")
        other = node["with"].named(things, "model or terrain")
        if other is chain[-1]:
            raise node["with"].refuse("A vehicle cannot hit itself.")
        pushed = _contacts(
            node["pushed_into"], (*chain, other if isinstance(other, Model) else chain[-1]), models
        )
        arcs = (node[key].one_of(Facing, Facing.FRONT) for key in ("arc", "their_arc"))
        inches = node["inches"].number(0, 48, default=None if other == Terrain.DROP else 0)
        contacts.append(Contact(other, next(arcs), next(arcs), pushed, inches))
    return tuple(contacts)


def _enemy(node: Node, model: Model, models: Models) -> Model:
    target = node.named(models, "model")
    if target.gang is model.gang:
        raise node.refuse(f"{quoted(target.name)} is not an enemy of {quoted(model.name)}.")
    return target


def _mode(node: Node, model: Model, taken: list[Mode]) -> Mode:
    """Weapons that share a name are taken in order."""
    copies: dict[str, list[Mode]] = {}
    for weapon, mode in zip(model.profile.weapons, model.modes, strict=True):
        copies.setdefault(weapon.name, []).append(mode)
    free = [mode for mode in node.named(copies, f"weapon on {quoted(model.name)} named") if mode not in taken]
    if not free:
        raise node.refuse("A weapon attacks once in an action.")
    return free[0]


def _attacks(listed: Node, model: Model, action: Action[Any], models: Models) -> tuple[Attack, ...]:
    attacks: list[Attack] = []
    for node in listed.each(MOST_WEAPONS):
        node.allow("weapon", "target", "range", "cover", "facing", "firepower")
        mode = _mode(node["weapon"], model, [attack.mode for attack in attacks])
        if reason := _why_not_with(model, action, mode):
            raise node["weapon"].refuse(reason)
        attacks.append(
            Attack(
                model,
                mode,
                _enemy(node["target"], model, models),
                node["range"].one_of((Band.SHORT, Band.LONG), Band.SHORT),
                node["cover"].one_of(Cover, Cover.NONE),
                node["facing"].one_of(Facing, Facing.FRONT),
                node["firepower"].number(1, max(1, mode.rules.number(ammo.RAPID_FIRE)), default=0),
                melee=action.name in FIGHTS,
            )
        )
    if len(attacks) > 1 and (reason := _why_not_together(model, action, attacks)):
        raise listed.refuse(reason)
    return tuple(attacks)


def _why_not_with(model: Model, action: Action[Any], mode: Mode) -> str | None:
    if action.name in FIGHTS:
        return None if arming.fights_with(mode) else "It is neither a Melee weapon nor a Sidearm."
    if not mode.ranged:
        return "It is a Melee weapon."
    if action.name == "fire_all" and not driving.crew_operated(mode):
        return "Fire All uses Crew Operated weapons only."
    if action.name == "move_and_shoot" and not driving.fires_on_the_move(mode):
        return "Move & Shoot uses a Crew Operated weapon or a Sidearm."
    if action.name in QUICK_SHOTS and declaring.unwieldy(model, mode):
        return f"{action.label} cannot use an Unwieldy weapon."
    return None


def _why_not_together(model: Model, action: Action[Any], attacks: list[Attack]) -> str | None:
    if not isinstance(model, Fighter):
        return None if action.name == "fire_all" else f"{action.label} fires one weapon."
    first, second, *more = attacks
    if action.name in FIGHTS:
        if more or first.target is not second.target:
            return f"{action.label} takes one or two weapons, at one target."
        return arming.why_not_together(model, first.mode, second.mode)
    if more or any(SIDEARM not in attack.mode.rules for attack in attacks):
        return f"{action.label} fires one weapon, or two Sidearms."
    if first.target is not second.target and shooting.GUNFIGHTER not in model.rules:
        return "Two Sidearms fire at one target."
    return None


def why_not(model: Model, action: Action[Any], facts: Given) -> str | None:
    """Why the step is illegal as things stand."""
    if reason := actions.why_not(model, action):
        return reason
    heavy = action.name == "shoot" and any(declaring.unwieldy(model, each.mode) for each in facts.attacks)
    if heavy and actions.actions_left(model) < 2:
        return "With an Unwieldy weapon Shoot is a Double action, and only one action is left."
    if facts.weapon and facts.weapon not in ammo.reloadable(model):
        return f"{facts.weapon.name} is not Out of Ammo, or cannot be reloaded."
    # Fire All only drops an attack that is impossible. Any other action is one attack, and falls with it.
    needed = () if action.name == "fire_all" else facts.attacks
    if reason := next(filter(None, map(shooting.why_not, needed)), None):
        return reason
    if facts.target and not facts.target.exposed:
        return f"{facts.target.name} is {facts.target.status.label}."
    return None


def involved(facts: Given) -> set[Model]:
    """The models that the facts name."""

    def touched(contacts: tuple[Contact, ...]) -> list[object]:
        return [thing for contact in contacts for thing in (contact.other, *touched(contact.pushed_into))]

    named = [facts.target, *(attack.target for attack in facts.attacks), *touched(facts.impacts)]
    return {model for model in named if isinstance(model, Model)}
