from ashroad.store.records import Gang, Model


def fielded(ui):
    return {side.name: [line.name for line in side.models] for side in ui.screen.session.overview.sides}


def test_two_gangs_start_in_one_click_without_the_unfit(ui):
    assert ui.sees("No wheels", "Reds")
    ui.click("Start battle")
    assert (ui.inputs, fielded(ui)) == (1, {"Reds": ["Ada", "Bo"], "Blues": ["Di", "Ed"]})


def test_ticks_reinforcements_sets_and_the_name_reach_the_battle(ui):
    for target in ("Ada", "Cy", "Bo: Hull 3", "Ed: Starts"):
        ui.click(target)
    assert ui.sees("1 starting · 1 to come · crew rating 30")
    ui.fill("Battle name", "Ambush")
    ui.press("Enter")
    [battle] = ui.store.battles()
    models = [(m["name"], m["set"], m["reserve"]) for side in battle.data["sides"] for m in side["models"]]
    assert (battle.name, models) == (
        "Ambush",
        [("Bo", "Hull 5", False), ("Di", "Hull 3", False), ("Ed", "Hull 4", True)],
    )


def test_a_crew_is_picked_by_keyboard(ui):
    ui.find("Reds").setFocus()
    ui.press("R", "Down", "S", "Space", "Space")
    assert ui.sees("1 starting · 1 to come · crew rating 50")


def test_the_games_options_are_kept_while_the_crews_change(ui):
    ui.find("Roll needed to bump").setFocus()
    ui.type("6")
    ui.click("Ada")
    ui.click("Start battle")
    assert ui.sees("17%", "Actions")


def test_a_side_with_nobody_says_so_and_cannot_start(ui):
    ui.click("Blues: None")
    ui.press("Enter")
    assert ui.sees("Blues needs a model to start with.")
    assert ui.store.battles() == []


def test_a_crew_can_be_drawn_at_random(ui):
    ui.click("Reds: Random…")
    ui.fill("Models to draw", 1)
    ui.click("Draw")
    ui.click("Start battle")
    assert fielded(ui)["Reds"] in (["Ada"], ["Bo"])


def test_one_side_can_be_tracked_alone(ui):
    ui.click("Blues", "Sides")
    ui.click("Start battle")
    assert list(fielded(ui)) == ["Reds"]


def test_an_opponent_needs_no_roster(ui):
    ui.click("Blues", "Sides")
    ui.click("Opponent with no roster")
    ui.type("Greens")
    ui.press("Enter", "Enter")
    ui.click("Greens: Add a model")
    ui.type("Zed")
    ui.press("Enter")
    ui.click("Start battle")
    ui.restart()
    assert fielded(ui) == {"Reds": ["Ada", "Bo"], "Greens": ["Stranger", "Zed"]}
    assert len(ui.store.gangs()) == 2


def test_what_a_profile_lacks_is_asked_before_the_battle(ui):
    with ui.store.operation("Hire") as op:
        op.put(Model(gang_id="Blues", data={"name": "Odd", "hulls": [0]}))
    ui.click("Start battle")
    assert (ui.sees("How strong is Odd?"), ui.store.battles()) == (True, [])
    ui.press("5", "Enter")
    assert (ui.dialog, ui.sees("5/5", "Models")) == (None, True)


def test_with_three_gangs_the_players_pick(ui):
    with ui.store.operation("Found") as op:
        op.put(Gang(id="Greens", name="Greens"))
        op.put(Model(gang_id="Greens", data={"name": "Gus", "hulls": [3]}))
    assert ui.sees("Pick who fights.")
    for name in ("Greens", "Reds", "Blues"):
        ui.click(name, "Sides")
    ui.press("Enter")
    assert list(fielded(ui)) == ["Greens", "Reds", "Blues"]


def test_several_battles_are_open_and_a_restart_returns_to_the_one_played_last(race):
    first = race.screen.session.id
    race.press("Ctrl+B")
    race.fill("Battle name", "Second")
    race.press("Enter", "Ctrl+B")
    race.click("Reds v Blues", "Battles", double=True)
    race.press("D")
    race.restart()
    assert race.screen.session.id == first


def test_deleting_a_battle_can_be_undone(race):
    race.press("D", "Ctrl+B")
    race.click("Delete")
    assert race.sees("No battles yet.")
    race.press("Ctrl+Z", "Ctrl+B")
    assert race.sees("Ada · Drive", "Log")


def test_an_empty_campaign_says_what_to_do(ui):
    with ui.store.operation("Disband") as op:
        for gang in ui.store.gangs():
            op.delete(gang)
    assert ui.sees("Nobody to fight yet")
