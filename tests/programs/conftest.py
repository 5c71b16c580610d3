import pytest

from tests.programs.helpers import program


@pytest.fixture
def anna(world):
    return world.browser("anna")


@pytest.fixture
def robo(world):
    return program(world)
