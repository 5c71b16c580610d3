from harness import archive_fill
from tests.archive.playing import found


def test_the_benchmarks_games_still_fit_the_tables(world):
    archive_fill.fill(world.site.database, 100)
    assert found(world, title=archive_fill.RARE_TITLE) == [1]
    assert len(found(world)) == 20
