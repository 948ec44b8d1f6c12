import csv
import io
import unicodedata

import pytest

from ashroad.engine.errors import Refused
from ashroad.exchange import delimited as csv_format
from ashroad.exchange.describing import describe
from ashroad.exchange.reading import read_bytes, read_pasted
from ashroad.necromunda.gang import costs, workshop
from ashroad.necromunda.gang.model import STASH, Item
from ashroad.necromunda.gang.stats import current_stats
from ashroad.services.exchange import exporting, importing
from ashroad.services.roster import gangs, items
from tests.support.outside_files import (
    ROSTER,
    ROWS,
    by_name,
    delimited,
    imported,
    ods,
    ods_row,
    planned,
    xlsx,
)
from tests.support.rosters import Roster

HEAD, *BODY = ROWS
SHORT = {"M": "mv", "S": "Str", "T": "tgh", "W": "wnd", "I": "ini", "A": "att", "Cost": "Cost (credits)"}


def test_stated_costs_and_characteristics_are_final(store):
    gang = imported(store, ROSTER)
    assert (gang.name, gang.type, costs.rating(gang)) == ("Slag Dogs", "Orlock", 510)
    brine, noel, mule = by_name(gang).values()
    assert (brine.stats["bs"], brine.xp, brine.skills, brine.notes, noel.name) == (
        2,
        7,
        ("Fixer",),
        "Owes",
        "Noël",
    )
    assert (mule.cost, mule.stats["m"], mule.stats["front"], mule.stats["bs"]) == (255, 8, 5, 4)
    vehicle = gang.models[2].vehicle
    assert vehicle.stats.m == 7, "the Nitro burner gives the rest"
    assert next(item for item in vehicle.items if item.is_weapon).hardpoint == vehicle.hardpoints[0].id


FORMS = {
    "semicolons": delimited(ROWS, ";"),
    "a separator line": "sep=;\r\n" + delimited(ROWS, ";"),
    "tabs": delimited(ROWS, "\t"),
    "unquoted tabs": "\n".join("\t".join(row) for row in ROWS),
    "old Mac lines": ROSTER.replace("\n", "\r"),
    "byte order mark": ROSTER.encode("utf-8-sig"),
    "Windows-1252": ROSTER.encode("cp1252"),
    "UTF-16": delimited(ROWS, "\t").encode("utf-16"),
    "loose accents": unicodedata.normalize("NFD", ROSTER),
    "padded capitals": delimited([[f" {head.upper()}\xa0" for head in HEAD], *BODY]),
    "short headings": delimited([[SHORT.get(head, head) for head in HEAD], *BODY]),
    "reversed columns": delimited([row[::-1] for row in ROWS]),
    "blank rows and a title": delimited([["My gang; season 2"], [], [""] * 26, HEAD, [], *BODY, [""] * 26]),
    "a margin": delimited([["", *row, ""] for row in ROWS]),
    "bare numbers": ROSTER.replace("+", "").replace('"5"""', "5.0").replace('"8"""', "8’’"),
    "scientific notation": ROSTER.replace(",190,", ",1.90E+02,"),
    "a total and a footer": ROSTER + ",Total,,510\nLast updated in March\n",
    "a repeated header": delimited([HEAD, *BODY[:2], ["", "Vehicles"], HEAD, BODY[2]]),
    "merged gang cells": delimited([HEAD, BODY[0], *(["", *row[1:]] for row in BODY[1:])]),
    "xlsx": xlsx([["Title"], [], *ROWS]),
    "xlsx of several sheets": xlsx([["Name", "Cost"], ["Lasgun", "15"]], ROWS[:3], [HEAD, BODY[2]]),
    "ods": ods(ROWS, ods_row([], 1_000_000)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_saving_gives_the_same_gang(store, form):
    assert describe(planned(store, FORMS[form]).after) == describe(planned(store, ROSTER).after)


@pytest.mark.parametrize("ending", [";", "|"])
def test_a_separator_at_the_very_end_of_a_file_stays_in_its_cell(store, ending):
    [model] = planned(store, f"Name,Cost,Notes\nWick,60,Owes{ending}\n,,\n").after.models
    assert model.notes == f"Owes{ending}"


@pytest.mark.parametrize("name", ["Odd idol;", "Lasgun;", "&amp;", ";", "Odd idol,"])
def test_an_items_name_keeps_its_last_mark_through_a_csv(store, name):
    roster = Roster(store)
    for place in (roster.hire("Gunner", "Wick"), STASH):
        items.buy_typed(store, roster.id, place, Item(name=name))
    content = exporting.as_csv(store, roster.id)
    assert planned(store, content).after == roster.gang
    gangs.delete_gang(store, roster.id)
    assert [item.name for item in planned(store, content).after.every_item()] == [name, name]


@pytest.mark.parametrize("name", ["k <\U00037636ð", "Ñ☠Ñ☠", "灰", "Ærøskøbing’s Žuk", "é"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_odd_names_do_not_mislead_the_choice_of_encoding(store, name, encoding):
    raw = f"Name,Type\n{name},Gunner".encode(encoding, errors="replace")
    assert planned(store, raw).after.models[0].name == name.encode(encoding, "replace").decode(encoding)


@pytest.mark.parametrize(("encoding", "said"), [("cp1251", True), ("utf-8", False), ("utf-16", False)])
def test_a_guess_at_the_code_page_is_owned_up_to(store, encoding, said):
    remarks = planned(store, "Name,Type\nИван,Gunner".encode(encoding)).remarks
    assert any("read as Windows-1252" in remark for remark in remarks) == said


@pytest.mark.parametrize("listed", ["Mining laser", '"Mining laser, Transport bed"'])
def test_a_first_import_over_a_vehicle_built_here_leaves_what_is_built_in(store, listed):
    Roster(store, "Saints").vehicle("Ridgerunner", "Tick", "Mining laser", "Headlights")
    gang = imported(store, f"Gang,Name,Type,Equipment\nSaints,Tick,Ridgerunner,{listed}", replacing=True)
    assert sorted(item.name for item in gang.models[0].vehicle.items) == ["Mining laser", "Transport bed"]


def test_pasted_cells_may_start_with_a_quotation_mark(store):
    (plan,) = importing.plan(store, read_pasted('Name\tType\n"Mad" Dog\tGunner\n'))
    assert (plan.after.name, plan.after.models[0].name) == ("Pasted gang", '"Mad" Dog')


def test_a_type_alone_takes_the_catalogues_figures_and_the_file_names_the_gang(store):
    gang = imported(store, "Type,Equipment\ngunner,Autogun\nWolfquad,\n", "Tin Hats.csv")
    gunner, quad = by_name(gang).values()
    assert (gang.name, gunner.cost, gunner.stats["ld"]) == ("Tin Hats", 60, 6)
    assert (quad.cost, quad.stats["hp"], quad.crew_type) == (90, 2, "Scum Racer")


def test_several_equipment_columns_add_up(store):
    gang = imported(store, "Name,Type,Weapon 1,Weapon 2,Armor\nAsh,Gunner,Axe,Autogun,Flak armor\n")
    assert [item.match for item in gang.models[0].items] == ["Axe", "Autogun", "Flak armour"]


def test_stated_figures_hold_against_gear_and_injuries_and_a_repair_still_helps(store):
    sheet = "Name,Type,M,BS,Equipment,Injuries\nAsh,Gunner,6,5,Waster's dirtbike,Eye Injury\n"
    gang = imported(store, sheet + "Rig,Wolfquad,7,,,Loss of Power\n")
    ash, rig = by_name(gang).values()
    assert (ash.stats["m"], ash.stats["bs"], rig.stats["m"]) == (6, 5, 7)
    assert current_stats(workshop.repair(gang, gang.models[1].vehicle.id, 6).models[1]).m == 8


def test_an_unknown_column_is_reported_and_can_be_mapped(store):
    sheet = "Name,Type,Preis\nAsh,Gunner,77\n"
    assert "“Preis”" in planned(store, sheet).remarks[0]
    assert costs.rating(planned(store, sheet, columns={"Preis": "cost"}).after) == 77


def test_several_gangs_come_in_as_one_step_of_undo(store):
    source = read_bytes(b"Gang,Name,Type\nA,Ash,Gunner\nB,Bea,Sister\na,Ash,Gunner\n", "club.csv")
    importing.apply(store, plans := importing.plan(store, source))
    assert [(each.after.type, len(each.after.models)) for each in plans] == [("Orlock", 2), ("Escher", 1)]
    store.undo()
    assert not store.gangs()


def test_a_changed_sheet_updates_its_gang_and_removes_nobody(store):
    gang = imported(store, ROSTER)
    items.buy_named(store, gang.id, gang.models[1].id, "Mesh armour")
    after = by_name(imported(store, delimited([HEAD, BODY[1]]).replace(",65,", ",70,")))
    assert (len(store.gangs()), list(after), after["Noël"].cost) == (1, ["Brine", "Noël", "Mule"], 85)


def test_a_vehicle_whose_type_changes_gets_that_chassis_and_keeps_its_weapon(store):
    imported(store, "Name,Type,Equipment\nRig,Wolfquad,Heavy stubber\n")
    (model,) = imported(store, "Name,Type,Equipment\nRig,Ridgerunner,Heavy stubber\n").models
    assert (model.vehicle.type, current_stats(model).hp) == ("Ridgerunner", 3)
    assert model.vehicle.items[-1].hardpoint == model.vehicle.hardpoints[0].id


def test_a_pet_on_its_owners_list_and_on_its_own_row_is_paid_for_once(store):
    alone = planned(store, "Name,Type,Equipment\nAsh,Road Captain,Cyber-mastiff\n").after
    both = planned(store, "Name,Type,Equipment\nAsh,Road Captain,Cyber-mastiff\nRex,Cyber-mastiff,\n").after
    assert (costs.rating(both), both.models[1].owner) == (costs.rating(alone), both.models[0].id)


def test_a_sheet_never_strips_a_gang_built_here_unasked(store):
    Roster(store, "Slag Dogs").hire("Gunner", "Noël", "Mesh armour")
    with pytest.raises(Refused, match="Noël loses Mesh armour"):
        imported(store, ROSTER)


def test_the_template_imports_cleanly(store):
    plan = planned(store, csv_format.template())
    assert (len(plan.after.models), plan.remarks, plan.unmatched) == (3, [], [])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-A1", "@SUM(A1)", "'=1", "'Ard Boy"])
def test_a_name_like_a_formula_stays_text(store, name):
    roster = Roster(store, name)
    roster.hire("Gunner", name, notes=name)
    content = exporting.as_csv(store, roster.id)
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    store.undo()
    back = planned(store, content).after
    assert (back.name, back.models[0].name, back.models[0].notes) == (name, name, name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ROSTER.replace(",65,", ",lots,"), "Row 3, column Cost: “lots” is not a whole number"),
        (ROSTER.replace(",65,", ",1.065,"), "Row 3, column Cost: “1.065” is not a whole number"),
        ("\n\n" + ROSTER.replace(",2+,", ",-2,"), "Row 4, column BS: -2 is not between 0 and 99"),
        (ROSTER.replace('"Boltgun, Mesh armour"', "Boltgun, Axe"), "Row 2 has “Owes” in column AA"),
        (ROSTER.replace('Nitro burner"', "Nitro burner"), "Row 4: a quotation mark is left open"),
        ("Name,Type\nAsh,Gunnr\n", "Row 2: the type “Gunnr” is not in the catalogue.*“Gunner”"),
        ("Name,Cost,Cost\nAsh,5,6\n", "Row 2: two columns give Cost"),
        ("Name,Type,Cost\n", "no row"),
        ("Dear diary,\nno game today", "no column headed Name or Type"),
    ],
)
def test_a_bad_sheet_names_the_row_and_the_cause(store, content, message):
    with pytest.raises(Refused, match=message):
        planned(store, content)
