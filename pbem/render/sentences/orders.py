"""A player's standing orders in words."""

from collections.abc import Sequence

from pbem.engine.board import Field, Place
from pbem.i18n import _, all_of, ngettext
from pbem.render.places import place_name
from pbem.search.standing_orders import ClearingOrder, StandingOrders


def describe_orders(orders: StandingOrders) -> str:
    if orders.clearing is ClearingOrder.ASK:
        clearing = _("You are asked about clearings.")
    elif orders.clearing is ClearingOrder.SENSIBLE:
        clearing = _(
            "Whether your pieces go home after a double is decided for you, unless there is a"
            " real choice."
        )
    elif orders.clearing is ClearingOrder.KEEP:
        clearing = _("In a clearing your pieces stay, and you are not asked.")
    elif orders.home_fields:
        fields = all_of(orders.home_fields)
        clearing = _("A clearing sends home only what stands on %(fields)s.", fields=fields)
    else:
        clearing = _("A clearing sends all your pieces on its ways home.")
    if not orders.hold_turns:
        return clearing
    holding = ngettext(
        "You hold for one more turn.", "You hold for up to %(num)s more turns.", orders.hold_turns
    )
    return f"{holding} {clearing}"


def describe_answer(place: Place, home: Sequence[Field]) -> str:
    """What `always sensible` has answered."""
    if not home:
        return _(
            "Your standing order answered for you: stay on %(place)s.", place=place_name(place)
        )
    return ngettext(
        "Your standing order answered for you: a piece home from %(place)s.",
        "Your standing order answered for you: %(num)s pieces home from %(place)s.",
        len(home),
        place=place_name(place),
    )
