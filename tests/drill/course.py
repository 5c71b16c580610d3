"""One drill, from the first mail to the audit."""

import time
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

from sqlalchemy import exists, select, update
from sqlalchemy.orm import joinedload

from harness import stores
from harness.moody_office import MoodyOffice
from harness.playing import good_move, start_games
from harness.setups import Embedded, Production
from pbem.store.database import Database
from pbem.store.games import Ask, Seat
from pbem.store.mails import Incoming, Outgoing
from pbem.store.players import Notify, Player
from pbem.store.tournaments import Checkup
from tests.drill import audit, tournament_audit
from tests.drill.faults import DISK_FULL, LAST_DAYS, TIMEOUT_SECONDS, Faults
from tests.drill.players import Players
from tests.drill.tournament import RoundRobin

_TABLES = (("a", "b"), ("a", "b"), ("a", "bot:medium"), ("a", "b", "c"))


def drill(folder, *, games, rounds, seed, small_disk=None):
    """The breaches. With `small_disk`, a folder that may be filled, it drills `pbem serve`."""
    with ExitStack() as stack:
        office = stack.enter_context(MoodyOffice().open())
        mail = {"smtp_url": f"smtp://127.0.0.1:{office.port}", "timeout_seconds": TIMEOUT_SECONDS}
        if small_disk:
            setup, where = Embedded(folder, data_dir=small_disk, **mail), small_disk / "pbem.sqlite"
        else:
            postgres = stack.enter_context(stores.Postgres(durable=True))
            redis, where = stack.enter_context(stores.Redis()), postgres.url
            setup = Production(folder, database_url=where, broker_url=redis.url, **mail)
        stack.enter_context(setup.running())
        players = stack.enter_context(Players(setup, seed))
        office.on_delivery = players.read
        database = Database(where)
        stack.callback(database.engine.dispose)
        cup = RoundRobin(database, LAST_DAYS * rounds)
        faults = Faults(setup, office, players, database, cup, seed)
        own = faults.of_disk(where) if small_disk else faults.of_production(postgres, redis)

        start_games(database, max(games - cup.games_a_round, len(_TABLES)), seed, _TABLES)
        cup.organise()
        faults.inflict(faults.of_processes_and_mail() | own, rounds, moves_between=4 + games // 8)
        print("  players rest, until no work is pending", flush=True)
        players.rest()
        cup.under_way()
        breaches = _when_idle(
            database, lambda db: [*audit.clocks(db), *audit.unmailed(db, office.deliveries)]
        )
        if breaches:
            return breaches
        print("  every game is played to its end", flush=True)
        _finish(database, players)

        def final(db):
            return [
                *audit.logs(db, players.submissions),
                *audit.endings(db, office.deliveries, cup.cut_short),
                *audit.receipts(db, office.deliveries),
                *tournament_audit.pairings(db),
                *tournament_audit.mails(db, office.deliveries),
                *tournament_audit.outcome(db),
            ]

        breaches = [
            *_when_idle(database, final),
            *audit.repeats(office.deliveries, faults.blackouts),
            *_unclear(setup, players, disk_was_full=bool(small_disk)),
        ]
        _summarise(office, players)
        print(f"  {faults.unmailed_waits} times the days passed for a decision without its mail")
        print(f"  {len(cup.cut_short)} games of the tournament met their round's last day")
        return breaches


def _finish(database, players):
    """Each game goes on from its mail. Later links come from the database, which is far quicker."""
    with database.writing() as db:
        db.execute(update(Player).values(notify=Notify.NEVER))
    players.wake()
    players.wait_until_done()
    while questions := _when_idle(database, _questions):
        for question, token, move in questions:
            players.follow(question, token, move)
        players.wait_until_done()


def _questions(db):
    asks = db.scalars(
        select(Ask).where(Ask.open).options(joinedload(Ask.seat).joinedload(Seat.game))
    )
    return [
        ((ask.seat.game_id, ask.decision, ask.seat.player.address), ask.token, good_move(ask))
        for ask in asks
    ]


def _when_idle(database, look):
    """Looks at a snapshot in which the service has nothing left to do."""
    pending = [exists().where(table.due_at.is_not(None)) for table in (Outgoing, Incoming, Ask)]
    while True:
        checkup = exists().where(Checkup.owed_since <= datetime.now(UTC) + timedelta(hours=1))
        with database.reading() as db:
            if not any(db.execute(select(*pending, checkup)).one()):
                return look(db)
        time.sleep(0.1)


def _unclear(setup, players, *, disk_was_full):
    log = setup.logs()
    for name, process in setup.processes.items():
        if not process.alive:
            yield f"{name} has ended by itself."
    if "Traceback" in log:
        yield "A log holds a traceback."
    if disk_was_full and DISK_FULL not in log:
        yield "The log does not say that the disk was full."
    for (status, explained), times in players.setbacks.items():
        if status and not explained:
            yield f"{times} answers {status} did not name their cause."


def _summarise(office, players):
    mails = len(audit.copies_of_each(office.deliveries))
    habits = ", ".join(f"{times} {habit}" for habit, times in players.habits.most_common())
    setbacks = ", ".join(
        f"{times} × {status or 'no connection'}" for (status, _), times in players.setbacks.items()
    )
    print(f"  {players.habits.total()} decisions by mail: {habits}")
    print(f"  {players.followed} more to finish the games")
    print(f"  players tried again after: {setbacks}")
    print(f"  {mails} mails, and {len(office.deliveries) - mails} repeats")
