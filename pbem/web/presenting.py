"""What the pages' templates may call."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_date
from babel.numbers import format_percent
from flask import Flask
from markupsafe import Markup

from pbem import i18n
from pbem.render import narration, svg
from pbem.render.scene import Scene
from pbem.services import typed, views
from pbem.web import context


def install(app: Flask) -> None:
    app.jinja_env.filters.update(board=_board, day=_day, percent=_percent, tell=narration.tell)
    app.jinja_env.globals.update(
        LEVEL_NAMES=views.LEVEL_NAMES,
        MAX_NAME=typed.MAX_NAME,
        MAX_TITLE=typed.MAX_TITLE,
        MAX_GUEST_LIST=typed.MAX_GUEST_LIST,
    )


def _board(scene: Scene) -> Markup:
    return Markup(svg.draw(scene, legend=False))


def _day(moment: datetime) -> str:
    viewer = context.viewer()
    local = moment.astimezone(ZoneInfo(viewer.time_zone if viewer else "UTC"))
    return format_date(local, "long", locale=i18n.current_language())


def _percent(share: float) -> str:
    return format_percent(
        round(share, 3), locale=i18n.current_language(), decimal_quantization=False
    )
