"""Keeps the dice dialog's bars and its list of targets in step with the dice."""

from collections.abc import Iterator

from PySide6.QtCore import QObject, QTimer

from ashroad.engine.forecast import Pause
from ashroad.engine.forms import Form, Told
from ashroad.services.battle.session import Action
from ashroad.services.odds.endings import watcher_of
from ashroad.services.odds.outlook import Outlook, Standpoint, Target, model_lists
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.odds.words import Bar, bars, figure
from ashroad.ui.odds.worker import Worker
from ashroad.ui.screen import Context

_MOST_MODELS = 3
_PATIENCE = 150  # milliseconds for which the last bars may stand in for the next


class DialogOdds(QObject):
    def __init__(self, dialog: DiceDialog, context: Context) -> None:
        super().__init__(dialog)
        self._dialog, self._context = dialog, context
        self._game = context.store.campaign().game
        self._bars, self._listing = Worker(self), Worker(self)
        self._listed_for: object = None
        self._lists: dict[str, dict[int, str]] = {}
        self._targets: list[Target] = []
        self._outlook: list[Bar] = []
        self._late = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._late.timeout.connect(self._show_waiting)
        dialog.asked.connect(self._ask)
        dialog.closed.connect(self._stop)

    def _stop(self) -> None:
        self._bars.stop()
        self._listing.stop()
        self._late.stop()
        self._listed_for, self._lists, self._targets, self._outlook = None, {}, [], []

    def _ask(self) -> None:
        action = self._dialog.dialogue
        foreseen = isinstance(action, Action) and watcher_of(self._game, action.command.name)
        if not (isinstance(action, Action) and foreseen and self._context.shows_odds):
            self._stop()
            self._dialog.set_odds([])
            return
        run, entered = action.run, self._dialog.entered()
        here = Standpoint(foreseen, action.command.model, run.start, tuple(run.answers))

        def work(pause: Pause) -> Iterator[Outlook]:
            yield here.outlook(entered, pause)

        self._bars.start(work, self._take_outlook)
        self._late.start()
        if isinstance(run.request, Form) and isinstance(entered, Told):
            self._list_targets(here, run.request, entered)
        else:
            self._listing.stop()
            self._listed_for, self._lists, self._targets = None, {}, []

    def _list_targets(self, here: Standpoint, form: Form, told: Told) -> None:
        lists = model_lists(form, told)
        # Picking another target changes nobody's chance.
        facts = {key: raw for key, raw in told.facts.items() if [key] != list(lists)}
        if (form, facts) == self._listed_for:
            return
        self._listed_for, self._lists, self._targets = (form, facts), lists, []
        self._show()
        self._listing.start(lambda pause: here.targets(lists, told, pause), self._take_target)

    def _show_waiting(self) -> None:
        self._outlook = [("Working out the odds…", None)]
        self._show()

    def _take_outlook(self, outlook: Outlook) -> None:
        self._late.stop()
        prospects = list(outlook.prospects.values())
        if len(prospects) > _MOST_MODELS:
            prospects[_MOST_MODELS - 1 : -1] = []
        self._outlook = bars(prospects, outlook.margin, "{}, from here") if prospects else []
        self._show()

    def _take_target(self, target: Target) -> None:
        self._targets.append(target)
        self._show()

    def _show(self) -> None:
        notes = {key: dict.fromkeys(models, "") for key, models in self._lists.items()}
        # A list on which nobody can go down is no list of targets.
        attacked = {each.question for each in self._targets if each.chance}
        shown = [each for each in self._targets if each.question in attacked]
        for each in shown:
            notes[each.question][each.option] = figure(each.chance, each.margin)
        self._dialog.form.annotate(notes)
        note = "The figure by each name is its chance of going down." if shown else ""
        if margin := max((each.margin for each in shown), default=0):
            note += f" ≈ marks an estimate, ±{margin} points."
        self._dialog.set_odds(self._outlook, note)
