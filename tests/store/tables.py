"""All that a database holds, for comparing: rows, constraints, indexes and counters."""

import json

from sqlalchemy import MetaData, inspect, select

from pbem.store.backups import schema
from pbem.store.columns import Base


def everything(database):
    with database.engine.connect() as connection:
        tables, inspector = MetaData(), inspect(connection)
        tables.reflect(connection)
        return {
            name: {
                "rows": connection.execute(select(table).order_by(*table.primary_key)).all(),
                "columns": repr(inspector.get_columns(name)),
                "primary key": inspector.get_pk_constraint(name),
                "foreign keys": sorted(inspector.get_foreign_keys(name), key=str),
                "unique": sorted(inspector.get_unique_constraints(name), key=str),
                "indexes": json.dumps(
                    inspector.get_indexes(name), default=str
                ),  # Conditions as SQL.
                "options": inspector.get_table_options(name),
                "last id": schema.last_id(connection, table),
            }
            for name, table in tables.tables.items()
            if name != schema.VERSION_TABLE
        }


def rows(database):
    with database.engine.connect() as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in Base.metadata.tables.items()
        }
