"""Alembic runs this to migrate, inside the transaction that `Database.open` has begun."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
