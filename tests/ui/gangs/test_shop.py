from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.gang.model import Price
from ashroad.services.catalogue import save_entries


def items(ui):
    return {item.name: item for item in ui.screen.gang.model(ui.screen.current).items}


def search(ui, model, text):
    ui.click(model)
    ui.press("E")
    ui.type(text)


def test_the_own_list_comes_first_and_then_the_trading_post_with_rarity(ui):
    search(ui, "Marrow", "plasma")
    offers = ui.texts("Offers")
    assert offers[:3] == ["Own list", "Plasma pistol", "Pistol · 50"]
    assert any("Rare (11)" in text for text in offers[offers.index("Trading Post") :])
    assert ui.sees("Scarce", "Weapons")


def test_a_misspelt_search_still_finds_it_and_nonsense_buys_nothing(ui):
    search(ui, "Pip", "mesh armor")
    ui.press("Enter")
    ui.type("zzzz")
    ui.press("Enter")
    assert ui.message == "Nothing matches the search."
    assert list(items(ui)) == ["Stub gun", "Flail", "Mesh armour"]


def test_the_shop_and_the_screen_show_one_rating_and_undo_works_in_the_shop(ui):
    search(ui, "Wick", "stub gun")
    ui.fill("Price paid", "0")
    ui.fill("Rated at", "-5")
    ui.press("Enter")
    assert items(ui)["Stub gun"].price == Price(5, 0, -5)
    assert ui.sees("100 credits · rating 1,395")
    ui.press("Ctrl+Z")
    assert ui.sees("100 credits · rating 1,400")
    ui.press("Ctrl+Shift+Z", "Esc")
    assert ui.find("Rating").text() == "1,395"
    assert ui.sees("Paid 0", "Cost")


def test_the_shop_says_what_a_purchase_would_break(ui):
    search(ui, "Marrow", "heavy bolter")
    assert ui.sees("60 credits over its budget") and ui.sees("Weapons fill 4 slots")


def test_ammunition_goes_with_its_weapon_to_the_stash_and_is_sold_with_it(ui):
    ui.click("Wick")
    ui.click("Autogun", "Equipment")
    ui.click("Ammunition and accessories")
    ui.type("static")
    ui.press("Enter")
    assert ui.sees("Static rounds", "Weapons")
    ui.click("Autogun", "Equipment")
    ui.click("Move to the Stash")
    assert "never gives up a weapon" in ui.message
    ui.click("1 item")
    ui.click("Autogun", "Items")
    ui.click("Sell")
    ui.press("1")
    assert ui.message == "Sold Autogun for 15 credits."
    assert (ui.screen.gang.stash, ui.screen.gang.credits) == ((), 105)


def test_an_item_is_given_away_and_a_mistake_refunded(ui):
    ui.click("Wick")
    ui.click("Flak armour", "Equipment")
    ui.click("Give to")
    ui.click("Pip", double=True)
    ui.click("Pip")
    ui.click("Flak armour", "Equipment")
    ui.click("Refund")
    assert (list(items(ui)), ui.screen.gang.credits) == (["Stub gun", "Flail"], 110)


def test_a_weapon_that_is_typed_in_can_be_given_a_profile_later(ui):
    search(ui, "Wick", "Rivet pistol")
    ui.press("Ctrl+T")
    ui.fill("Cost", "20")
    ui.press("Enter", "Esc")
    assert ui.sees("No profile", "Weapons")
    ui.click("Rivet pistol", "Equipment")
    ui.click("Edit price and profile")
    ui.click("Add profile")
    ui.fill("Strength", "4")
    ui.press("Enter")
    ui.click("Save")
    assert (items(ui)["Rivet pistol"].profiles[0].strength, ui.screen.gang.credits) == (4, 80)


def test_a_house_rule_reaches_a_model_only_when_it_is_asked_for(ui):
    ui.click("Wick")
    before = items(ui)["Autogun"]
    changed = {"cost": 99, "profiles": built_in().item("Boltgun").profiles}
    save_entries(ui.store, [built_in().item("Autogun").model_copy(update=changed)])
    assert items(ui)["Autogun"] == before
    ui.click("Autogun", "Equipment")
    ui.click("Update from the catalogue")
    assert (items(ui)["Autogun"].profiles[0].strength, items(ui)["Autogun"].price) == (4, before.price)
