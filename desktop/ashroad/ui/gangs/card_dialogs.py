"""The smaller dialogs of a model's card: state, skills, notes and equipment sets."""

from dataclasses import replace

from ashroad.necromunda.gang.model import EquipmentSet, Model, State
from ashroad.services.catalogue import catalogue
from ashroad.services.names import checked_name
from ashroad.services.roster import models
from ashroad.ui.catalogue.inputs import prose
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.theme import px
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import SearchField, choice_field, form, text_field, tick_field
from ashroad.ui.widgets.page import add, column, scrolling
from ashroad.ui.widgets.text import note


def edit_state(screen: GangsScreen, model: Model) -> None:
    state = choice_field("State", [(each.value, each.capitalize()) for each in State], model.state)
    others = {row.id: row.name for row in screen.store.gangs() if row.id != screen.gang.id}
    captor = choice_field(
        "Held by", [*others.items(), ("", model.captor or "Somebody else")], model.captor_id or None
    )
    fields = form(state, captor)
    state.currentIndexChanged.connect(lambda: captor.setEnabled(state.currentData() == State.CAPTIVE))
    captor.setEnabled(model.state == State.CAPTIVE)

    def save() -> None:
        captor_id = captor.currentData()
        new = State(state.currentData())
        models.set_state(
            screen.store, screen.gang.id, model.id, new, others.get(captor_id, model.captor), captor_id
        )

    dialog = Dialog(screen, f"State of {model.name}")
    add(
        dialog.body,
        fields,
        note("The dead, the lost and the retired count for nothing, and their vehicles go to the Stash."),
    )
    dialog.set_action("Save", save)
    dialog.open()


def edit_skills(screen: GangsScreen, model: Model) -> None:
    """Skills that cost nothing: starting skills, gifts and corrections."""
    sets = catalogue(screen.store).skill_sets()
    access = dict.fromkeys(model.secondary, "Secondary") | dict.fromkeys(model.primary, "Primary")
    order = sorted(sets, key=lambda name: (name not in model.primary, name not in access))
    cards = CardList("Skills")
    search = SearchField("Search, or type a new skill", cards)

    def show() -> None:
        typed = " ".join(search.text().split())
        sought = typed.casefold()
        known = [
            Card(name, name, "Choose it to take it away")
            for name in model.skills
            if sought in name.casefold()
        ]
        sections = [Section("Known", known)]
        for name in order:
            found = (
                s
                for s in sets[name]
                if sought in f"{s.name} {name}".casefold() and s.name not in model.skills
            )
            sections.append(
                Section(
                    name, [Card(s.name, s.name, s.effect, tip=s.effect) for s in found], access.get(name, "")
                )
            )
        if typed and not any(card.id.casefold() == sought for each in sections for card in each.cards):
            sections.append(Section("Not in the catalogue", [Card(typed, typed)]))
        cards.set_sections([each for each in sections if each.cards])
        cards.select(next((id for id in cards.ids() if typed or id not in model.skills), None))

    def save() -> None:
        skill = checked_name(cards.current or "", "skill")
        if skill in model.skills:
            new = replace(model, skills=tuple(each for each in model.skills if each != skill))
            texts = f"Take {skill} from {model.name}", f"{model.name} lost {skill}"
        else:
            new = replace(model, skills=(*model.skills, skill))
            texts = f"Give {skill} to {model.name}", f"{model.name} gained {skill}"
        models.update(screen.store, screen.gang.id, new, *texts)

    dialog = Dialog(screen, f"Skills of {model.name}", "For no XP and no cost", width=720, height=620)
    add(dialog.body, search, cards)
    search.textChanged.connect(show)
    cards.activated.connect(dialog.accept)
    dialog.set_action("Add or take away", save)
    show()
    dialog.open()


def edit_notes(screen: GangsScreen, model: Model) -> None:
    notes = prose("Notes", model.notes)
    notes.widget.setFixedHeight(px(260))

    def save() -> None:
        what, new = f"the notes on {model.title}", replace(model, notes=notes.read())
        models.update(screen.store, screen.gang.id, new, f"Change {what}", f"Changed {what}")

    dialog = Dialog(screen, "Notes", model.title, width=620)
    dialog.body.addWidget(notes.widget)
    dialog.set_action("Save", save, "Ctrl+Enter")
    dialog.open()


def edit_set(screen: GangsScreen, model: Model, old: EquipmentSet | None = None) -> None:
    name = text_field("Name", old.name if old else f"Set {len(model.sets) + 1}")
    ticks = {item.id: tick_field(item.name, not old or item.id not in old.left_out) for item in model.items}

    def save() -> None:
        left_out = tuple(id for id, tick in ticks.items() if not tick.isChecked())
        new = replace(old or EquipmentSet(name=""), name=checked_name(name.text(), "set"), left_out=left_out)
        sets = tuple(new if each is old else each for each in model.sets) + (() if old else (new,))
        what = f"the set {new.name} for {model.name}"
        models.update(
            screen.store, screen.gang.id, replace(model, sets=sets), f"Save {what}", f"Saved {what}"
        )
        screen.choose(model.id, new.id)

    dialog = Dialog(screen, "Equipment set", model.name, height=min(640, 300 + 32 * len(ticks)))
    about = note("Tick what this set takes into battle. An item is paid for once, however many sets have it.")
    add(dialog.body, form(name), about, scrolling(column(*ticks.values(), None)))
    dialog.set_action("Save", save)
    dialog.open()
