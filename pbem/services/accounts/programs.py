"""Accounts whose moves a program makes, and whom they may meet."""

from pbem.store.players import Player


def may_meet(one: Player, other: Player) -> bool:
    return not minds(one, other) and not minds(other, one)


def minds(player: Player, other: Player) -> bool:
    """Whether `other` is a program, and `player` a person who has not allowed those."""
    return other.program and not (player.program or player.meets_programs)
