"""What the pages' templates may call."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from flask import Flask
from markupsafe import Markup

from pbem import i18n
from pbem.engine.position import MAX_PLAYERS
from pbem.render.pictures import glance, svg
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import narration, review
from pbem.services.base import calendars, user_input
from pbem.services.games import clocks, gathering_words, notes, remarks, views
from pbem.services.notify import promises
from pbem.services.play import orders
from pbem.web import context


def install(app: Flask) -> None:
    app.jinja_env.filters.update(
        board=_board,
        day=_day,
        file_size=_file_size,
        glance=_glance,
        isolated=i18n.isolated,
        masked=gathering_words.masked,
        moment=_moment,
        pace=clocks.pace,
        percent=_percent,
        points=review.points,
        luck=review.luck,
        rounded_percent=_rounded_percent,
        tell=narration.tell,
    )
    app.jinja_env.tests["ahead"] = lambda moment: moment and moment > context.site().clock()
    app.jinja_env.globals.update(
        DEFAULT_HOLD=orders.DEFAULT_HOLD,
        MAX_HOLD=orders.MAX_HOLD,
        turn_promise=promises.of_turns,
        MAX_MESSAGE=remarks.MAX_MESSAGE,
        MAX_NOTES=notes.MAX_NOTES,
        in_words=_moment,
        LEVEL_NAMES=views.LEVEL_NAMES,
        MOST_GUESTS=MAX_PLAYERS - 1,
        MAX_NAME=user_input.MAX_NAME,
        MAX_TITLE=user_input.MAX_TITLE,
        MAX_GUEST_LIST=user_input.MAX_GUEST_LIST,
    )


def _board(scene: Scene) -> Markup:
    return Markup(svg.board(scene))


def _glance(scene: Scene) -> Markup:
    return Markup(glance.draw(scene))


def _day(moment: datetime) -> str:
    return format_date(moment.astimezone(_zone()), "long", locale=i18n.current_language())


def _file_size(size: int) -> str:
    amount, unit = (round(size / 10**6, 1), "MB") if size >= 10**6 else (size // 1000, "KB")
    return f"{format_decimal(amount, locale=i18n.current_language())} {unit}"


def _moment(moment: datetime) -> str:
    return calendars.in_words(moment, _zone())


def _zone() -> ZoneInfo:
    viewer = context.viewer()
    return calendars.zone_of(viewer) if viewer else ZoneInfo("UTC")


def _rounded_percent(share: float) -> str:
    return format_percent(share, locale=i18n.current_language())


def _percent(share: float) -> str:
    return format_percent(
        round(share, 3), locale=i18n.current_language(), decimal_quantization=False
    )
