"""Campaign files: the only code that speaks SQL.

`records` and `errors` are light. `store.Store` brings SQLAlchemy with it.
"""
