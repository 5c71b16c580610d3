import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from pbem.cli import main
from pbem.engine import events
from pbem.records import json_format, text_format
from pbem.records.errors import RecordError
from pbem.records.fingerprint import fingerprint
from pbem.services.games import lookup
from pbem.services.replay import records
from pbem.store.games import Access
from tests.records import samples
from tests.records.samples import verified

DUEL = samples.text("duel.txt")
RUNNING = re.sub(r"\[(Seed|Fingerprint).*", "", DUEL).partition("P2 moves 203-200")[0]


@pytest.fixture
def database(sqlite):
    return sqlite


def verify(text, *options):
    return CliRunner().invoke(main, ["verify", "-", *options], input=text.encode())


def test_a_game_played_on_the_site_is_exported_and_verified(world, tmp_path):
    kept = verified(samples.text("latecomer.txt"))
    game = samples.play(world, "latecomer.txt", access=Access.PRIVATE)
    with world.site.reading() as tx:
        record = records.of(tx, lookup.unchecked(tx, game))
    assert record.log == kept.log
    runner = CliRunner(env={"PBEM_DATA_DIR": str(tmp_path)})
    mailed = ["--commitment", kept.commitment.upper(), "--fingerprint", fingerprint(kept.log)]
    for options in ([], ["--json"]):
        exported = runner.invoke(main, ["export", str(game), *options]).stdout
        assert verified(exported) == record and "@" not in exported
        result = verify(exported, *mailed)
        assert result.exit_code == 0 and result.output.count("ok: ") == 4
    missing = runner.invoke(main, ["export", "99"])
    assert missing.exit_code == 1 and "no game 99" in missing.output


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("rolls 6 8 4", "rolls 6 8 3", "Line 20: .*but the seed gives “P1 rolls 6 8 4”"),
        ("600-636", "600-635", "Line 21: .*against the rules. Step 3, 600-635: That takes a die"),
        ("P1 moves S-607", "P2 moves S-607", "Line 21: .*not waiting"),
        ("P1 answers keep\n", "", "where “P1 answers …” is due"),
        ("P1 wins", "P2 wins", "where “P1 wins” is due"),
        ("P1 wins", "", "“P1 wins” must follow"),
        ("P1 wins", "P1 wins\nP1 rolls 1 3 2", "after the end"),
        ("start 2", "", "begins with"),
        ('[Seed "e', '[Seed "f', "Line 11: The seed does not fit"),
        ("[Seed", "[Weed", "does not give its seed"),
        (DUEL[DUEL.index("P2 moves 203-200") :], "", "stops before the game is over"),
    ],
    ids=lambda text: text[:20],
)
def test_a_changed_record_is_rejected_at_the_first_difference(old, new, words):
    result = verify(DUEL.replace(old, new, 1))
    assert result.exit_code == 1 and re.search(words, result.output), result.output


def test_a_changed_die_in_json_is_found_by_its_line():
    result = verify(samples.text("last-left.json").replace("[2, 9, 3]", "[2, 9, 4]"))
    assert result.exit_code == 1 and "Line 20: " in result.output


def test_a_legal_substitute_move_shows_in_the_fingerprint():
    true = fingerprint(verified(DUEL).log)
    changed = DUEL.replace("S-411 S-411x400 S-216", "S-216 S-411 S-411x400")
    assert "Line 12: Every move is legal" in verify(changed).output
    forged = changed.replace(true, fingerprint(verified(changed.replace("[Finger", "[X")).log))
    assert verify(forged).exit_code == 0
    result = verify(forged, "--fingerprint", true)
    assert result.exit_code == 1 and "not the one from the mail" in result.output


@pytest.mark.parametrize(("value", "words"), [("0" * 64, "other dice"), ("", "64 characters")])
def test_a_commitment_that_is_not_the_records_is_rejected(value, words):
    result = verify(DUEL, "--commitment", value)
    assert result.exit_code == 1 and words in result.output


def test_a_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(main, ["verify", str(tmp_path / "gone.txt")])
    assert result.exit_code == 1 and "gone.txt" in result.output


def test_of_a_running_game_only_the_moves_can_be_checked():
    result = verify(RUNNING)
    assert result.exit_code == 0 and "not checked: The game is still running" in result.output
    with pytest.raises(RecordError, match="cannot show 3 9 3"):
        verified(RUNNING.replace("rolls 1 9 3", "rolls 3 9 3"))
    with pytest.raises(RecordError, match="a roll is missing"):
        verified(RUNNING.replace("P2 rolls 1 9 3", ""))


def test_a_running_games_record_holds_neither_seed_nor_pending_answer(world):
    kept = verified(samples.text("latecomer.txt"))

    def half_answered(entry):
        return (
            entry.act == "answers"
            and world.game(1)["clearing"]
            and entry.seat not in (world.game(1)["waiting_for"])
        )

    game = samples.play(world, "latecomer.txt", until=half_answered)
    assert world.game(game)["phase"] == "clear"
    for path in (f"/games/{game}/record.txt", f"/games/{game}/record.json"):
        page = world.guest.get(path)
        assert "attachment" in page.headers["Content-Disposition"] and kept.seed not in page.text
        record = verified(page.data)
        assert record.seed is None and record.log == kept.log[: len(record.log)]
        assert "answers" not in page.text.rpartition("rolls")[2]


@pytest.mark.parametrize("write", [text_format.write, json_format.write])
def test_a_game_reads_back_at_each_of_its_decisions(write):
    kept = verified(samples.text("last-left.json"))
    actions = (events.Moved, events.Cleared, events.Resigned)
    for length in [at for at, event in enumerate(kept.log) if isinstance(event, actions)]:
        running = replace(kept, log=kept.log[:length], seed=None)
        assert verified(write(running)) == running
