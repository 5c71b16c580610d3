import pytest


@pytest.fixture
def anna(world):
    return world.browser("anna")
