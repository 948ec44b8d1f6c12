"""The Catalogue screen: browsing, house rules and packs."""
