"""The arbitrator's dialogs."""

from collections.abc import Callable

from PySide6.QtWidgets import QLayout, QWidget

from ashroad.necromunda.campaign import calendar
from ashroad.necromunda.campaign.model import Resource
from ashroad.necromunda.campaign.standings import triumphs
from ashroad.services.campaign import arbitration
from ashroad.ui.campaign.desk import Desk
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form, number_field, text_field
from ashroad.ui.widgets.text import Label, note

Field = QWidget | tuple[str, QWidget | QLayout]


def _ruling(
    desk: Desk,
    heading: str,
    verb: str,
    act: Callable[[str], object],
    *fields: Field,
    text: str = "",
    focus: QWidget | None = None,
) -> None:
    reason = text_field("Reason", placeholder="For the history")
    dialog = Dialog(desk, heading)
    dialog.body.addLayout(form(*fields, reason))
    if text:
        dialog.body.addWidget(note(text))
    dialog.set_action(verb, lambda: act(reason.text()))
    dialog.open(focus)


def adjust(desk: Desk, gang_id: str | None = None, what: str | None = None) -> None:
    gang = choice_field("Gang", desk.gang_options(), gang_id)
    figure = choice_field("What", list(arbitration.figures(desk.campaign).items()), what)
    by, result = number_field("Change", 0, -99_999), Label()

    def show() -> None:
        old = arbitration.figure(desk.store, desk.ledger, gang.currentData(), figure.currentData())
        result.setText(f"{old:,} → {old + by.value():,}" if by.value() else f"{old:,}")

    def act(reason: str) -> None:
        arbitration.adjust(desk.store, gang.currentData(), figure.currentData(), by.value(), reason)

    show()
    for signal in (gang.currentIndexChanged, figure.currentIndexChanged, by.valueChanged):
        signal.connect(show)
    _ruling(
        desk, "Adjust a gang", "Adjust", act, gang, figure, by, ("Total", result), focus=by if what else None
    )


def set_cycle(desk: Desk) -> None:
    last = calendar.length(desk.campaign.settings) or 999
    cycle = number_field("Cycle", desk.campaign.cycle, 1, last)
    text = "This only moves the calendar: no income is paid, and no Downtime step is taken."
    text += " The campaign reopens, and its Triumphs are taken back." * desk.campaign.ended
    _ruling(
        desk,
        "Set the cycle",
        "Set",
        lambda why: arbitration.set_cycle(desk.store, cycle.value(), why),
        cycle,
        text=text,
    )


def set_role(desk: Desk) -> None:
    gang = choice_field("Gang", desk.gang_options())
    role = choice_field("Role", [("", "Traders"), ("raider", "Raiders")])

    def show() -> None:
        role.setCurrentIndex(gang.currentData() in desk.campaign.raiders)

    def act(reason: str) -> None:
        arbitration.set_role(desk.store, gang.currentData(), bool(role.currentData()), reason)

    show()
    gang.currentIndexChanged.connect(show)
    _ruling(desk, "Traders and Raiders", "Change", act, gang, role)


def award(desk: Desk) -> None:
    titles = [*(each.title for each in triumphs(desk.campaign, ())), *(a.title for a in desk.campaign.awards)]
    title = choice_field("Triumph", [(each, each) for each in dict.fromkeys(titles)])
    title.setEditable(True)
    gang = choice_field("Gang", [*desk.gang_options(), ("", "Nobody")])

    def act(reason: str) -> None:
        arbitration.award(desk.store, title.currentText(), gang.currentData(), reason)

    _ruling(desk, "Award a Triumph", "Award", act, title, gang, text="Pick one, or type a title of your own.")


def edit_resource(desk: Desk, resource: Resource | None = None) -> None:
    name = text_field("Name", resource.name if resource else "", "Water, favours, archaeotech…")
    dialog = Dialog(desk, f"Edit {resource.name}" if resource else "Add a resource")
    dialog.body.addLayout(form(name))
    if resource:

        def remove() -> None:
            arbitration.remove_resource(desk.store, resource)
            dialog.dismiss()

        dialog.footer.addWidget(Button("Remove", remove, kind="danger"))
    id = resource.id if resource else ""
    dialog.set_action(
        "Save" if resource else "Add", lambda: arbitration.name_resource(desk.store, name.text(), id)
    )
    dialog.open()
