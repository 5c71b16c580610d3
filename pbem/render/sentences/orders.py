"""A player's standing orders in words."""

from pbem.i18n import _, all_of, ngettext
from pbem.search.standing_orders import ClearingOrder, StandingOrders


def describe_orders(orders: StandingOrders) -> str:
    if orders.clearing is ClearingOrder.ASK:
        clearing = _("You are asked about clearings.")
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
