"""Who holds what, and the group's own resources."""

from functools import partial

from PySide6.QtWidgets import QVBoxLayout, QWidget

from ashroad.necromunda.campaign import holdings
from ashroad.necromunda.campaign.model import Territory
from ashroad.ui.campaign import rulings
from ashroad.ui.campaign.desk import Desk, Page
from ashroad.ui.campaign.setup import start_campaign
from ashroad.ui.campaign.territory_form import TerritoryForm
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.page import Columns, EmptyState, column, row, scrolling
from ashroad.ui.widgets.text import Label, heading, section
from ashroad.ui.widgets.tiles import Tile, TileGrid


class _Holding(QWidget):
    def __init__(self, desk: Desk, into: QVBoxLayout) -> None:
        super().__init__()
        self.name, self.count, self.tiles = (
            Label("", "strong"),
            Label("", "small", "muted"),
            TileGrid("Held", 250),
        )
        self.tiles.pressed.connect(lambda id: TerritoryForm(desk, desk.campaign.territory(id)))
        self.setLayout(column(row(self.name, self.count, None), self.tiles, gap=5))
        into.addWidget(self)


class Territories(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._holdings: list[_Holding] = []
        self._list, self._heading = column(gap=14), heading()
        add = Button("Add a territory…", partial(TerritoryForm, desk), key="N", icon="plus")
        self._held = scrolling(column(self._list, None))
        text = "Start a Dominion or Ash Wastes campaign to deal them out, or add some of your own."
        self._none = EmptyState(
            "flag", "No territories yet", text, Button("Start a campaign…", partial(start_campaign, desk))
        )
        self._resources = CardList("Resources", "Water, favours, or what you like.")
        self._resources.activated.connect(self._adjust)
        self._edit = Button("Edit…", self._edit_resource, kind="quiet")
        self._change = Button("Adjust…", lambda: self._adjust(self._resources.current or ""))
        head = row(section("Resources"), None, Button("Add…", partial(rulings.edit_resource, desk), key="O"))
        middle = column(row(self._heading, None, add), self._held, self._none)
        right = column(head, self._resources, row(self._change, self._edit, None))
        self.setLayout(column(Columns(None, middle, right, (0, 200))))

    def refresh(self) -> None:
        campaign, players = self.desk.campaign, self.desk.ledger.players
        free = campaign.held_by("")
        self._heading.setText(
            f"{len(campaign.territories) - len(free)} held, {len(free)} unclaimed"
            * bool(campaign.territories)
        )
        self._held.setVisible(bool(campaign.territories))
        self._none.setVisible(not campaign.territories)
        groups = [
            (gang.name, self.desk.tone(gang.id), campaign.held_by(gang.id))
            for gang in self.desk.ledger.gangs.values()
        ]
        groups = [group for group in (*groups, ("Unclaimed", "muted", free)) if group[2]]
        while len(self._holdings) < len(groups):
            self._holdings.append(_Holding(self.desk, self._list))
        for n, holding in enumerate(self._holdings):
            holding.setVisible(n < len(groups))
        for holding, (name, tone, held) in zip(self._holdings, groups, strict=False):
            holding.name.show_text(name, tone)
            holding.count.setText(str(len(held)))
            holding.tiles.setAccessibleName(name)
            holding.tiles.set_tiles([self._tile(each) for each in held])
        self._resources.set_sections(
            [
                Section(
                    each.name,
                    [
                        Card(
                            f"{each.id} {g.id}",
                            g.name,
                            right=f"{each.amounts.get(g.id, 0):,}",
                            right_tone="plain",
                        )
                        for g in players
                    ],
                )
                for each in campaign.resources
            ]
        )
        ids = self._resources.ids()
        if ids and not self._resources.current:
            self._resources.select(ids[0])
        self._edit.setVisible(bool(ids))
        self._change.setVisible(bool(ids))

    def _tile(self, territory: Territory) -> Tile:
        text = holdings.summary(self.desk.campaign, territory, self.desk.ledger.gangs.get(territory.holder))
        return Tile(
            territory.id, territory.name, text, tag="Home" * territory.home, dimmed=not territory.holder
        )

    def _adjust(self, card: str) -> None:
        resource_id, _, gang_id = card.partition(" ")
        rulings.adjust(self.desk, gang_id, resource_id)

    def _edit_resource(self) -> None:
        resource_id = (self._resources.current or "").partition(" ")[0]
        rulings.edit_resource(self.desk, self.desk.campaign.resource(resource_id))
