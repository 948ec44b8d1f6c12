"""The dialogs of the Forces screen."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ashroad.commands.profile import Profile, ProfileForm
from ashroad.commands.settings import Settings, settings_form, settings_from
from ashroad.engine.forms import LONGEST_TEXT, Facts, Form, Told
from ashroad.services.forces import roster
from ashroad.store.store import Store
from ashroad.ui.dice.form import FormView
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, text_field
from ashroad.ui.widgets.page import add, column, scrolling
from ashroad.ui.widgets.text import note


def ask_text(near: QWidget, heading: str, label: str, text: str, save: Callable[[str], object]) -> None:
    dialog, field = Dialog(near, heading), text_field(label, text)
    field.setMaxLength(LONGEST_TEXT)
    dialog.body.addLayout(form(field))
    dialog.set_action("Save", lambda: save(field.text()))
    dialog.open()


def _ask(dialog: Dialog, asked: Form, view: FormView, save: Callable[[Facts], object]) -> None:
    view.show_form(asked)
    dialog.set_action("Save", lambda: save(asked.read(view.told())))
    dialog.open()


def ask_profile(near: QWidget, heading: str, start: Profile, save: Callable[[Profile], object]) -> None:
    sheet, view, dialog = ProfileForm(heading, start), FormView(), Dialog(near, heading, width=660)
    add(dialog.body, note(sheet.form.text), view)
    _ask(dialog, sheet.form, view, lambda facts: save(sheet.profile(facts)))


def edit_settings(near: QWidget, store: Store) -> None:
    asked, view = settings_form(roster.settings(store)), FormView()
    usual = Told({question.key: question.usual() for question in settings_form(Settings()).questions})
    dialog = Dialog(near, "Settings", "for battles that start from now on", width=900, height=690)
    add(dialog.body, note(f"{asked.text} Separate restrictions with commas."), scrolling(column(view, None)))
    dialog.footer.addWidget(Button("This project's defaults", lambda: view.show_form(asked, usual)))
    _ask(dialog, asked, view, lambda facts: roster.set_settings(store, settings_from(asked, facts)))
