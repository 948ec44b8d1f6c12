"""Steps 1 to 4 on the screen: a row for each model, and the steps with what each came to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ashroad.necromunda.aftermath.casualties import damage_key, injury_key
from ashroad.necromunda.aftermath.ledger import Happening, Stage
from ashroad.necromunda.aftermath.report import Report, Row, Side
from ashroad.services.aftermath import results
from ashroad.services.aftermath.preview import Waiting
from ashroad.ui.aftermath.board import Board, Cell, Entry
from ashroad.ui.aftermath.dice import play
from ashroad.ui.gangs.words import joined, number
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.button import Action, show_menu

_TICK, _XP = 66, 28
_HEADS = (
    *(Cell("head", text, width=_TICK) for text in ("Fought", "Seriously Injured", "Out or Wrecked")),
    Cell("head", "XP", width=64 + _XP),
    Cell("head", width=32),
)


class ResultsView:
    """The entries for one battle. Once it is applied, nothing in them can be pressed."""

    def __init__(self, screen: Screen, report: Report, steps: Board, *, applied: bool) -> None:
        self._screen, self._report, self._steps, self._applied = screen, report, steps, applied

    def _live(self, action: Callable[..., object], *arguments: object) -> Action | None:
        return None if self._applied else partial(action, *arguments)

    def _play(self, name: str, *ids: str) -> None:
        play(self._screen, name, self._report.battle_id, *ids)

    def _set(self, row: Row, field: str, value: Any, name: str) -> None:
        results.set_row(self._screen.store, self._report.battle_id, replace(row, **{field: value}), name)

    def _toggle_win(self, side: Side) -> None:
        """Between two gangs the win passes over. Among more, allies can share it."""
        report = self._report
        others = [id for id in report.winners if id != side.id and len(report.sides) > 2]
        results.set_winners(
            self._screen.store, report.battle_id, others + [side.id] * (side.id not in report.winners)
        )

    def models(self, xp: Mapping[str, int]) -> list[Entry]:
        entries = []
        for side in self._report.sides:
            entries.append(self._side(side))
            entries += [Entry("", cells=_HEADS)] * bool(side.rows)
            entries += (self._row(row, xp.get(row.id)) for row in side.rows)
            entries.append(Entry("", rule=False))
        return entries

    def _side(self, side: Side) -> Entry:
        report, won = self._report, side.id in self._report.winners
        verdict = "Won" if won else "Lost" if report.winners else "A draw, unless a winner is marked"
        cells = [
            Cell("button", "Winner", self._live(self._toggle_win, side), f"Winner: {side.name}", won, "good"),
            Cell("button", "Rewards…", self._live(self._play, "rewards", side.id), f"Rewards: {side.name}"),
        ]
        if self._applied:
            cells, verdict = [], verdict if report.winners else "Drew"
        return Entry(side.name, verdict, tuple(cells), "heading", rule=False)

    def _row(self, row: Row, xp: int | None) -> Entry:
        def tick(label: str, field: str, tone: str) -> Cell:
            on = getattr(row, field)
            name = f"{'Unmark' if on else 'Mark'} {row.name} as {label}"
            action = self._live(self._set, row, field, not on, name)
            return Cell("tick", "", action, f"{label}: {row.name}", on, tone, _TICK, label)

        def step(icon: str, by: int, possible: bool) -> Cell:
            action = self._live(self._set, row, "bonus", row.bonus + by, f"Change the XP of {row.name}")
            return Cell(
                "icon", icon, action if possible else None, f"{'More' if by > 0 else 'Less'} XP: {row.name}"
            )

        earns = xp is not None and row.earns_xp
        tip = "Who did it, fleeing, and what it used up"
        cells = (
            tick("Fought", "fought", "accent"),
            Cell("head", width=_TICK) if row.vehicle else tick("Seriously Injured", "hurt", "warning"),
            tick(row.fate, "down", "bad"),
            step("minus", -1, bool(xp)),
            Cell("figure", str(xp) if earns else "–", None, f"XP: {row.name}", tone="plain", width=_XP),
            step("plus", 1, earns),
            Cell("icon", "more", self._live(self._play, "row", row.id), f"Details: {row.name}", tip=tip),
        )
        icon = "vehicle" if row.vehicle else "fighter"
        tone = "plain" if row.fought else "faint"
        gone = xp is None and row.fought and self._report.lasting and not self._applied
        return Entry(
            row.name,
            joined(self._story(row), "On no roster" * gone),
            cells,
            tone=tone,
            icon=icon,
            icon_tone="bad" if row.down else "faint",
        )

    def _story(self, row: Row) -> str:
        if not row.down:
            return ("Abandoned" if row.vehicle else "Fled") * row.fled
        report = self._report
        outcomes = (report.rolled.get(key(row.id)) for key in (damage_key, injury_key) if report.lasting)
        found = report.find(row.by)
        names = (name for each in outcomes if each for name in each.results)
        return joined(f"by {found[1].name}" if found else "", *names)

    def _menu(self, key: str) -> None:
        choices: list[tuple[str, Action | None] | None] = [
            ("Roll again, or pick…", partial(self._play, "roll", key))
        ]
        if key.startswith((injury_key(""), damage_key(""))):
            strike = partial(results.clear_result, self._screen.store, self._report.battle_id, key)
            choices += [("Add another roll…", partial(self._play, "another", key)), ("Strike it out", strike)]
        show_menu(self._steps, choices).popup(self._steps.pressed_at)

    def steps(self, happenings: Sequence[Happening], waiting: Sequence[Waiting]) -> list[Entry]:
        if not self._report.lasting:
            return [Entry("A skirmish leaves no mark on the rosters.", tone="muted", rule=False)]
        entries, passed = [], []
        for stage in Stage:
            done, due = [h for h in happenings if h.kind == stage], [w for w in waiting if w.stage == stage]
            if not (done or due):
                passed.append(stage.value)
                continue
            icon, tone = ("dice", "accent") if due else ("check", "good")
            entries.append(Entry(stage.value, role="strong", icon=icon, icon_tone=tone, rule=False))
            entries += (
                self._happened(each) for each in (_merged(done) if stage == Stage.EXPERIENCE else done)
            )
            for each in due:
                verb = "Settle" if stage == Stage.TERRITORY else "Roll"
                roll = Cell(
                    "button", f"{verb}…", partial(self._play, "roll", each.key), f"{verb}: {each.title}"
                )
                entries.append(Entry(each.title, self._gang(each.gang_id), (roll,), indent=True, rule=False))
            entries[-1] = entries[-1]._replace(rule=True)
        return entries + [
            Entry("Passed over", ", ".join(passed), tone="muted", icon="minus", rule=False)
        ] * bool(passed)

    def _gang(self, id: str) -> str:
        return next((side.name for side in self._report.sides if side.id == id), "")

    def _happened(self, each: Happening) -> Entry:
        cells = [Cell("figure", number(each.credits, "+"), tone="good")] if each.credits else []
        if each.key and not self._applied:
            cells.append(
                Cell("icon", "edit", partial(self._menu, each.key), f"Correct: {each.text}", tip="Correct")
            )
        return Entry(each.text, self._gang(each.gang_id), tuple(cells), indent=True, rule=False)


def _merged(earnings: Sequence[Happening]) -> Iterator[Happening]:
    """Those of one gang who earned the same for the same share a line."""
    names: dict[tuple[str, str], list[str]] = {}
    for each in earnings:
        name, _, what = each.text.partition(" earned ")
        names.setdefault((each.gang_id, what), []).append(name)
    for (gang_id, what), who in names.items():
        yield Happening(
            Stage.EXPERIENCE, gang_id, f"{', '.join(who)} {'each ' * (len(who) > 1)}earned {what}"
        )
