"""Why a backup cannot be made or restored."""


class BackupError(Exception):
    """Said in one sentence, for the operator."""


class DamagedError(BackupError):
    def __init__(self, how: str = "is damaged") -> None:
        super().__init__(f"The backup {how}, so nothing was restored.")
