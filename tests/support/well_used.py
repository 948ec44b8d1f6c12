"""Small campaigns that hold one of everything, and a record of all that Ashroad reads from one.

`python -m tests.support.well_used` writes those of the present format to tests/store/formats/. Once a format
has been released its files must never be written again, since they stand for the campaigns that players have.
"""

import json
import lzma
import os
import zlib
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ashroad.engine.game import Command
from ashroad.engine.rolls import Roll
from ashroad.exchange.reading import read_bytes
from ashroad.necromunda.campaign.model import Style, Terms, Territory
from ashroad.necromunda.catalogue.entries import WeaponType
from ashroad.services import packs
from ashroad.services.aftermath import checklists, errands, results
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from ashroad.services.campaign import accounts, arbitration, chronicle, running, state
from ashroad.services.catalogue import custom_entries, save_entries
from ashroad.services.demo import fill_demo
from ashroad.services.exchange import importing
from ashroad.services.forces import demo, roster
from ashroad.services.forces import results as force_results
from ashroad.services.listings import listing_text
from ashroad.services.roster import gangs, items, models, portraits
from ashroad.services.roster.books import load_gang, load_gangs
from ashroad.store.records import ENDED, OPEN
from ashroad.store.store import Store
from ashroad.store.tables import FORMAT
from tests.support import auto
from tests.support.battle import any_answer, any_command
from tests.support.campaign import play

FORMATS = Path(__file__).parents[1] / "store" / "formats"
PORTRAIT = b"P3 2 2 255 240 166 54 33 31 27 33 31 27 240 166 54\n"  # an image of four pixels


def _fight(store, ids, name, random, actions, *, end):
    crews = [Crew(battles.force(store, id)) for id in ids]
    session = Session(store, battles.start(store, crews, name=name), random)
    for _ in range(actions):
        if session.battle.state == OPEN:
            action = session.begin(any_command(session, random))
            while action.request:
                action.answer(any_answer(action.request, random))
        if not end and session.battle.state != OPEN:
            session.undo()
    if end and session.battle.state == OPEN:
        play(session.begin(Command("end_battle")), seed=1)
    return session


def _stop_in_mid_roll(session, random):
    """With a step that was undone behind it, and at least one answer given."""
    session.undo()
    for _ in range(500):
        action = session.begin(any_command(session, random))
        while action.request and not (action.run.answers and isinstance(action.request, Roll)):
            action.answer(any_answer(action.request, random))
        if action.request:
            return
    raise AssertionError("No action asked for dice.")


def _rename(store, mark):
    for gang in load_gangs(store):
        gangs.edit_gang(store, replace(gang, name=gang.name + mark, notes=f"Owes the Doc{mark}"))
        for model in gang.models if mark else gang.models[:1]:
            vehicle = model.vehicle and replace(model.vehicle, name=model.vehicle.name + mark)
            changed = replace(model, name=model.name + mark, notes=f"Needs paint{mark}", vehicle=vehicle)
            models.update(store, gang.id, changed, f"Edit {changed.name}", f"Edited {changed.name}")


def necromunda(store, mark=""):
    """`mark` is added to everything that a player types."""
    random = Random(1)
    fill_demo(store)
    _rename(store, mark)
    first, second = pair = [gang.id for gang in store.gangs()]
    gun = {"name": f"Rivet gun{mark}", "cost": 15, "category": "Pistol"}
    gun["profiles"] = [{"short": 6, "long": 12, "ammo": 4, "traits": ["Sidearm"]}]
    save_entries(store, [packs.build_entry(WeaponType, gun)])
    fighter = next(model for model in load_gang(store, first).models if not model.vehicle)
    gangs.adjust_credits(store, first, 100, f"A lucky find{mark}")
    items.buy_named(store, first, fighter.id, gun["name"])
    portraits.set_portrait(store, first, fighter.id, PORTRAIT)
    rows = [f"Wick{mark},Gunner,2,Odd gun{mark}", f"Dross{mark},Gunner,0,Autogun"]
    sheet = read_bytes("\n".join(["Name,Type,XP,Equipment", *rows]).encode(), "club.csv")
    importing.apply(store, importing.plan(store, sheet, importing.Choices(f"Salters{mark}")))
    third = store.gangs()[2].id

    play(running.begin(store, Style.DOMINION), seed=1)
    arbitration.change_settings(store, replace(state.settings(store), downtime_credits=300))
    arbitration.add_territory(
        store, Territory(name=f"Dry Well{mark}", terms=Terms(reputation=1), holder=first)
    )
    arbitration.name_resource(store, f"Water{mark}")
    arbitration.adjust(store, second, arbitration.REPUTATION, 2, f"Painted gang{mark}")

    tracked = _fight(store, pair, f"Toll Bridge{mark}", random, 25, end=True).id
    results.set_winners(store, tracked, [first])
    auto.settle(store, tracked, random)
    for id in pair:
        auto.run_checklist(store, tracked, id, random)

    logged = results.log_battle(store, [second, third], f"Pump House{mark}")
    for side in results.load(store, logged).sides:
        auto.set_casualty(store, logged, next(row.id for row in side.rows if row.fought))
    auto.settle(store, logged, random)
    auto.run_checklist(store, logged, third, random)  # The other gang has yet to.

    running.challenge(store, third, first, state.load(store).held_by("")[0].id)
    _stop_in_mid_roll(_fight(store, pair, f"Long Road{mark}", random, 8, end=False), random)
    waiting = results.log_battle(store, [first], f"Ambush{mark}", opponent=f"Strangers{mark}")
    for row in [row for row in results.load(store, waiting).sides[0].rows if row.fought][:2]:
        auto.set_casualty(store, waiting, row.id)
    gangs.adjust_credits(store, first, -5, f"A slip{mark}")
    store.undo()
    errands.begin(store, "roll", waiting, random=random).roll()


def commands(store, mark=""):
    random = Random(1)
    demo.fill_demo(store)
    for force in store.gangs():
        roster.rename_force(store, force.id, force.name + mark)
        for unit in roster.units(store, force.id):
            weapons = tuple(replace(each, name=each.name + mark) for each in unit.profile.weapons)
            roster.edit_unit(
                store, unit.id, replace(unit.profile, name=unit.profile.name + mark, weapons=weapons)
            )
        roster.add_damage(store, unit.id, f"Bent axle{mark}")
    ids = [force.id for force in store.gangs()]
    force_results.record(store, _fight(store, ids, f"Salt Flats{mark}", random, 12, end=True).id)
    _stop_in_mid_roll(_fight(store, ids, f"Dry Ford{mark}", random, 5, end=False), random)
    roster.copy_unit(store, unit.id)


BUILDERS = {"necromunda": necromunda, "commands": commands}


def build(path, game, mark=""):
    with Store.create(path, name=f"Club nights{mark}", game=game) as store:
        BUILDERS[game](store, mark)
    return path


def _question(dialogue):
    return dialogue and {"answers": len(dialogue.run.answers), "dice": isinstance(dialogue.request, Roll)}


def _battle(store, battle):
    seen = {"name": battle.name, "state": battle.state, "result": battles.result(battle)}
    if battle.data.get("logged"):
        return seen
    session = Session(store, battle.id)
    return seen | {
        "round": session.overview.round,
        "models": [[m.name, m.out, m.ready, *m.pips] for side in session.overview.sides for m in side.models],
        "log": [" ".join([entry.title, *entry.lines]) for entry in session.log],
        "undo": session.undo_name(),
        "redo": session.redo_name(),
        "in mid-roll": _question(session.resume()),
    }


def _league(store):
    ledger, names = state.open_ledger(store), {gang.id: gang.name for gang in store.gangs()}
    faces = {m.name: portraits.portrait(store, m.id) for gang in load_gangs(store) for m in gang.models}
    return {
        "territories": [[each.name, names.get(each.holder)] for each in ledger.campaign.territories],
        "challenges": len(ledger.campaign.challenges),
        "resources": [each.name for each in ledger.campaign.resources],
        "downtime credits": state.settings(store).downtime_credits,
        "standings": [row.gang.name for row in chronicle.standings(store, ledger)],
        "news": [each.text for each in chronicle.news(store)],
        "crews": [[party.crew for party in accounts.account(store, b.id).parties] for b in store.battles()],
        "house rules": [entry.name for entry in custom_entries(store)],
        "portraits": {name: zlib.crc32(image) for name, image in faces.items() if image},
        "notes": [gang.notes for gang in load_gangs(store)],
        "unfinished checklists": [names[id] for id in checklists.unfinished(store)],
        "casualties to roll for": [
            [row.name for side in results.load(store, battle.id).sides for row in side.rows if row.down]
            for battle in store.battles(ENDED)
        ],
        "in mid-roll": _question(errands.Errand.resume(store)),
    }


def reading(store):
    """As JSON."""
    seen = {
        "name": store.campaign().name,
        "rosters": json.loads(listing_text(store, as_json=True)),
        "history": [[f"{e.text} ({e.credits})" for e in store.entries(gang.id)] for gang in store.gangs()],
        "battles": [_battle(store, battle) for battle in store.battles()],
        "undo": store.undo_name(),
        "redo": store.redo_name(),
    }
    return json.loads(json.dumps(seen | (_league(store) if store.campaign().game == "necromunda" else {})))


def unpack(packed, folder):
    path = folder / packed.stem
    path.write_bytes(lzma.decompress(packed.read_bytes()))
    return path


def main():
    FORMATS.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        os.environ["ASHROAD_HOME"] = folder
        for game in BUILDERS:
            path = build(Path(folder, f"{FORMAT}-{game}.ashroad"), game)
            (FORMATS / f"{path.name}.xz").write_bytes(lzma.compress(path.read_bytes()))
            with Store(path) as store:
                record = json.dumps(reading(store), indent=1, ensure_ascii=False)
            (FORMATS / f"{path.name}.json").write_text(record + "\n", "utf-8")


if __name__ == "__main__":
    main()
