"""A chance as players say it."""

from fractions import Fraction

from pbem.i18n import _

# A smaller chance is named only where there is room for everything.
FAINT = Fraction(1, 12)


def odds(chance: Fraction) -> str:
    """To the nearest whole roll: 14/81 is "1 roll in 6"."""
    return _("1 roll in %(rolls)s", rolls=round(1 / chance))
