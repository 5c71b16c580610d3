"""Logging, as lines for people or as JSON for collectors. No token gets through either."""

import logging
import re
from typing import Any

from kombu import exceptions as kombu
from pythonjsonlogger.json import JsonFormatter
from redis import exceptions as redis
from sqlalchemy.exc import OperationalError

from pbem.store.columns import TOKEN_PATTERN
from pbem.store.database import cause

# Our own lines name no token, but libraries quote paths, and mail servers quote addresses.
_SECRET = re.compile(
    rf"(?:{TOKEN_PATTERN}|{TOKEN_PATTERN.upper()})\w*|(?<=://)[^\s/@:]*:[^\s/]+(?=@)"
)


def start(*, json: bool, verbose: bool) -> None:
    """`verbose` adds a line for each request and each mail to the warnings and errors."""
    handler = logging.StreamHandler()
    handler.addFilter(_name_outage)
    handler.setFormatter(_Json() if json else _Text("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("pbem").setLevel(logging.INFO if verbose else logging.WARNING)
    logging.captureWarnings(True)


def hidden(text: str) -> str:
    return _SECRET.sub("[hidden]", text)


def _name_outage(record: logging.LogRecord) -> bool:
    """A server that is away or full is no fault in the code, so its cause replaces the trace."""
    match record.exc_info and record.exc_info[1]:
        case OperationalError() as error:
            why = f"The database says: {cause(error)}."
        case redis.ConnectionError() | redis.TimeoutError() | kombu.OperationalError() as error:
            why = f"Redis is away ({error})."
        case _:
            return True
    record.msg, record.args, record.exc_info = f"{record.getMessage()} {why}", (), None
    return True


class _Text(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return hidden(super().format(record))


class _Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"levelname": "level", "name": "logger", "exc_info": "trace"}
        fields = ["levelname", "name", "process", "message"]
        super().__init__(fields, rename_fields=names, timestamp="time")

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        return {
            key: hidden(value) if isinstance(value, str) else value
            for key, value in log_data.items()
            # Celery attaches a task's whole context under this name.
            if key != "data"
        }
