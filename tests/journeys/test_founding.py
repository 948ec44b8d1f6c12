"""A player founds a 1,000 + 400 credit gang of ten models, by keyboard alone."""

from ashroad.necromunda.gang.limits import problems

# Each is what is typed: the type, the name, and a few letters for each purchase.
FIGHTERS = [
    ("capt", "Marrow", "boltg", "chainsw", "mesh"),
    ("serg", "Vesper", "combat", "maul", "mesh"),
    ("gunn", "Sprocket", "autog", "frag g", "flak"),
    ("gunn", "Wick", "shotg", "stub g", "dumdum", "flak"),
    ("green", "Pip", "stub g", "flail"),
]


def shop(ui, *searches):
    ui.press("E")
    for search in searches:
        ui.type(search)
        ui.press("Enter")
    ui.press("Esc")


def recruit(ui, key, search, name):
    ui.press(key)
    ui.type(search)
    ui.press("Enter")
    ui.type(name)


def left(ui):
    return ui.texts("Founding budget")[1::2]


def totals(ui):
    return [ui.find(name).text() for name in ("Rating", "Credits", "Wealth")]


def test_found_a_gang_by_keyboard(drive):
    ui = drive()
    assert ui.sees("No gangs yet")
    ui.press("Ctrl+N")
    ui.type("Rust Saints")
    ui.press("Enter")
    assert left(ui) == ["1,000", "400"]

    for search, name, *purchases in FIGHTERS:
        recruit(ui, "H", search, name)
        if search in ("capt", "serg"):
            ui.press("Tab", "Down")
        ui.press("Enter")
        shop(ui, *purchases)
    ui.press("Ctrl+D", "Ctrl+D", "Up", "Up", "Up", "Ctrl+D")
    assert left(ui) == ["170", "400"]

    recruit(ui, "V", "ridger", "Old Faithful")
    ui.press("Enter")
    shop(ui, "mining", "crash", "nitro", "headl")
    assert left(ui) == ["170", "100"]
    recruit(ui, "V", "wolf", "Tick")
    ui.press("Enter")
    shop(ui, "heavy stub")
    assert left(ui) == ["35", "0"]
    assert ui.inputs < 300

    ui.click("Finish founding")
    gang = ui.screen.gang
    assert (len(gang.models), problems(gang)) == (10, [])
    assert all(model.skills for model in gang.models[:2])
    assert totals(ui) == ["1,365", "35", "1,400"]

    ui.restart()
    assert ui.screen.gang == gang
    assert ui.store.undo_name() == "Finish founding Rust Saints"
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert left(ui) == ["165", "0"]
