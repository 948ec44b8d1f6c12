"""The battle as the screen shows it."""

from dataclasses import replace
from typing import Any

from ashroad.engine.game import (
    Badge,
    Command,
    ModelLine,
    Offer,
    Overview,
    Panel,
    Refusal,
    SideLines,
    Stat,
    Tone,
    WeaponRow,
)
from ashroad.necromunda.profile import STATS, WEAPON_HEADS, stat_head, stat_text

from . import actions, checks, commands, corrections, improvised, orders, scenario
from .actions import Action
from .attacks import ammo
from .fighters import mounts
from .round import bottle
from .rules import Moment, find
from .state import Battle, Fighter, Gang, Model, Perch, Phase, Status, Vehicle

_STATUSES = {
    Status.MOBILE: (Tone.GOOD, "It can move and fight."),
    Status.STALLED: (Tone.WARNING, "Its engine is dead until a Jump Start or a Restart test."),
    Status.WRECKED: (Tone.BAD, "It is terrain now."),
    Status.ACTIVE: (Tone.GOOD, "Standing, and free to act."),
    Status.ENGAGED: (Tone.SPECIAL, "In close combat: it can Fight or Retreat."),
    Status.PINNED: (Tone.WARNING, "Prone. In cover it is no target."),
    Status.SERIOUSLY_INJURED: (Tone.BAD, "It can only Crawl, and takes a Recovery test each End phase."),
    Status.OUT_OF_ACTION: (Tone.BAD, "It takes no further part."),
    Status.RESERVE: (Tone.PLAIN, "It can arrive in an End phase."),
    Status.ABSENT: (Tone.PLAIN, "It misses this battle."),
}
# The order of the cards: what is used most comes first.
_ORDER = (
    "move",
    "manoeuvre",
    "jump_start",
    "stand_up",
    "shoot",
    "move_and_shoot",
    "fire_all",
    "charge",
    "fight",
)


_CONDITIONS = {
    key: Badge(label, Tone.SPECIAL if key == "broken" else Tone.WARNING, tip)
    for key, (label, tip) in corrections.CONDITIONS.items()
}
_STATUS_BADGES = {status: Badge(status.label, *look) for status, look in _STATUSES.items()}
_LEFT_BEHIND = Badge("Left behind", Tone.WARNING, "It can catch up in an End phase.")


def _badges(model: Model) -> list[Badge]:
    status = _STATUS_BADGES[model.status]
    if not model.in_play:
        return [_LEFT_BEHIND if model.left_behind else replace(status, text="Fled") if model.fled else status]
    # Every model is listed after every action, so its marks are read straight from the state.
    marked, id = model.table.values.get, model.id
    return [status, *[badge for key, badge in _CONDITIONS.items() if marked((id, key), False)]]


def _health(model: Model) -> tuple[int, int]:
    if isinstance(model, Vehicle):
        return model.hp, model.profile.stats.hp
    assert isinstance(model, Fighter)
    return model.wounds, model.profile.stats.w


def _line(model: Model) -> ModelLine:
    profile, ready = model.profile, model.ready or model.acting
    return ModelLine(
        model.id, profile.name, profile.type, tuple(_badges(model)), _health(model), ready, not model.in_play
    )


def _side(gang: Gang, scored: bool) -> SideLines:
    lines = tuple(map(_line, gang.models))
    summary = f"{sum(line.ready for line in lines)} Ready"
    summary += f" · {gang.points} VP" * scored + " · Home Turf" * gang.home_turf
    if gang.bottled:
        summary += " · Bottled out"
    elif (check := bottle.bottle_roll(gang)) and (risk := 1 if gang.yielding else check.chance()):
        return SideLines(gang.side, gang.name, summary, lines, f"Bottle risk {float(risk):.0%}")
    return SideLines(gang.side, gang.name, summary, lines)


def _banner(battle: Battle) -> str:
    if battle.over:
        return (
            " and ".join(battle.gang(id).name for id in battle.winners) + " won"
            if battle.winners
            else "A draw"
        )
    if battle.phase == Phase.ACTION:
        return f"{battle.gang(battle.turn).name} to act"
    return "Everyone has acted" if battle.round else "Deployment"


def overview(battle: Battle) -> Overview:
    waiting = battle.gang(battle.turn).models if battle.phase == Phase.ACTION else []
    mover = battle.model(battle.last_move.model) if battle.last_move else None
    tools = [
        Offer(Command(name), order.label, order.key, hint=order.hint)
        for name, order in orders.MODEL_ORDERS.items()
        if name == "correct" or (name in ("hit", "modifier") and not battle.over)
    ]
    tools[2:2] = orders.offers(battle, "end_round")
    return Overview(
        battle.round,
        tuple(Phase),
        battle.phase,
        _banner(battle),
        tuple(_side(gang, bool(scenario.leading(battle))) for gang in scenario.seated(battle)),
        battle.actor or next((model.id for model in waiting if not actions.why_idle(model)), ""),
        next(iter(orders.offers(battle, "begin", "end_phase")), None),
        orders.offers(mover, "collide", "drive_off", "on_the_way", "ride_by") if mover else (),
        (*tools, *orders.offers(battle, "score", "switch", "correct_battle", "end_battle")),
        battle.over,
        battle.winners,
    )


def _stats(model: Model) -> tuple[Stat, ...]:
    stats = {
        key: Stat(stat_head(key), stat_text(key, getattr(model.stats, key)))
        for key in STATS[model.profile.kind]
    }

    def change(key: str, text: str, better: bool, *why: object) -> None:
        tip = ", ".join([f"Profile {stats[key].text}", *map(str, why)])
        stats[key] = Stat(stats[key].head, text, Tone.GOOD if better else Tone.BAD, tip)

    def tested(key: str, modifiers: checks.Modifiers) -> None:
        if total := sum(modifier.value for modifier in modifiers):
            change(key, f"{getattr(model.stats, key) - total}+", total > 0, *modifiers)

    left, most = _health(model)
    if left < most:
        change("hp" if isinstance(model, Vehicle) else "w", f"{left}/{most}", False, f"{most - left} lost")
    if model.m != model.stats.m:
        change("m", f'{model.m}"', model.m > model.stats.m, "changed for now")
    if isinstance(model, Vehicle):
        tested("hnd", checks.handling(model, "").modifiers)
        tested("bs", checks.named(("Driver wounded", -model.driver_wounds)))
    elif isinstance(model, Fighter):
        tested("i", checks.initiative(model, "").modifiers)
        if model.flesh_wounds:
            change("t", str(max(0, model.toughness)), False, f"Flesh Wounds −{model.flesh_wounds}")
    return tuple(stats.values())


def _weapons(model: Model) -> tuple[WeaponRow, ...]:
    rows = []
    for mode in model.modes:
        names = mode.profile.traits + mode.accessories
        traits = tuple(Badge(name, tip=find(name, on_weapon=True)[0].text) for name in names)
        cells = (mode.name, *mode.profile.cells()[:-1], ", ".join(names))
        rows.append(WeaponRow(cells, traits, ammo.why_unusable(model, mode) or ""))
    blank = ("–",) * (len(WEAPON_HEADS) - 2)
    rows += [
        WeaponRow((w.name, *blank, ""), (), "No profile") for w in model.profile.weapons if not w.profiles
    ]
    return tuple(rows)


def _rules(model: Model) -> tuple[Badge, ...]:
    named = [
        Badge(improvised.describe(each), Tone.SPECIAL) for each in model.modifiers + model.battle.modifiers
    ]
    if model.battle.rolling_roads:
        tip = "A model that went further than its Movement is −1 to be shot."
        named.append(Badge(scenario.ROLLING_ROADS, Tone.SPECIAL, tip))
    for name in dict.fromkeys(model.rules.abilities):
        rule = find(name, on_weapon=False)[0]
        if Moment.CAMPAIGN not in rule.moments:
            by_hand = " Ashroad leaves this to you." if rule.moments else ""
            named.append(
                Badge(
                    name,
                    Tone.WARNING if Moment.ACTIVATION in rule.moments else Tone.PLAIN,
                    rule.text + by_hand,
                )
            )
    return tuple(named)


def _situation(model: Model) -> list[Badge]:
    badges = []
    if model.battle.visibility and not model.revealed and model.in_play:
        badges.append(
            Badge("Hidden", tip=f'It cannot be shot or charged from beyond {model.battle.visibility}".')
        )
    if isinstance(model, Vehicle) and model.driver_wounds:
        badges.append(
            Badge(
                f"Driver wounded ×{model.driver_wounds}",
                Tone.WARNING,
                "Each is −1 to hit and on Handling tests.",
            )
        )
    if model.out_of_ammo and model.in_play:
        tip = f"{', '.join(sorted(model.out_of_ammo))} cannot fire until it is reloaded."
        badges.append(Badge("Out of Ammo", Tone.WARNING, tip))
    if isinstance(model, Fighter):
        if model.flesh_wounds and model.in_play:
            tip = "Each is −1 Toughness. At 0 it goes Out of Action."
            badges.append(Badge(f"Flesh Wound ×{model.flesh_wounds}", Tone.WARNING, tip))
        if mounts.mounted(model):
            badges.append(Badge("Mounted", tip=mounts.MOUNTED.text))
        if model.engaged_with:
            badges.append(Badge(f"with {', '.join(foe.name for foe in model.opponents)}", Tone.SPECIAL))
        if vehicle := model.vehicle:
            tip = "It tests to hang on when the vehicle moves." if model.perch == Perch.HULL else ""
            badges.append(Badge(f"{'Inside' if model.caged else 'Aboard'} {vehicle.name}", tip=tip))
    return badges


def _offer(model: Model, action: Action[Any]) -> Offer:
    return Offer(
        Command("act", model.id, action.name),
        action.label,
        action.key,
        actions.cost_of(model, action).value,
        action.hint if isinstance(action.hint, str) else action.hint(model),
        action.group,
        action.chance(model),
        action.diagram(model) if action.diagram else None,
    )


def panel(model: Model) -> Panel:
    offers, refusals = list(orders.offers(model, "open")), []
    overrulable = commands.may_overrule(model)
    for action in sorted(actions.actions_of(model), key=lambda a: (*_ORDER, a.name).index(a.name)):
        if reason := actions.why_not(model, action):
            overrule = Command("overrule", model.id, action.name) if overrulable else None
            refusals.append(Refusal(action.label, reason, overrule))
        else:
            offers.append(_offer(model, action))
    if why := actions.why_unopened(model):
        offers = [replace(offer, hint=why) for offer in offers]
    idle, profile = actions.why_idle(model), model.profile
    extras = ("group", "overwatch", "other", "deploy_inside", "place", "stumble", "disturb", "quit")
    folded = (replace(offer, group="More") for offer in orders.offers(model, "yield"))
    return Panel(
        model.name,
        " · ".join(filter(None, (profile.type, profile.crew and f"crew: {profile.crew}", model.player))),
        (*_badges(model), *_situation(model)),
        _stats(model),
        WEAPON_HEADS,
        _weapons(model),
        _rules(model),
        tuple(offers),
        tuple(refusals),
        (idle if model.battle.round else "The battle has not begun.") or "",
        None if idle else (actions.actions_left(model), 2),
        (*orders.offers(model, *extras), *folded),
        next(iter(orders.offers(model, "end")), None),
    )
