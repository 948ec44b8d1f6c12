"""Two stored gangs taken through the post-battle sequence, with scripted dice."""

import shutil
from copy import copy
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from ashroad.engine.events import Tally
from ashroad.engine.forms import Pick, Tick, Told
from ashroad.engine.game import Command
from ashroad.engine.rolls import Roll, Thrown
from ashroad.necromunda.aftermath.checklist import hands
from ashroad.necromunda.gang.stats import current_stats
from ashroad.services.aftermath import checklists, drafts, results
from ashroad.services.aftermath.errands import Errand
from ashroad.services.aftermath.preview import preview
from ashroad.services.battle import battles, codec
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from ashroad.store.store import Store
from tests.support import auto
from tests.support.rosters import Roster


def told(form, given):
    """An answer with options named by their labels. A bare label answers the form's first question."""
    facts = dict(given) if isinstance(given, dict) else {form.questions[0].key: given}
    for question in form.questions:
        if question.key in facts and isinstance(question, Pick | Tick):
            place, labels = [option.label for option in question.options].index, facts[question.key]
            facts[question.key] = place(labels) if isinstance(question, Pick) else tuple(map(place, labels))
    return Told(facts)


def finish(dialogue, *forms, others=None, **dice):
    """Forms that are left out take their defaults. Every die given must be thrown, and no other.

    `others` gives the face of any die that is not in the script.
    """
    left, forms = {kind: list(faces) for kind, faces in dice.items()}, iter(forms)

    def faces(throw):
        assert left.get(throw.kind) or others, f"No {throw.kind} die for {request.title}"
        script = left.get(throw.kind)
        return tuple(script.pop(0) if script else others(throw.die.faces) for _ in range(throw.number))

    while request := dialogue.request:
        rolled = isinstance(request, Roll)
        dialogue.run.answer(
            Thrown(tuple(map(faces, request.throws))) if rolled else told(request, next(forms, {}))
        )
    assert not any(left.values()), f"Dice left over: {left}"
    dialogue.settle()
    return dialogue


def d66(*numbers):
    return [digit for number in numbers for digit in divmod(number, 10)]


def labels(dialogue):
    """The options of the question in hand."""
    assert not isinstance(dialogue.request, Roll)
    return [option.label for option in dialogue.request.questions[0].options]


class Feud:
    """`feud["Wick"]` is a model as it now stands, by its own name or its vehicle's."""

    def __init__(self, store):
        self.store = store
        self.us, self.them = Roster(store, "Saints", "Orlock", 2000), Roster(store, "Kin", "Goliath", 2000)
        self.us.hire("Road Captain", "Marrow")
        self.us.hire("Road Sergeant", "Vesper")
        self.us.hire("Gunner", "Wick", "Autogun", "Flak armour")
        self.us.hire("Greenhorn", "Pip")
        self.us.vehicle("Ridgerunner", "Tick", "Mining laser", "Crash cage", "Nitro burner", "Headlights")
        self.them.hire("Forge Tyrant", "Korg")
        self.them.hire("Bruiser", "Dross")
        self.them.vehicle("Light Vehicle", "Ember")
        self.battle = ""

    def on(self, store):
        """The same feud, in another store that holds it."""
        feud = copy(self)
        feud.us, feud.them = copy(self.us), copy(self.them)
        feud.store = feud.us.store = feud.them.store = store
        return feud

    def roster(self, name):
        return next(r for r in (self.us, self.them) if any(name in (m.name, m.title) for m in r.gang.models))

    def __getitem__(self, name):
        return next(model for model in self.roster(name).gang.models if name in (model.name, model.title))

    def stats(self, name):
        return current_stats(self[name])

    def edit(self, name, /, **fields):
        self.roster(name).edit(self[name].id, **fields)

    def buy(self, name, *goods):
        self.roster(name).buy(self[name].id, *goods)

    def damage(self, name):
        return [harm.name for harm in self[name].vehicle.damage]

    def injuries(self, name):
        return [harm.name for harm in self[name].injuries]

    def free(self):
        return [hand.label for hand in hands(self.us.gang, checklists.load(self.store, self.us.id))]

    # The results.

    def log(self, *down, winner=None):
        self.battle = results.log_battle(self.store, [self.us.id, self.them.id])
        results.set_winners(self.store, self.battle, [winner.id] if winner else [])
        for name in down:
            auto.set_casualty(self.store, self.battle, self[name].id)
        return self

    def mark(self, name, /, **fields):
        row = results.load(self.store, self.battle).row(self[name].id)
        results.set_row(self.store, self.battle, replace(row, **fields), "Mark")
        return self

    @property
    def preview(self):
        return preview(self.store, drafts.load(self.store, self.battle))

    def revise(self, name, *ids, forms=(), **dice):
        finish(Errand(self.store, name, self.battle, *ids), *forms, **dice)
        return self

    def apply(self, *forms, **dice):
        self.revise("roll", forms=forms, **dice)
        results.apply(self.store, self.battle)
        return self

    # Errands. A name stands for its model's id, or a vehicle's for the vehicle's.

    def begin(self, errand, name="", *ids, gang=None):
        model = self[name] if name else None
        about = [(model.vehicle if model.name != name else model).id] if model else []
        return Errand(self.store, errand, (gang or (self.roster(name) if name else self.us)).id, *about, *ids)

    def do(self, errand, name="", *forms, **dice):
        return finish(self.begin(errand, name), *forms, **dice)


class Tracked:
    """The feud's gangs in a battle on the tracker, less those left at home."""

    def __init__(self, feud, *at_home):
        self.feud, left_out = feud, {feud[name].id for name in at_home}
        crews = [Crew(battles.force(feud.store, roster.id), left_out) for roster in (feud.us, feud.them)]
        feud.battle = battles.start(feud.store, crews)
        self.session = Session(feud.store, feud.battle, Random(1))
        self._play(Command("begin"))

    def _play(self, command, *forms, **dice):
        action = self.session.begin(command)
        if action.request:
            # High dice keep everybody's nerve.
            finish(action, *forms, others=(lambda faces: faces[-1]) if forms else Random(1).choice, **dice)

    def correct(self, name, status, **dice):
        self._play(Command("correct", self.feud[name].id), status, **dice)

    def fell(self, name, by):
        """Records a Move's result, since that can be taken twice. The casualty is only Out Cold."""
        vehicle = self.feud[name].vehicle
        ending = {"vehicle_status": "Wrecked"} if vehicle else {"fighter_status": "Out of Action"}
        command = Command("record", self.feud[by].id, "move")
        self._play(command, {"target": name, **ending}, lasting_injury=d66(15))

    def lose(self, name, item):
        lost = codec.event_json(Tally("lost", self.feud[name].id, item), {})
        self.feud.store.append_group(self.session.id, "Ammo", [lost])
        self.session.reload()

    def end(self):
        self._play(Command("end_battle"))


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    with Store.create(
        tmp_path_factory.mktemp("feud") / "feud.ashroad", name="Feud", game="necromunda"
    ) as store:
        return Feud(store)


@pytest.fixture
def feud(founded, tmp_path):
    """On a copy of one file, since hiring takes longer than most tests."""
    with Store(Path(shutil.copy(founded.store.path, tmp_path))) as store:
        yield founded.on(store)
