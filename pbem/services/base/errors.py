"""Why a service refuses. The message is in the language of whoever asked."""

from pbem.i18n import _


class RefusedError(Exception):
    """The request is understood, but cannot be granted."""


class NotFoundError(RefusedError):
    """Also for what exists but is private, so that nobody can tell the two apart."""


class AlreadyDecidedError(RefusedError):
    pass


class TooOftenError(RefusedError):
    pass


class UnknownLinkError(NotFoundError):
    def __init__(self) -> None:
        super().__init__(_("This link is not known. It may have been cut short, or revoked."))
