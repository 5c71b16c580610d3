import json
import subprocess
import sys

import pytest

from pbem.store.columns import new_token

_PROGRAM = """
import logging, redis, sqlite3, sys
from sqlalchemy.exc import OperationalError
from pbem import logs

logs.start(json=sys.argv[1] == "json", verbose=False)
log, token = logging.getLogger("library"), sys.argv[2]
log.warning("550 <stein+%s@example.org>, pbem_%s, redis://:hunter2@host", token, token.upper())
log.error("Broken.", exc_info=ValueError(f"line\\n{token}"))
log.critical("Could not ack.", exc_info=redis.ConnectionError("Connection closed"))
full = sqlite3.OperationalError("database or disk is full")
log.error("A task failed.", exc_info=OperationalError("INSERT", {}, full))
"""


@pytest.mark.parametrize("form", ["text", "json"])
def test_secrets_are_hidden_and_an_outage_is_one_plain_line(form):
    token = new_token()
    command = [sys.executable, "-c", _PROGRAM, form, token]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert token not in log.lower() and "hunter2" not in log
    assert "<stein+[hidden]@example.org>" in log and "ValueError" in log
    assert "A task failed. The database says: database or disk is full." in log.splitlines()[-1]
    assert "Could not ack. Redis is away (Connection closed)." in log.splitlines()[-2]
    if form == "json":
        levels = [json.loads(line)["level"] for line in log.splitlines()]
        assert levels == ["WARNING", "ERROR", "CRITICAL", "ERROR"]
