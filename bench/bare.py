"""The site and a bare handler behind one server: python -m bench.bare PORT, with PBEM_* set."""

import gc
import sys

from flask import Flask, redirect, request
from sqlalchemy import Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from waitress import serve
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from pbem import settings
from pbem.cli import wiring
from pbem.cli.wiring import process
from pbem.store.database import Database
from pbem.web import giving_way, server
from pbem.web.app import AT_ONCE, create_app


class Base(DeclarativeBase):
    pass


class Row(Base):
    __tablename__ = "bare"

    id: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str] = mapped_column(Text)


def bare(database: Database) -> Flask:
    """It reads nothing, and its rows go into one table without any index but the key."""
    app = Flask(__name__)

    @app.post("/<int:rows>")
    def commit(rows: int):
        with database.writing() as db:
            db.add_all(Row(text=request.form["move"]) for _ in range(rows))
        return redirect("/", 303)

    return app


def main(port: int) -> None:
    production = settings.load().broker_url is not None
    site = wiring.open_site(service=production)
    Base.metadata.create_all(site.database.engine)
    site.database.engine.dispose()
    gc.freeze()  # As the `pbem` command does.
    listening = process.listening("127.0.0.1", port, "PORT")

    at_once = server.AT_ONCE if production else AT_ONCE

    def both() -> DispatcherMiddleware:
        app = create_app(site, at_once=at_once)
        return DispatcherMiddleware(app, {"/bare": bare(site.database)})

    if production:
        server.run(both, listening, processes=2)
    else:
        threads = at_once + giving_way.WATCHERS
        serve(both(), sockets=[listening], threads=threads, clear_untrusted_proxy_headers=False)


if __name__ == "__main__":
    main(int(sys.argv[1]))
