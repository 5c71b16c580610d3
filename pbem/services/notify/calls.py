"""What webhooks and pushes share: one guarded request, and when it is tried again."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pbem.mail import webhook
from pbem.mail.webhook import Failure, Resolver, Target, WebhookError
from pbem.services.base.site import Site

RETRIES = tuple(timedelta(minutes=minutes) for minutes in (1, 5, 30, 120))


@dataclass(frozen=True, slots=True)
class Outcome:
    text: str
    """The answer's status, or why there was none."""
    passing: bool = False

    @property
    def delivered(self) -> bool:
        return self.text.startswith("2")

    @property
    def gone(self) -> bool:
        return self.text in ("404", "410")

    def next_try(
        self, attempts: int, now: datetime, retries: int = len(RETRIES)
    ) -> datetime | None:
        return now + RETRIES[attempts - 1] if self.passing and attempts <= retries else None


def post(
    site: Site, resolver: Resolver, target: Target, body: bytes, headers: dict[str, str]
) -> Outcome:
    try:
        allowed = site.settings.private_webhooks
        addresses = webhook.permitted_addresses(target.host, resolver, allow_private=allowed)
        status = webhook.post(target, addresses, body, headers)
    except WebhookError as error:
        return Outcome(error.cause.value, passing=error.cause is Failure.UNREACHABLE)
    return Outcome(str(status), passing=status == 429 or status >= 500)
