from itertools import cycle


def test_a_keystroke_in_the_catalogue_search(drive, frame):
    ui = drive()
    ui.go("Catalogue")
    keys = cycle(["A", "S", "Backspace", "Backspace"])
    frame(ui, lambda: ui.send(next(keys)))


def test_show_the_next_catalogue_entry(drive, frame):
    ui = drive()
    ui.go("Catalogue")
    frame(ui, lambda: ui.send("Down"))
