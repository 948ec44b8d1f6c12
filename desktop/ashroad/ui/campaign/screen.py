"""The Campaign screen: its pages, and the bar that moves the campaign on."""

from collections.abc import Callable
from functools import partial

from ashroad.necromunda.campaign import calendar
from ashroad.necromunda.campaign.model import Style
from ashroad.services.campaign import running
from ashroad.services.campaign.business import Business
from ashroad.services.campaign.state import open_ledger
from ashroad.store.records import Change
from ashroad.ui.campaign import rulings, setup
from ashroad.ui.campaign.battles import Battles
from ashroad.ui.campaign.desk import Desk, Page
from ashroad.ui.campaign.history import History
from ashroad.ui.campaign.overview import Overview
from ashroad.ui.campaign.roads import Roads
from ashroad.ui.campaign.territories import Territories
from ashroad.ui.campaign.territory_form import TerritoryForm
from ashroad.ui.screen import Context
from ashroad.ui.widgets.button import Action, Button, show_menu
from ashroad.ui.widgets.dialog import top_dialog
from ashroad.ui.widgets.page import EmptyState, TopBar, column, holder, row
from ashroad.ui.widgets.text import title

_PAGES: dict[str, tuple[str, Callable[[Desk], Page]]] = {
    "Standings": ("S", Overview),
    "Map": ("M", Roads),
    "Territories": ("T", Territories),
    "Battles": ("B", Battles),
    "History": ("H", History),
}


class CampaignScreen(Desk):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._tab = "Standings"
        self._pages: dict[str, Page] = {}
        self._fresh: set[str] = set()
        self._tabs = {
            name: Button(name, partial(self.show_page, name), key=key, kind="quiet")
            for name, (key, _) in _PAGES.items()
        }
        for button in self._tabs.values():
            button.setCheckable(True)
        self._title = title("Campaign")
        self._settings = Button("Settings…", partial(setup.edit_settings, self), key="E")
        self.bind("E", self._settings.click)
        self._arbitrate = Button("Arbitrate", self._offer_rulings, key="A")
        self._next = Button("", self._go_on, key="Ctrl+N", kind="primary")
        self._body = column(gap=0)
        self._work = holder(self._body)
        found = Button("Go to Gangs", partial(context.go, "gangs"), kind="primary")
        self._empty = EmptyState(
            "campaign", "No gangs yet", "Found or import the gangs, and their standings appear here.", found
        )
        self._tab_row = holder(row(*self._tabs.values(), gap=0))
        bar = TopBar(self._title, self._tab_row, None, self._settings, self._arbitrate, self._next)
        bar.spare(self._title, 1150)
        bar.spare(self._settings, 1020)
        self.setLayout(column(bar, self._work, self._empty, gap=0))

    def store_changed(self, change: Change) -> None:
        if change.kinds != {Business.slot}:
            self._read()

    def refresh(self) -> None:
        self._read()
        if top_dialog(self) is None and (unfinished := Business.resume(self.store)):
            self.play(unfinished)

    def _read(self) -> None:
        self.ledger = open_ledger(self.store)
        self._fresh.clear()
        playing = bool(self.ledger.players)
        for widget in (self._work, self._tab_row, self._arbitrate, self._next):
            widget.setVisible(playing)
        self._empty.setVisible(not playing)
        mapped = self.campaign.style == Style.ASH_WASTES
        self._tabs["Map"].setVisible(mapped)
        self._next.setText(self._next_step()[0])
        self.show_page("Standings" if self._tab == "Map" and not mapped else self._tab)

    def arrive(self, argument: object) -> None:
        """Takes the id of a battle to show."""
        page = self.show_page("Battles")
        if isinstance(page, Battles):
            page.select(str(argument))

    def show_page(self, name: str) -> Page:
        if name not in self._pages:
            self._pages[name] = _PAGES[name][1](self)
            self._body.addWidget(self._pages[name])
        page, turned, self._tab = self._pages[name], name != self._tab, name
        if name not in self._fresh:
            page.refresh()
            self._fresh.add(name)
        for each, button in self._tabs.items():
            button.setChecked(each == name)
        for other in self._pages.values():
            if other is not page:
                other.hide()
        page.show()
        if turned:
            page.setFocus()
        return page

    def _next_step(self) -> tuple[str, Action]:
        campaign = self.campaign
        unstarted = campaign.style == Style.FREE_FORM and campaign.cycle == 1 and not campaign.territories
        if campaign.ended or unstarted:
            return "Start a campaign…", partial(setup.start_campaign, self)
        if calendar.is_last(campaign):
            return "End the campaign", partial(running.end, self.store)
        return "Begin Downtime" if calendar.downtime_is_next(campaign) else "Next cycle", self._advance

    def _go_on(self) -> None:
        self._next_step()[1]()

    def _advance(self, downtime: bool = False) -> None:
        self.play(running.advance(self.store, downtime=downtime))

    def _offer_rulings(self) -> None:
        campaign = self.campaign
        free, live = campaign.style == Style.FREE_FORM, not campaign.ended
        entries: list[tuple[str, Action | None] | None] = [
            ("Adjust a gang…", partial(rulings.adjust, self)),
            ("Add a territory…", partial(TerritoryForm, self)),
            ("Add a resource…", partial(rulings.edit_resource, self)),
            ("Award a Triumph…", partial(rulings.award, self)),
        ]
        if campaign.style == Style.ASH_WASTES:
            entries.append(("Traders and Raiders…", partial(rulings.set_role, self)))
        entries.append(None)
        if free and live:
            entries += [("Next cycle", self._advance), ("Begin Downtime", partial(self._advance, True))]
        entries += [
            ("Set the cycle…", partial(rulings.set_cycle, self)),
            ("End the campaign", partial(running.end, self.store) if live else None),
            ("Start a campaign…", partial(setup.start_campaign, self)),
            ("Settings…", self._settings.click),
        ]
        show_menu(self._arbitrate, entries)
