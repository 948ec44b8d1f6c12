"""The rules of Necromunda (2023, with Ash Wastes vehicles)."""
