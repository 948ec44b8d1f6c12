"""Run by Alembic, on the connection and inside the transaction that `upgrade` gives it."""

from alembic import context

# With no transaction of SQLAlchemy's open, Alembic would commit after each script.
connection = context.config.attributes["connection"]
if not connection.in_transaction():
    connection.begin()
context.configure(connection=connection, render_as_batch=True)
context.run_migrations()
