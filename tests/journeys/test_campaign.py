"""The demo gangs through a Dominion campaign: battle, aftermath, Downtime and the Triumphs."""

from random import Random

from ashroad.engine import dialogue
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import State
from ashroad.services.campaign import state
from ashroad.services.roster.books import load_gangs
from ashroad.ui.widgets.painted import Painted


def standing(ui, name):
    row = next(spot for spot in ui.find("Standings", Painted).spots() if spot.text == name)
    return {head: int(value.replace(",", "")) for head, value in map(str.split, row.detail.split(", "))}


def named(gang, name):
    return next(model for model in gang.models if model.name == name)


def test_battle_aftermath_and_downtime(drive, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogue, "SystemRandom", lambda: Random(1))
    ui = drive(demo=True)
    ui.go("Campaign")
    ui.press("E")
    ui.fill("Cycles on each side of Downtime", 1)
    ui.fill("Advancements needed for promotion", 0)
    ui.press("Enter")

    # The pool is drawn, by hand and then by the app.
    ui.click("Start a campaign…")
    ui.press("D", "Enter")
    ui.click("1. Mine Workings")
    ui.press("A")
    assert ui.sees("Cycle 1 · Occupation")
    ui.press("C")
    ui.fill("Challenger", "Rust Saints")
    ui.fill("Stake", "Mine Workings (Unclaimed)")
    ui.press("Enter")
    credits = [gang.credits for gang in load_gangs(ui.store)]

    # The battle is played with the tracker.
    ui.click("Rust Saints v Cinder Kin", within="Challenges")
    ui.click("Play it with the tracker")
    ui.click("Start battle")
    ui.press("Enter", "6", "1")
    ui.click("End the battle…")
    ui.click("Rust Saints won")
    ui.click("Go to the Aftermath")

    # Two casualties that nobody tracked: an injury and a capture. Then the stake and the income.
    ui.click("Out of Action: Wick")
    ui.click("Out of Action: Runt")
    ui.press("R", "4", "4", "5", "5", "5")
    assert ui.sees("What was at stake?")
    ui.click("Mine Workings")
    ui.press("2", "3", "1", "P")
    saints, kin = load_gangs(ui.store)
    assert (named(saints, "Wick").state, named(kin, "Runt").state) == (State.RECOVERY, State.CAPTIVE)
    assert [saints.credits, kin.credits] == [credits[0] + 50, credits[1] + 10]

    ui.go("Campaign")
    assert [standing(ui, "Rust Saints")[head] for head in ("Terr.", "W", "Rep")] == [2, 1, 4]
    ui.press("Ctrl+Z")
    assert [standing(ui, "Rust Saints")[head] for head in ("Terr.", "W", "Rep")] == [1, 0, 2]
    assert ui.sees("For Mine Workings", within="Challenges")
    ui.press("Ctrl+Y")
    ui.go("Aftermath")
    for name in ("Rust Saints", "Cinder Kin"):
        ui.click(name, within="Sequence")
        ui.click("Finish")
        while ui.dialog:
            ui.press("Enter")

    # Downtime.
    ui.go("Campaign")
    ui.click("Begin Downtime")
    ui.restart()
    assert ui.sees("Cycle 2 · Downtime") and ui.sees("250 to spend")
    saints, kin = load_gangs(ui.store)
    assert {named(saints, "Wick").state, named(kin, "Runt").state} == {State.FIT}
    ransom = saints.credits - credits[0] - 50 - 250
    assert ransom == -(-costs.cost(named(kin, "Runt")) // 10) * 5 > 0
    ui.click("Promote Pip")
    pip = named(load_gangs(ui.store)[0], "Pip")
    assert (pip.category, pip.specialist) == (Category.GANGER, True)
    ui.click("Rust Saints", within="Downtime")
    assert (ui.window.screen_name, ui.screen.gang.name) == ("gangs", "Rust Saints")

    # What was not spent is lost, and the last cycle ends in the Triumphs.
    ui.go("Campaign")
    ui.click("Next cycle")
    while ui.dialog:
        ui.press("A")
    assert load_gangs(ui.store)[0].credits == credits[0] + 50 + ransom
    ui.click("End the campaign")
    assert ui.sees("The campaign is over")
    awards = {each.title: each.gang_id for each in state.load(ui.store).awards}
    assert (awards["Dominator"], awards["Powerbroker"], awards.get("Warmonger")) == (
        saints.id,
        saints.id,
        None,
    )

    # The battle can still be read, and sent to the group.
    ui.press("B")
    assert ui.sees("Round 1", within="Log") and ui.sees("Rust Saints took Mine Workings")
    ui.click("Save a report…")
    ui.choose_file(tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Eye Injury" in report and "<h3>Round 1</h3>" in report
