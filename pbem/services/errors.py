"""Why a service refuses. The message is in the language of whoever asked."""


class RefusedError(Exception):
    """The request is understood, but cannot be granted."""


class NotFoundError(RefusedError):
    """Also for what exists but is private, so that nobody can tell the two apart."""


class AlreadyDecidedError(RefusedError):
    pass


class TooOftenError(RefusedError):
    pass
