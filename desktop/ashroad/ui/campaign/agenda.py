"""This cycle's business: challenges, Downtime and the race for the Triumphs."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from PySide6.QtWidgets import QWidget

from ashroad.necromunda.aftermath.promotion import promotable
from ashroad.necromunda.campaign import challenges, dealing
from ashroad.necromunda.campaign.model import Answer, Challenge
from ashroad.necromunda.campaign.standings import Standing, Triumph, triumphs
from ashroad.services.battle.battles import Fixture
from ashroad.services.campaign import running
from ashroad.ui.campaign.challenging import issue_challenge, next_challenger
from ashroad.ui.campaign.desk import Desk
from ashroad.ui.widgets.button import Button, show_menu
from ashroad.ui.widgets.lines import Line, Lines
from ashroad.ui.widgets.page import Panel, column, holder, row, scrolling
from ashroad.ui.widgets.text import Label, section
from ashroad.ui.widgets.tiles import Tile, TileGrid
from ashroad.ui.widgets.toast import refusals


def _race(triumph: Triumph) -> Line:
    names = ", ".join(gang.name for gang in triumph.leaders)
    state = names if triumph.winner else f"Tied: {names}" if names else "Nobody yet"
    return Line(triumph.title, f"{triumph.figure:,}" * bool(triumph.figure), state, tip=triumph.measure)


class Agenda(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._late_names = Label("", "label", wrap=True)
        deal = Button("Deal them in", lambda: desk.play(running.deal_in(desk.store)), key="D")
        self._late = Panel(column(self._late_names, row(deal, None)), "warning")

        self._chores = TileGrid("Downtime", 999)
        self._chores.pressed.connect(self._do_chore)
        done = "Recovery is over and Captives are home. Battles now pay no credits or Reputation."
        self._downtime = holder(
            column(section("Downtime"), Label(done, "small", "muted", wrap=True), self._chores, 4, gap=6)
        )

        self._turn = Label("", "small", "muted", wrap=True)
        self._tiles = TileGrid("Challenges", 999)
        self._tiles.pressed.connect(self._offer)
        add = Button("Challenge…", partial(issue_challenge, desk), key="C")
        self._challenges = holder(
            column(row(section("Challenges"), None, add), self._turn, self._tiles, 4, gap=6)
        )

        self._triumphs_name, self._triumphs = section(), Lines("Triumphs")
        triumphs = column(self._triumphs_name, self._triumphs, gap=0)
        self.setLayout(
            column(scrolling(column(self._late, self._challenges, self._downtime, triumphs, None)))
        )

    def refresh(self, rows: Sequence[Standing]) -> None:
        campaign, ledger = self._desk.campaign, self._desk.ledger
        late = dealing.latecomers(campaign, ledger.players)
        self._late.setVisible(bool(late))
        self._late_names.setText(f"New to the campaign: {', '.join(gang.name for gang in late)}.")
        self._downtime.setVisible(campaign.downtime)
        self._chores.set_tiles(self._downtime_tiles() if campaign.downtime else [])
        self._challenges.setVisible(not campaign.ended)
        self._turn.show_text(self._whose_turn())
        self._tiles.set_tiles([self._tile(each) for each in self._open()])
        self._triumphs_name.setText("Triumphs" if campaign.ended else "Triumphs, as things stand")
        awarded = [
            Line(a.title, "Awarded", ledger.gang(a.gang_id).name, "good", strong=True)
            for a in campaign.awards
        ]
        titles = {line.name.casefold() for line in awarded}
        rest = (each for each in triumphs(campaign, rows) if each.title.casefold() not in titles)
        unwon = (
            Line(each.title, "", "Not awarded", "muted") if campaign.ended else _race(each) for each in rest
        )
        self._triumphs.set_lines([*awarded, *unwon])

    def _whose_turn(self) -> str:
        campaign = self._desk.campaign
        if gang_id := next_challenger(campaign):
            return f"{self._desk.ledger.gang(gang_id).name} challenge next."
        settled = sum(each.answer != Answer.OPEN for each in campaign.challenges)
        return (
            f"{settled} settled this cycle."
            if settled
            else ""
            if campaign.challenges
            else "None yet this cycle."
        )

    def _versus(self, challenge: Challenge) -> str:
        return " v ".join(
            self._desk.ledger.gang(id).name for id in (challenge.challenger, challenge.defender)
        )

    def _tile(self, challenge: Challenge) -> Tile:
        stake = challenges.stake_text(self._desk.campaign, challenge)
        text = "\n".join(dict.fromkeys(filter(None, (stake, challenge.scenario))))
        return Tile(challenge.id, self._versus(challenge), text, tip=self._versus(challenge))

    def _offer(self, challenge_id: str) -> None:
        desk, challenge = self._desk, self._desk.campaign.challenge(challenge_id)
        gangs, store = (challenge.challenger, challenge.defender), desk.store
        cost = (
            "for free" if challenge.free else "and free the Captives" if challenge.rescue else "and forfeit"
        )
        scenario = None if challenge.rescue else lambda: desk.play(running.roll_scenario(store, challenge_id))
        entries = [
            ("Play it with the tracker", partial(desk.context.go, "battle", Fixture(gangs))),
            ("Log the result", partial(desk.context.go, "aftermath", ("log", *gangs))),
            ("Roll the scenario…", scenario),
            None,
            (f"Decline {cost}", lambda: desk.play(running.decline(store, challenge_id))),
            ("Withdraw", partial(running.withdraw, store, challenge_id)),
        ]
        tile = self._tiles.spots()[self._open().index(challenge)].rect
        show_menu(self._tiles, entries).popup(self._tiles.mapToGlobal(tile.bottomLeft()))

    def _open(self) -> list[Challenge]:
        return [each for each in self._desk.campaign.challenges if each.answer == Answer.OPEN]

    def _downtime_tiles(self) -> list[Tile]:
        campaign, tiles = self._desk.campaign, []
        left = running.unspent(self._desk.store, campaign)
        for gang in self._desk.ledger.players:
            for model in promotable(gang, campaign.settings.promotion_advancements):
                text = f"{model.category} of {gang.name}"
                tiles.append(Tile(f"{gang.id} {model.id}", f"Promote {model.name}", text, icon="up"))
            if credits := left.get(gang.id):
                tip = "Credits for the gang's own lists. What is left when the cycle ends is lost."
                tiles.append(Tile(gang.id, gang.name, right=f"{credits:,} to spend", tip=tip))
        return tiles

    def _do_chore(self, chore: str) -> None:
        gang_id, _, model_id = chore.partition(" ")
        with refusals(self):
            if model_id:
                resolve_name("ashroad.ui.aftermath.card:promote")(self._desk, gang_id, model_id)
            else:
                self._desk.context.go("gangs", gang_id)
