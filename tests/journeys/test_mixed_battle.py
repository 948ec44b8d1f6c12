"""Three rounds between the demo gangs, fighters and vehicles together."""

from ashroad.necromunda.battle.state import Status
from ashroad.services.roster.books import load_gangs
from tests.support.table import actions, app_rolls, at_most, begin, model, select, stop


def round_one(ui):
    """A shot, a charge, a fighter run over, and a Recovery with help."""
    app_rolls(ui, 5)
    select(ui, "Wick")
    with at_most(ui, 5):
        ui.press("S")
        ui.click("Runt")
        ui.press("A")
        stop(ui, "Nerve tests")
    assert model(ui, "Runt").status == Status.SERIOUSLY_INJURED
    assert ui.sees("Wick earns 1 XP: Seriously Injured Runt", "Log")
    ui.press("E")
    select(ui, "Runt")
    assert actions(ui) == ["Crawl"]

    app_rolls(ui, 2)
    select(ui, "Clinker")
    with at_most(ui, 7):
        ui.press("C")
        ui.click("Marrow")
        ui.press("A")
        stop(ui, "Does it reach Marrow?")
    assert ui.sees("Hit Marrow with Spud-jacker", "Log")
    assert ui.sees("Hit Clinker with Chainsword", "Log")
    select(ui, "Marrow")
    assert ui.sees("with Clinker", "Model")
    assert actions(ui) == ["Fight", "Retreat"]

    select(ui, "Tick")
    ui.press("M", "H")
    ui.click("Dross")
    ui.press("A", "E")
    assert ui.sees("Dross is hit by Tick", "Log")
    select(ui, "Dross")
    assert actions(ui) == ["Stand Up", "Crawl", "Blind Fire"]

    app_rolls(ui, 1)
    ui.press("N")
    ui.click("Tusk")
    ui.press("A")
    assert model(ui, "Runt").status == Status.PINNED
    assert ui.sees("Tusk earns 1 XP: Helped Runt recover", "Log")


def round_two(ui):
    """A group activation with a grenade, and a fight that takes a fighter Out of Action."""
    assert ui.sees("Round 2") and ui.sees("Cinder Kin to act")
    select(ui, "Korg")
    ui.press("G")
    ui.click("Dross")
    ui.press("Enter", "M", "M")
    assert ui.sees("Cinder Kin to act")
    ui.press("U", "E")
    assert model(ui, "Dross").status == Status.ACTIVE

    select(ui, "Marrow")
    app_rolls(ui, 6)
    ui.press("F", "Enter", *"55", *"55", *"11", "A")
    ui.click("Runt")
    ui.press("Enter")
    assert model(ui, "Clinker").status == Status.OUT_OF_ACTION
    assert (model(ui, "Marrow").status, model(ui, "Runt").broken) == (Status.ACTIVE, False)
    ui.press("E")

    ui.press("+")
    ui.fill("Rust Saints", 2)
    ui.fill("Add a note", "The <b>crate</b> is theirs")
    ui.press("Enter")
    assert ui.sees("2 VP", "Models")
    assert ui.sees("Note: The <b>crate</b> is theirs", "Log")
    ui.press("N", "A")


def round_three(ui):
    """A Blast over several models, with the app closed in the middle of it."""
    assert ui.sees("Round 3") and ui.sees("Rust Saints to act")
    select(ui, "Sprocket")
    ui.press("S")
    ui.click("Tusk")
    ui.press("Enter", "5", "2")
    ui.restart()
    app_rolls(ui, 2)
    ui.click("Korg")
    ui.press("A")
    assert [model(ui, name).status for name in ("Tusk", "Korg")] == [Status.PINNED] * 2
    ui.press("N")


def test_three_rounds_and_their_aftermath(drive):
    ui = drive(demo=True)
    ui.go("Battle")
    ui.fill("Last round (0 is none)", 3)
    begin(ui, 6, 1)
    round_one(ui)
    round_two(ui)
    round_three(ui)

    stop(ui, "Who won?")
    assert ui.sees("Rust Saints won")
    ui.click("Go to the Aftermath")
    assert ui.sees("Memorable Death")
    if ui.sees("Roll the dice…"):
        ui.press("R", "A")
    ui.click("Apply the results")
    ui.restart()
    models = {each.name: each for gang in load_gangs(ui.store) for each in gang.models}
    assert models["Clinker"].state == "dead"
    assert models["Marrow"].xp > models["Wick"].xp > models["Pip"].xp
