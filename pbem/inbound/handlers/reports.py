"""Mail that a machine wrote. It is never answered, and believed only with a token of ours."""

from pbem.inbound.reading import Nature, Reading
from pbem.services.base.site import Transaction
from pbem.services.mailroom import senders, setbacks
from pbem.services.mailroom.inbox import Outcome
from pbem.services.notify import subscriptions


def note(tx: Transaction, reading: Reading) -> Outcome:
    if reading.unsubscribes and (writer := senders.by_tokens(tx, reading.tokens)):
        subscriptions.stop(writer.player)
        return Outcome("unsubscribed", writer.player, writer.game)
    mail = subscriptions.reported(tx, reading.mail_ids)
    if mail and reading.kind is Nature.COMPLAINT:
        subscriptions.complained(mail)
    elif mail and reading.failure:
        setbacks.returned(tx, mail, reading.failure)
    else:
        return Outcome(f"{reading.kind}, ignored", game=mail.game if mail else None)
    return Outcome(reading.kind.value, mail.player, mail.game)
