"""Why a backup cannot be made or restored."""

from sqlalchemy.exc import DBAPIError


class BackupError(Exception):
    """Said in one sentence, for the operator."""


class DamagedError(BackupError):
    def __init__(self, how: str = "is damaged") -> None:
        super().__init__(f"The backup {how}, so nothing was restored.")


def cause(error: DBAPIError) -> str:
    return str(error.orig).strip().partition("\n")[0]
