"""Whatever a player types shows as typed. A crawler opens all that it can reach and reads what Qt shows."""

import re
from html import unescape

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QMenu,
    QToolTip,
    QWidget,
)

from ashroad.services.aftermath.errands import Errand
from ashroad.services.campaign import accounts
from ashroad.services.exchange import exporting
from ashroad.services.roster.books import load_gangs
from ashroad.store.store import Store
from ashroad.ui.printing.document import CARDS, REFERENCE, ROSTER, Order, pages, paper_layout
from ashroad.ui.printing.setting import Shaped
from ashroad.ui.screens import GAMES
from ashroad.ui.widgets.painted import Painted
from tests.support.ui import _unescaped
from tests.support.well_used import BUILDERS, build

# Whatever Qt makes of the rest, the first two letters are left to find it by.
MARK = "Qz<b>x</b>&y"
SCREENS = [(game, screen.name) for game in BUILDERS for screen in GAMES[game].screens]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marked")
    return {game: build(folder / f"{game}.ashroad", game, MARK) for game in BUILDERS}


def sightings(texts):
    """How often the mark shows. It may be in capitals or cut short, but not changed."""
    found = [(text, rest) for text in texts for rest in re.findall(r"(?i)(?=(qz[^…]*))", text)]
    for text, rest in found:
        assert MARK.lower().startswith(rest[: len(MARK)].lower()), text
    return len(found)


def rendered(text):
    return QTextDocumentFragment.fromHtml(text).toPlainText() if GuiQt.mightBeRichText(text) else text


def shown(root):
    for widget in (root, *root.findChildren(QWidget)):
        if not widget.isVisible():
            continue
        yield rendered(widget.toolTip())
        if isinstance(widget, QLabel):
            yield widget.text() if widget.textFormat() == Qt.TextFormat.PlainText else rendered(widget.text())
        elif isinstance(widget, QAbstractButton):
            yield _unescaped(QAbstractButton.text(widget))
        elif isinstance(widget, QMenu):
            yield from (_unescaped(action.text()) for action in widget.actions())
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, Painted):
            yield from (text for spot in widget.spots() for text in (spot.text, spot.detail, spot.tip))


class Crawler:
    """Presses each thing once, and follows whatever dialog, menu or page it brings up."""

    def __init__(self, ui, screen):
        self.ui, self.screen = ui, screen
        self.pressed, self.sightings, self.places = set(), 0, set()

    def top(self):
        return QApplication.activePopupWidget() or self.ui.dialog or self.ui.screen

    def targets(self, top):
        """With a key for each. A few of a list's rows stand for all of them."""
        if isinstance(top, QMenu):
            for action in top.actions():
                if action.isEnabled() and action.text():
                    yield action.text().split()[0], top, top.actionGeometry(action)
            return
        for widget in top.findChildren(QWidget):
            if not (widget.isVisible() and widget.isEnabled()):
                continue
            if isinstance(widget, QAbstractButton) and widget is not getattr(top, "cancel_button", None):
                yield re.sub(r"[\w ]*Qz.*", "", widget.text()), widget, widget.rect()
            elif isinstance(widget, Painted) and type(widget).mousePressEvent is not QWidget.mousePressEvent:
                for n, spot in enumerate(widget.spots()[: 6 if top is self.ui.screen else 1]):
                    yield (widget.accessibleName(), n), widget, spot

    def run(self, most):
        ui = self.ui
        for _ in range(most):
            top = self.top()
            self.sightings += sightings([*shown(top), ui.message])
            self.places.add(top.accessibleName())
            fresh = [each for each in self.targets(top) if each[0] not in self.pressed]
            # The last made comes first, so that a page is done with before the next tab. Removals wait.
            fresh.reverse()
            fresh.sort(key=lambda each: bool(re.match("Delete|Remove|End|Undo|All b", str(each[0]))))
            if fresh:
                key, widget, place = fresh[0]
                self.pressed.add(key)
                rect = widget.reveal(place) if isinstance(widget, Painted) else place
                QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=rect.center())
            elif isinstance(top, QMenu):
                top.close()
            elif ui.dialog:
                ui.dialog.reject()
            else:
                return
            for chooser in ui.window.findChildren(QFileDialog):
                chooser.reject()
            if ui.window.screen_name != self.screen:
                ui.window.go(self.screen)
            ui.settle()


@pytest.fixture
def opened(drive, marked, tmp_path):
    def start(game, *, mid_roll=False):
        path = tmp_path / "copy.ashroad"
        path.write_bytes(marked[game].read_bytes())
        with Store(path) as store:
            if not mid_roll and (errand := Errand.resume(store)):
                errand.cancel()
        return drive(path)

    return start


@pytest.mark.parametrize(("game", "screen"), SCREENS)
def test_on_every_screen_and_in_its_dialogs_menus_and_tooltips(opened, game, screen):
    ui = opened(game, mid_roll=screen == "aftermath")
    ui.window.go(screen)
    ui.settle()
    crawler = Crawler(ui, screen)
    crawler.run(most=150)
    assert crawler.sightings
    assert len(crawler.places) > 1
    while popup := QApplication.activePopupWidget():
        popup.close()


@pytest.mark.parametrize("entry", ["Rename campaign", "Restore a backup", "Export a gang", "Print"])
def test_in_the_menu_bar_and_its_dialogs(opened, entry):
    ui = opened("necromunda")
    ui.menu("Edit")
    assert sightings(shown(QApplication.activePopupWidget()))
    QApplication.activePopupWidget().close()
    ui.menu("File", entry)
    assert sightings([*shown(ui.window), *ui.texts()])
    assert sightings([ui.window.windowTitle()])


def test_in_a_painted_tooltip(opened):
    ui = opened("necromunda")
    ui.window.go("battle")
    ui.dialog.reject()
    ui.settle()
    cards = ui.find("Models")
    point = next(spot for spot in cards.spots() if MARK in spot.tip).rect.center()
    QApplication.sendEvent(cards, QHelpEvent(QEvent.Type.ToolTip, point, QPoint()))
    assert sightings([rendered(QToolTip.text())])
    QToolTip.hideText()


@pytest.mark.usefixtures("qapp")
def test_in_printouts_reports_and_exports(marked):
    with Store(marked["necromunda"], read_only=True) as store:
        for gang in load_gangs(store):
            sheets = pages(Order(gang, (CARDS, ROSTER, REFERENCE)), paper_layout("A4", False))
            things = [mark.thing for page in sheets for _, _, marks in page for mark in marks]
            assert sightings(thing.layout.text() for thing in things if isinstance(thing, Shaped))
            assert sightings([exporting.as_csv(store, gang.id).decode()])
            assert sightings([exporting.as_text(store, gang.id).decode()])
        for battle in store.battles():
            told = accounts.account(store, battle.id)
            assert sightings([accounts.as_text(told)])
            assert sightings([unescape(re.sub("<[^>]*>", "\n", accounts.as_html(told)))])


def test_the_crawler_notices_text_that_qt_takes_as_markup(qtbot):
    for widget in (QLabel(f"<i>{MARK}"), QMenu()):
        qtbot.addWidget(widget)
        widget.addAction(MARK)
        widget.show()
        with pytest.raises(AssertionError, match="Qz"):
            sightings(shown(widget))
        widget.close()
