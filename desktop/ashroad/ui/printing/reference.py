"""One page of what a vehicle can do in each status, from the rules that a battle plays by."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ashroad.engine.game import Member
from ashroad.engine.table import Table
from ashroad.necromunda.battle import deployment
from ashroad.necromunda.battle.actions import ACTIONS, Action
from ashroad.necromunda.battle.dice import Location, Severity
from ashroad.necromunda.battle.state import Battle, Status, Vehicle
from ashroad.necromunda.battle.vehicles.damage import RESULTS
from ashroad.necromunda.profile import Kind, Profile, Stats
from ashroad.ui.gangs.words import joined
from ashroad.ui.printing import setting
from ashroad.ui.printing.roster import title
from ashroad.ui.printing.setting import BLACK, GREY, Setter, Strip, Style

# The rules word each action for one vehicle. This one's figures are so odd that they can be named again.
_M, _HANDLING = 1000, 9


class Entry(NamedTuple):
    label: str
    cost: str
    text: str


def _specimen() -> Vehicle:
    battle = Battle.on(Table())
    deployment.join(
        battle, "side", Member("it", Profile("It", Kind.VEHICLE, Stats(m=_M, hp=1, hnd=_HANDLING)))
    )
    return battle.table.thing(Vehicle, "it")


def _in_general(hint: str) -> str:
    def share(found: re.Match[str]) -> str:
        times = Fraction(int(found[1]), _M)
        return {"1": "M", "1/2": "half M"}.get(str(times), f"{times} × M")

    hint = re.sub(r'(\d{3,})"', share, hint)
    return hint.replace(f"Roll {_HANDLING}+ on 2D6", "Pass a Handling test (+1 with more than 1 HP)")


def _entry(action: Action[Any], vehicle: Vehicle) -> Entry:
    text = action.hint if isinstance(action.hint, str) else _in_general(action.hint(vehicle))
    other = ACTIONS[Vehicle].get(action.excludes)
    clash = f". Not with {other.label}" if other else ""
    needs = f"Needs {action.given_by.name}. " if action.given_by else ""
    return Entry(action.label, action.cost.value, f"{needs}{text.rstrip('.')}{clash}.")


def sections() -> Iterator[tuple[str, list[Entry]]]:
    vehicle, actions = _specimen(), list(ACTIONS[Vehicle].values())
    for forced in (False, True):
        for status in (Status.MOBILE, Status.STALLED):
            found = [a for a in actions if status in a.statuses and a.forced == forced]
            core_first = sorted(found, key=lambda action: action.given_by is not None)
            yield (
                f"Broken and {status.label}" if forced else status.label,
                [_entry(a, vehicle) for a in core_first],
            )


def _damage(setter: Setter, width: float, size: int) -> list[Strip]:
    left = size * 7
    step = (width - left) / len(Severity)
    heads = (
        (left + n * step, step, each.title(), Style(size, shade=GREY)) for n, each in enumerate(Severity)
    )
    strips = [Strip(size), *setter.row((0, left, "Damage", Style(round(size * 1.25), True)), *heads)]
    strips.append(setting.rule(width, size / 4, BLACK))
    for location in Location:
        results = [RESULTS[location, severity] for severity in Severity]
        cells = (
            (left + n * step, step - size, f"{r.name}: {r.effect}", Style(size))
            for n, r in enumerate(results)
        )
        strips += (
            *setter.row((0, left, location.title(), Style(size, True)), *cells),
            setting.rule(width, size / 5),
        )
    return strips


def reference(setter: Setter, width: float, scale: float) -> list[Strip]:
    size = round(30 * scale)
    about = joined(
        "Two actions an activation",
        "Simple can be repeated",
        "Basic once",
        "Double takes both",
        "M is Movement",
    )
    strips = title(setter, width, "Vehicle actions", about, scale)
    cost_at, text_at = size * 9, size * 13.5
    for heading, entries in sections():
        strips += Strip(size), *setter.row((0, width, heading, Style(round(size * 1.25), True)))
        strips.append(setting.rule(width, size / 4, BLACK))
        for label, cost, text in entries:
            strips += setter.row(
                (0, cost_at, label, Style(size, True)),
                (cost_at, text_at - cost_at, cost, Style(size, shade=GREY)),
                (text_at, width - text_at, text, Style(size)),
            )
            strips.append(setting.rule(width, size / 5))
    return strips + _damage(setter, width, size)
