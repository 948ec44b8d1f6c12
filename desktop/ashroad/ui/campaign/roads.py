"""The Ash Wastes map, beside its trade routes."""

from ashroad.necromunda.campaign import holdings, roads
from ashroad.necromunda.gang.model import Gang
from ashroad.ui.campaign.desk import Desk, Page, initials
from ashroad.ui.campaign.road_map import RoadMap, Stretch
from ashroad.ui.campaign.territory_form import TerritoryForm
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.page import Columns, column
from ashroad.ui.widgets.text import Label

_ROUTES = {route.name: route for route in roads.ROUTES}


def _bonuses(route: roads.Route) -> str:
    traders, raiders = holdings.terms_text(route.trader), holdings.terms_text(route.raider)
    return f"{route.start} to {route.end}\nTraders: {traders}\nRaiders: {raiders}"


class Roads(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._map, self._cards = RoadMap(), CardList("Trade routes")
        self._about = Label("", "small", "muted", wrap=True)
        self.setFocusProxy(self._cards)
        self._map.chosen.connect(self._edit)
        self._cards.selected.connect(self._draw)
        self.setLayout(column(Columns(None, self._map, column(self._cards, self._about), (0, 200))))

    def refresh(self) -> None:
        campaign, players = self.desk.campaign, self.desk.ledger.players
        done: dict[str, list[Card]] = {name: [] for name in _ROUTES}
        for gang in players:
            for route, bonus in holdings.routes(campaign, gang.id):
                text = f"{gang.name} · {holdings.terms_text(bonus)}"
                done[route.name].append(
                    Card(f"{route.name}/{gang.id}", route.name, text, tip=_bonuses(route))
                )
        completed = [card for cards in done.values() for card in cards]
        rest = [
            Card(f"{name}/", name, dimmed=True, tip=_bonuses(_ROUTES[name]))
            for name in done
            if not done[name]
        ]
        sections = (
            Section("Completed routes", completed, str(len(completed))),
            Section("Gangs", [self._gang_card(gang) for gang in players], "Sections"),
            Section("Other routes", rest, str(len(rest))),
        )
        self._cards.set_sections([each for each in sections if each.cards])
        self._draw()

    def _gang_card(self, gang: Gang) -> Card:
        held = holdings.sections(self.desk.campaign, gang.id)
        return Card(
            f"/{gang.id}",
            gang.name,
            right=f"{initials(gang.name)} · {len(held)}",
            right_tone=self.desk.tone(gang.id),
        )

    def _draw(self) -> None:
        campaign, gangs = self.desk.campaign, self.desk.ledger.gangs
        stretches = {}
        for each in (each for each in campaign.territories if each.road):
            gang = gangs.get(each.holder)
            tip = (
                f"{each.name}: {gang.name if gang else 'unclaimed'}\n{holdings.summary(campaign, each, gang)}"
            )
            stretches[each.road] = Stretch(
                each.name, gang.name if gang else "", self.desk.tone(gang.id) if gang else "", tip
            )
        name, _, gang_id = (self._cards.current or "/").partition("/")
        held = holdings.sections(campaign, gang_id) if gang_id else frozenset(stretches)
        if route := _ROUTES.get(name):
            self._map.set_roads(stretches, roads.way(route, held), (route.start, route.end))
            self._about.setText(_bonuses(route))
        elif gang_id:
            self._map.set_roads(stretches, held, ())
            role = "Raiders" if gang_id in campaign.raiders else "Traders"
            self._about.setText(f"{role}. Longest chain: {roads.longest_chain(held)}.")
        else:
            self._map.set_roads(stretches, (), ())
            self._about.setText("Pick a route or a gang to see it on the map.")

    def _edit(self, number: int) -> None:
        TerritoryForm(self.desk, next(each for each in self.desk.campaign.territories if each.road == number))
