"""What the templates of pages and of mails have in common."""

from pathlib import Path

from jinja2 import Environment

from pbem import i18n
from pbem.engine.stones import STONES
from pbem.render import places
from pbem.render.pictures import palette
from pbem.render.sentences import narration
from pbem.render.sentences.odds import winning_chance
from pbem.render.sentences.orders import describe_orders
from pbem.render.sentences.own_words import in_own_words


def folder() -> Path:
    """A wheel has the templates inside the package, a checkout beside it."""
    package = Path(__file__).parent
    return (
        package / "templates" if (package / "templates").is_dir() else package.parent / "templates"
    )


def prepare(environment: Environment) -> Environment:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(  # type: ignore[attr-defined]
        lambda message: i18n.translations().gettext(message),
        lambda singular, plural, count: i18n.translations().ngettext(singular, plural, count),
        newstyle=True,
    )
    environment.filters.update(
        all_of=i18n.all_of,
        isolated=i18n.isolated,
        in_own_words=in_own_words,
        numbers=narration.numbers,
        place_name=places.place_name,
        winning_chance=winning_chance,
    )
    environment.globals.update(
        language=i18n.current_language,
        describe_orders=describe_orders,
        STONES=STONES,
        PLAYER_COLOURS=palette.PLAYERS,
        STONE_COLOURS=palette.STONE_COLOURS,
    )
    return environment
