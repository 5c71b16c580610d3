"""What a game is called. The words that the site adds are stored in no language."""

import re

from pbem.i18n import _

_AT_A_TABLE = re.compile(r"(?P<title>.*) · (?P<round>\d+)\.(?P<table>\d+)")


def at_a_table(tournament: str, round_number: int, table: int) -> str:
    """What is stored for a tournament's game."""
    return f"{tournament} · {round_number}.{table}"


def shown(stored: str, game_id: int, tournament_id: int | None) -> str:
    if tournament_id and (parts := _AT_A_TABLE.fullmatch(stored)):
        return _("%(title)s, round %(round)s, table %(table)s", **parts.groupdict())
    return stored or _("Game %(number)s", number=game_id)
