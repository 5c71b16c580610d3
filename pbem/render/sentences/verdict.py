"""The end of a game that the judge has called, in words."""

from babel.numbers import format_percent

from pbem.engine.events import Ended
from pbem.i18n import _, all_of, current_language
from pbem.render.table import Table


def result(end: Ended, table: Table) -> str:
    if end.winner is not None:
        return _(
            "Time was up, and the judge called the game for %(name)s.",
            name=table[end.winner].written,
        )
    return _(
        "Time was up, and the judge found the game too close to call: %(names)s share it.",
        names=all_of(table[seat].written for seat in end.sharers),
    )


def chances(end: Ended, table: Table) -> str:
    """The best first, and without those who had none."""
    ranked = sorted(zip(table, end.chances, strict=True), key=lambda each: -each[1])
    listed = ", ".join(
        f"{sitter.written} {format_percent(chance / 100, locale=current_language())}"
        for sitter, chance in ranked
        if chance
    )
    return _("Chances to win: %(chances)s.", chances=listed)
