import pytest


@pytest.fixture
def world(world):
    world.with_settings(teach_newcomers=True)
    return world
