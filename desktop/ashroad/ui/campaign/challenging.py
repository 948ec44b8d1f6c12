"""The dialog that issues a challenge."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign import challenges, holdings
from ashroad.necromunda.campaign.model import Campaign
from ashroad.services.campaign import running
from ashroad.ui.campaign.desk import Desk
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form
from ashroad.ui.widgets.text import note


def next_challenger(campaign: Campaign) -> str:
    return next((id for id in campaign.order if not challenges.has_challenged(campaign, id)), "")


def _refill(field: QComboBox, options: Sequence[tuple[str, str]]) -> None:
    """Keeps the choice, if it is still there."""
    chosen = field.currentData()
    field.blockSignals(True)
    field.clear()
    for id, label in options:
        field.addItem(label, id)
    field.setCurrentIndex(max(0, field.findData(chosen)) if chosen else 0)
    field.blockSignals(False)


def issue_challenge(desk: Desk) -> None:
    ledger, gangs = desk.ledger, desk.gang_options()
    if len(gangs) < 2:
        raise Refused("A challenge takes two gangs.")
    able = next((id for id, _ in gangs if not challenges.why_not(desk.campaign, id)), None)
    challenger = choice_field("Challenger", gangs, next_challenger(desk.campaign) or able)
    defender, stake, about = choice_field("Defender", ()), choice_field("Stake", ()), note()

    def describe() -> None:
        territory = desk.campaign.find(stake.currentData())
        gang = ledger.gang(challenger.currentData())
        about.setText(holdings.summary(desk.campaign, territory, gang) if territory else "")

    def fit() -> None:
        _refill(defender, [each for each in gangs if each[0] != challenger.currentData()])
        options = challenges.stake_options(ledger, challenger.currentData(), defender.currentData())
        _refill(stake, [(each.value, each.label + f" ({each.hint})" * bool(each.hint)) for each in options])
        describe()

    fit()
    challenger.currentIndexChanged.connect(fit)
    defender.currentIndexChanged.connect(fit)
    stake.currentIndexChanged.connect(describe)
    dialog = Dialog(desk, "Issue a challenge")
    dialog.body.addLayout(form(challenger, defender, stake))
    dialog.body.addWidget(about)
    fields = (challenger, defender, stake)
    dialog.set_action("Challenge", lambda: running.challenge(desk.store, *(f.currentData() for f in fields)))
    dialog.open()
