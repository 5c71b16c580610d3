"""The operator's pages."""

from pbem.web.operating import backup, games, mail, overview, players, reports
from pbem.web.operating.routing import blueprint

__all__ = ["backup", "blueprint", "games", "mail", "overview", "players", "reports"]
