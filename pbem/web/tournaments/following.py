"""A tournament's page, its cross-table, its news and its spreadsheets."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from pbem.services.base import calendars
from pbem.services.base.site import Transaction
from pbem.services.tournaments import (
    crossing,
    finding,
    forecast,
    news,
    sheets,
    sides,
    spreadsheets,
    views,
)
from pbem.store.players import Player
from pbem.store.tournaments import Stage, Status, Tournament
from pbem.web import context, files, forms

blueprint = Blueprint("tournament", __name__, url_prefix="/tournaments/<id:tournament_id>")

_LATEST_NEWS = 3


@blueprint.get("")
def page(tournament_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return shown(tx, finding.get(tx, tournament_id), context.viewer())


@blueprint.get("/cross-table")
def cross_table(tournament_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        tournament = finding.get(tx, tournament_id)
        own = finding.part_of(tx, tournament, context.viewer_id())
        return render_template(
            "tournaments/cross_table.html",
            tournament=views.of(tx, tournament),
            own=own,
            crossing=crossing.of(tx, tournament, own, _page_number()),
        )


@blueprint.get("/news")
def all_news(tournament_id: int) -> ResponseReturnValue:
    number = _page_number() or 1
    with context.site().reading() as tx:
        tournament = finding.get(tx, tournament_id)
        in_words = _in_words(tournament, context.viewer())
        told, more = news.page(tx, tournament, in_words, number)
        return render_template(
            "tournaments/news.html",
            tournament=views.of(tx, tournament),
            news=told,
            following=number + 1 if more else None,
            in_words=in_words,
        )


@blueprint.get("/standings.csv")
def standings_csv(tournament_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        content = spreadsheets.standings(tx, finding.get(tx, tournament_id))
    return files.named(content, f"tournament-{tournament_id}-standings.csv", "text/csv")


@blueprint.get("/games.csv")
def games_csv(tournament_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        content = spreadsheets.games(tx, finding.get(tx, tournament_id))
    return files.named(content, f"tournament-{tournament_id}-games.csv", "text/csv")


def shown(
    tx: Transaction, tournament: Tournament, reader: Player | None, token: str | None = None
) -> str:
    """From the side of `reader`, who is known by `token` or else by their session."""
    view, in_words = views.of(tx, tournament), _in_words(tournament, reader)
    side = sides.of(tx, view, reader)
    told, more = news.page(tx, tournament, in_words, size=_LATEST_NEWS)
    entered = []
    if is_entering := tournament.stage is Stage.ENTERING:
        entered = [views.person(p) for p in finding.participants(tx, tournament, Status.PLAYING)]
    return render_template(
        "tournaments/page.html",
        tournament=view,
        reader=reader,
        token=token,
        side=side,
        in_words=in_words,
        entered=entered,
        forecast=is_entering and forecast.in_words(view),
        sheet=sheets.of(tx, tournament, side.own, _page_number()),
        news=told,
        more_news=more,
    )


def back(tournament_id: int) -> ResponseReturnValue:
    return redirect(url_for("tournament.page", tournament_id=tournament_id), 303)


def _page_number() -> int | None:
    return forms.field("page", forms.number(0)) or None


def _in_words(tournament: Tournament, reader: Player | None) -> Callable[[datetime], str]:
    zone = calendars.zone_of(reader) if reader else ZoneInfo(tournament.time_zone)
    return partial(calendars.in_words, zone=zone)
