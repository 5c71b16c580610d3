import pytest
from sqlalchemy import select, text

from pbem.search.standing_orders import ClearingOrder, StandingOrders
from pbem.store import revisions
from pbem.store.games import Seat

OLD_ROWS = (
    """INSERT INTO players VALUES (1, 'a@example.org', 'A', 'en', 'UTC', '2027-01-01', true, false,
    false, true, true, 'at-once', 8, 0, 0, NULL, 'json', NULL, 0, 0, NULL, 0, 'u', 's')""",
    """INSERT INTO games (id, title, host_id, access, hints, weekends_off, absence, paused,
    rule_set, seed, phase, log_length, spoken, created_at) VALUES
    (1, '', 1, 'open', true, false, 'computer',
    false, 'classic-1', 's', 'open', 0, 0, '2027-01-01')""",
    """INSERT INTO seats VALUES
    (1, 1, 0, 0, 1, NULL, 0, 0, '[]', '', 'home', '[305, 336]', 7, 0, false),
    (2, 1, 1, 1, NULL, 'easy', 0, 0, '[]', '', 'ask', '[]', 0, 0, false)""",
)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_orders_stored_in_three_columns_are_kept(blank, kind):
    site = blank(kind).site
    with site.database.altering() as db:
        revisions.migrate(db.connection(), "0001")
        for row in OLD_ROWS:
            db.execute(text(row))
    site.database.migrate()
    with site.reading() as tx:
        assert tx.db.scalars(select(Seat.orders).order_by(Seat.id)).all() == [
            StandingOrders(ClearingOrder.HOME, (305, 336), 7),
            StandingOrders(),
        ]
