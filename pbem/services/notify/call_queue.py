"""Works off the calls that are due, to webhooks and to push services."""

from datetime import timedelta

from pbem.mail import webhook
from pbem.mail.webhook import Resolver
from pbem.services.base import leases, remembered
from pbem.services.base.site import Site
from pbem.services.notify import by_push, push_delivery, webhooks
from pbem.store.mails import Call

LEASE = timedelta(minutes=2)


def call_next(site: Site, resolver: Resolver = webhook.resolve) -> bool:
    """Makes one call; False if none was due."""
    if remembered.holds(site):
        return False
    with site.writing() as tx:
        call = leases.claim(tx, Call, LEASE)
        if call is None:
            return False
        if call.push and (until := by_push.waits_until(tx, call)) > tx.now:
            call.due_at = until
            return True
        call.attempts += 1
    deliver = push_delivery.deliver if call.push else webhooks.deliver
    deliver(site, call.id, resolver)
    return True
