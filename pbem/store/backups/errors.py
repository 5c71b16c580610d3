"""Why a backup cannot be made or restored."""

from pbem.settings import SetupError


class BackupError(SetupError):
    pass


class DamagedError(BackupError):
    def __init__(self, how: str = "is damaged") -> None:
        super().__init__(f"The backup {how}, so nothing was restored.")
