"""The Odds screen's two corners, and its column of details."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ashroad.necromunda.profile import Kind, Profile, stat_head, stat_text
from ashroad.services.odds.matchups import Way, assumptions
from ashroad.services.odds.outlook import Prospect
from ashroad.ui.odds.chart import Row
from ashroad.ui.odds.questions import kit_of
from ashroad.ui.odds.words import bars
from ashroad.ui.theme import px
from ashroad.ui.widgets.bars import Bars
from ashroad.ui.widgets.button import Action, Button
from ashroad.ui.widgets.lines import Line, Lines
from ashroad.ui.widgets.page import Panel, column, row
from ashroad.ui.widgets.text import Label, heading, section

_TELLING = {
    (Kind.FIGHTER, "Attacker"): ("ws", "bs", "s", "a", "t", "w"),
    (Kind.FIGHTER, "Target"): ("t", "w", "i", "ws", "s", "a"),
    (Kind.VEHICLE, "Attacker"): ("bs", "m", "front", "hp", "sv"),
    (Kind.VEHICLE, "Target"): ("front", "side", "rear", "hp", "hnd", "sv"),
}


class Corner(Panel):
    """The attacker or the target."""

    def __init__(self, role: str, key: str, change: Action) -> None:
        self._name, self._stats, self._kit = (
            heading(),
            Label("", "label", "muted", wrap=True),
            Label("", "small", "muted"),
        )
        self._role = role
        button = Button("Change…", change, key=key)
        button.setAccessibleName(f"Change the {role.lower()}")
        top = row(column(section(role), self._name, gap=0), button)
        top.setStretch(0, 1)
        super().__init__(column(top, self._stats, self._kit, None, gap=3))
        self._button = button

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The name matters more than the word on the button.
        self._button.setText("Change…" if self.width() >= px(240) else "…")

    def show_profile(self, profile: Profile) -> None:
        stats = (
            f"{stat_head(key)}\N{NO-BREAK SPACE}{stat_text(key, getattr(profile.stats, key))}"
            for key in _TELLING[profile.kind, self._role]
        )
        self._name.show_text(profile.name, tip=profile.name)
        self._stats.setText("\N{NO-BREAK SPACE}· ".join(stats))
        self._kit.show_text(kit_of(profile) or "No gear or skills", tip=kit_of(profile))


class Details(QWidget):
    """One row of the comparison in full, with what was assumed and what was not counted."""

    def __init__(self) -> None:
        super().__init__()
        self._name, self._bars, self._figures = (
            Label("", "heading", wrap=True),
            Bars("Endings"),
            Lines("Figures"),
        )
        self._uncounted_head, self._uncounted = section("Not counted"), Lines("Not counted")
        self._assumed = Label("", "small", "muted", wrap=True)
        self._assumed.setAccessibleName("Assumed")
        shown = (self._name, self._bars, self._figures, 6, self._uncounted_head, self._uncounted)
        self.setLayout(column(*shown, 6, section("Assumed"), self._assumed, None, gap=4))

    def show_row(self, shown: Row | None, way: Way, target: Profile) -> None:
        at_vehicle = target.kind == Kind.VEHICLE
        result = shown.result if shown and not isinstance(shown.result, str) else None
        self._name.setText(shown.entrant.name if shown else "")
        self._assumed.setText("\n\n".join(assumptions(way, at_vehicle)))
        prospects, figures = [], []
        if shown and result:
            prospects.append(Prospect(target.name, result.target))
            if len(result.attacker) > 1:
                prospects.append(Prospect(f"{shown.entrant.attacker.name}, attacking", result.attacker))
            lost = f"{'≈' * bool(result.margin)}{float(result.lost):.2f}"
            figures.append(Line(f"Target's mean {'HP' if at_vehicle else 'Wounds'} lost", lost))
        self._bars.set_bars(bars(prospects, result.margin if result else 0))
        self._figures.set_lines(figures)
        uncounted = (
            [Line(name, detail=why, tone="warning") for name, why in result.uncounted] if result else []
        )
        self._uncounted.set_lines(uncounted)
        self._uncounted_head.setVisible(bool(uncounted))
