"""A chance as players say it."""

from fractions import Fraction

from babel.numbers import format_percent

from pbem.i18n import _, current_language

# A smaller chance is named only where there is room for everything.
FAINT = Fraction(1, 12)


def odds(chance: Fraction) -> str:
    """To the nearest whole roll: 14/81 is 1 in 6."""
    return _("a chance of 1 in %(rolls)s", rolls=round(1 / chance))


def winning_chance(chance: float) -> str:
    """In whole percent. Only what is certain is 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)
    percent = format_percent(shown, locale=current_language())
    if shown == chance:
        return percent
    if chance < shown:
        return _("under %(percent)s", percent=percent)
    return _("over %(percent)s", percent=percent)
