"""The dialog that adds or changes a territory."""

from dataclasses import replace

from ashroad.necromunda.campaign import dealing, holdings, roads
from ashroad.necromunda.campaign.deck import DECK, MINE_WORKINGS
from ashroad.necromunda.campaign.model import Pay, Style, Terms, Territory
from ashroad.services.campaign import arbitration
from ashroad.ui.campaign.desk import Desk
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form, number_field, text_field, tick_field
from ashroad.ui.widgets.page import row
from ashroad.ui.widgets.text import Label, note


def _blank() -> Territory:
    return Territory(name="", terms=Terms(Pay(1, 10)))


class TerritoryForm(Dialog):
    def __init__(self, desk: Desk, old: Territory | None = None) -> None:
        super().__init__(desk, old.name if old else "Add a territory", width=620)
        self._desk, self._old = desk, old
        self._base = old or _blank()
        self._stock = self._on_offer()
        self._source = choice_field("From", [("", "One of our own"), *((name, name) for name in self._stock)])
        self._name, self._boon = (
            text_field("Name"),
            text_field("Other boons", placeholder="Shown as a reminder"),
        )
        self._holder = choice_field("Held by", desk.gang_options("Nobody"), self._base.holder)
        self._home = tick_field("A home, which is never lost", self._base.home)
        self._own = tick_field("Our own terms, in place of the book's")
        self._dice, self._times = (
            number_field("Income dice", most=20),
            number_field("Income multiplier", most=9999),
        )
        self._reputation = number_field("Reputation", most=99)
        self._workers = number_field("Captives at work", self._base.workers, most=20)
        self._reason, self._about = text_field("Reason", placeholder="For the history"), note()
        self._income = row(self._dice, Label("D6 ×"), self._times, Label("credits"), None)
        self._form = form(
            *(() if old else (self._source,)),
            *(self._name, self._holder, self._workers, self._home, self._own),
            *(("Income", self._income), self._reputation, self._boon),
            *((self._reason,) if old else ()),
        )
        self.body.addWidget(self._about)
        self.body.addLayout(self._form)
        if old:
            self.footer.addWidget(Button("Remove", self._remove, kind="danger"))
        self.set_action("Save" if old else "Add", self._save)
        self._fill()
        self._source.currentIndexChanged.connect(self._take_from_stock)
        self._holder.currentIndexChanged.connect(self._show)
        self._own.toggled.connect(self._show)
        self.open(self._holder if old else self._name)

    def _on_offer(self) -> dict[str, Territory]:
        campaign = self._desk.campaign
        if campaign.style != Style.ASH_WASTES:
            return {name: dealing.card(name) for name in sorted(DECK)}
        missing = roads.SECTIONS.keys() - {each.road for each in campaign.territories}
        return {each.name: each for each in map(dealing.road, sorted(missing))}

    def _take_from_stock(self) -> None:
        self._base = self._stock.get(self._source.currentData()) or _blank()
        self._fill()

    def _fill(self) -> None:
        base = self._base
        terms = holdings.terms(
            self._desk.campaign, replace(base, policed=False), self._desk.ledger.gangs.get(base.holder)
        )
        self._name.setText(base.name)
        self._own.setChecked(base.terms is not None)
        self._dice.setValue(terms.income.dice)
        self._times.setValue(terms.income.times)
        self._reputation.setValue(terms.reputation)
        self._boon.setText(terms.boon)
        self._show()

    def _show(self) -> None:
        own, territory = self._own.isChecked(), self._entered()
        self._form.setRowVisible(self._own, bool(territory.card or territory.road))
        self._form.setRowVisible(self._workers, holdings.rule_of(territory) == MINE_WORKINGS)
        self._form.setRowVisible(self._income, own)
        self._form.setRowVisible(self._reputation, own)
        self._form.setRowVisible(self._boon, own)
        self._home.setEnabled(bool(territory.holder))
        gang = self._desk.ledger.gangs.get(territory.holder)
        self._about.show_text("" if own else holdings.summary(self._desk.campaign, territory, gang))

    def _entered(self) -> Territory:
        terms = Terms(
            Pay(self._dice.value(), self._times.value()), self._reputation.value(), self._boon.text()
        )
        holder = self._holder.currentData()
        return replace(
            self._base,
            name=self._name.text(),
            terms=terms if self._own.isChecked() else None,
            holder=holder,
            home=self._home.isChecked(),
            policed=self._base.policed and holder == self._base.holder,
            workers=self._workers.value(),
        )

    def _save(self) -> None:
        if self._old:
            arbitration.change_territory(self._desk.store, self._entered(), self._reason.text())
        else:
            arbitration.add_territory(self._desk.store, self._entered())

    def _remove(self) -> None:
        arbitration.remove_territory(self._desk.store, self._base, self._reason.text())
        self.dismiss()
