"""How often something may be done. Counted in the database, so all processes agree."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func, select

from pbem.services.base.site import Transaction
from pbem.store.players import Tally

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    period: timedelta

    def has_room(self, tx: Transaction, who: object) -> bool:
        own = Tally.subject == f"{self.name}:{who}"
        used = select(func.count()).where(own, Tally.expires_at > tx.now)
        return tx.db.execute(used).scalar_one() < self.most

    def allows(self, tx: Transaction, who: object) -> bool:
        """Counts one use, unless `who` has none left."""
        if not self.has_room(tx, who):
            return False
        tx.db.add(Tally(subject=f"{self.name}:{who}", expires_at=tx.now + self.period))
        return True


SIGN_INS_FROM_CLIENT = Limit("sign-ins-from", 30, HOUR)
SIGN_INS_TO_ADDRESS = Limit("sign-ins-to", 10, DAY)
# A mistyped new address is a stranger's, who must not use up the account's own sign-ins.
SIGN_INS_FOR_ADDRESS_LINK = Limit("sign-ins-for-link", 3, DAY)
INVITATIONS_FROM_PLAYER = Limit("invitations-from", 30, DAY)
INVITATIONS_FROM_PLAYER_TO_ADDRESS = Limit("invitations-between", 5, DAY)
INVITATIONS_TO_ADDRESS = Limit("invitations-to", 10, DAY)
GAMES_OF_HOST = Limit("games", 30, DAY)
ROOM_ENTRIES = Limit("room-entries", 20, DAY)
TOURNAMENTS = Limit("tournaments", 5, DAY)
TOURNAMENT_INVITATIONS = Limit("tournament-invitations", 250, DAY)
BULLETINS = Limit("bulletins", 10, DAY)
ADDRESS_CHANGES = Limit("address-changes", 5, DAY)
WEBHOOK_TESTS = Limit("webhook-tests", 10, HOUR)
MESSAGES = Limit("messages", 50, DAY)
PAUSES = Limit("pauses", 2, DAY)
VACATION_SLIPS = Limit("vacation-slips", 2, DAY)
LINKS_FOR_SEAT = Limit("links", 3, HOUR)
ANSWERS_TO_TOKEN = Limit("answers", 12, DAY)
ANSWERS_WITHOUT_TOKEN = Limit("answers-to", 10, DAY)
ANSWERS_TO_PLAYER = Limit("answers-in-all", 100, DAY)
ANSWERS_TO_STRANGERS = Limit("answers-to-strangers", 60, HOUR)
