from functools import cache

import pytest

from pbem.search.judge import master


@pytest.fixture(autouse=True)
def _searched_once(monkeypatch):
    """Most of these tests review the same game."""
    monkeypatch.setattr(master, "best", _best)


_best = cache(master.best)
