"""The replay of a game or of an imported record, and what can be taken away from it."""

from pbem.web.replay import downloads, reviewing, watching
from pbem.web.replay.routing import blueprint

__all__ = ["blueprint", "downloads", "reviewing", "watching"]
