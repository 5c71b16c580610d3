"""The links and addresses that mails carry. Once mailed, each must work for good."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from pbem.servers import is_local
from pbem.settings import NAME, Settings


@dataclass(frozen=True, slots=True)
class Addresses:
    settings: Settings

    def page(self, path: str) -> str:
        return self.settings.base_url + path

    def game(self, game_id: int) -> str:
        return self.page(f"/games/{game_id}")

    def board(self, token: str, move: object = None) -> str:
        query = "" if move is None else "?" + urlencode({"move": move})
        return self.page(f"/m/{token}{query}")

    def orders(self, token: str, order: str | None = None) -> str:
        return self.page(f"/orders/{token}{f'?order={order}' if order else ''}")

    def unsubscribe(self, token: str, *, invitations: bool = False) -> str:
        return self.page(f"/unsubscribe/{token}{'/invitations' if invitations else ''}")

    def reply(self, token: str) -> str:
        return self._tagged(token)

    def bounce(self, key: str) -> str:
        return self._tagged(f"bounce-{key}")

    def mailto(self, token: str, body: object) -> str:
        """Fills in a reply. The subject holds the token, as a new mail has no thread."""
        query = urlencode({"subject": f"{NAME} [{token}]", "body": body}, quote_via=quote)
        return f"mailto:{quote(self.reply(token), safe='@+')}?{query}"

    def message_id(self, token: str, number: int) -> str:
        return f"<{token}.{number}@{self.domain}>"

    def is_ours(self, address: str) -> bool:
        local, _, domain = address.lower().rpartition("@")
        # A login that only looks like an address may stand in mail that was sent long ago.
        senders = self.settings.sender_address, self.settings.login_address
        return any(
            domain == their_domain and (local == ours or local.startswith(f"{ours}+"))
            for ours, _, their_domain in (each.rpartition("@") for each in senders if each)
        )

    @property
    def domain(self) -> str:
        return self.settings.sender_address.rpartition("@")[2]

    @property
    def site_is_out_of_reach(self) -> bool:
        """Only this machine can open the site, and mail is read elsewhere."""
        settings, smtp = self.settings, self.settings.smtp_url
        leaves = settings.mail_only or (smtp is not None and not is_local(smtp.host))
        return leaves and is_local(settings.host)

    @property
    def by_reply(self) -> bool:
        """Whether mails offer everything as a reply, since players have no site to go to."""
        return self.settings.mail_only or self.site_is_out_of_reach

    def _tagged(self, tag: str) -> str:
        if self.settings.plain_addresses:
            return self.settings.sender_address
        return f"{self.settings.sender_address.rpartition('@')[0]}+{tag}@{self.domain}"


class MailedAddresses(Addresses):
    """For a mail's template. A page that its reader cannot open has no address.

    The building blocks leave out whatever would lead there.
    """

    def page(self, path: str) -> str:
        return "" if self.site_is_out_of_reach else super().page(path)
