"""The settings that a family's site gets, and the file that keeps them."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pbem import settings as environment
from pbem.i18n import _
from pbem.servers import is_local
from pbem.services.base import remembered
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Site
from pbem.settings import SAVED, Settings, time_zones
from pbem.setup.logins import Login
from pbem.setup.providers import USUAL_DAILY_LIMIT

# Personal mailboxes allow few at once, and their owner's phone needs one too.
_CONNECTIONS = 2


def made(site: Site, login: Login, time_zone: str = "") -> dict[str, Any]:
    """All that is to be saved. What was saved before stays, unless it is about the mailbox."""
    address, provider = login.mailbox.address, login.mailbox.provider
    with site.reading() as tx:
        is_public = "PBEM_BASE_URL" in remembered.facts(tx) or not is_local(site.settings.host)
    usual = {
        "plain_addresses": True,
        "mail_only": not is_public,
        "smtp_connections": _CONNECTIONS,
        "time_zone": time_zone if time_zone in time_zones() else "UTC",
    }
    of_mailbox = {
        "mail_from": address,
        "daily_mail_limit": provider.daily_limit if provider else USUAL_DAILY_LIMIT,
    }
    earlier = environment.saved_in(site.settings.data_dir)
    if earlier and site.settings.sender_address != address:
        earlier |= of_mailbox
    servers = {"smtp_url": login.smtp.url("smtp"), "imap_url": login.imap.url("imap")}
    operators = Settings(operators=earlier.get("operators", ())).operators
    owner = {"operators": list(dict.fromkeys([*operators, address]))}
    return usual | of_mailbox | earlier | servers | owner


def in_effect(site: Site, chosen: dict[str, Any]) -> Settings:
    return environment.over(chosen, site.settings.data_dir)


def overridden() -> str | None:
    """A variable would win over what is about to be saved."""
    names = {"smtp_url", "imap_url", "mail_from"} & environment.from_environment().keys()
    if not names:
        return None
    return _(
        "Environment variables win over saved settings. First unset %(names)s.",
        names=", ".join(f"PBEM_{name.upper()}" for name in sorted(names)),
    )


@contextmanager
def saving(folder: Path, chosen: dict[str, Any]) -> Iterator[None]:
    """The file is written before the block, and takes its place once that has succeeded."""
    try:
        with tempfile.TemporaryDirectory(prefix=".settings-", dir=folder) as drafts:
            draft = Path(drafts, SAVED)
            draft.touch(mode=0o600)
            with draft.open("w", encoding="utf-8") as file:
                file.write(json.dumps(chosen, indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            yield
            draft.replace(folder / SAVED)
    except OSError as error:
        raise RefusedError(
            _("%(file)s cannot be written (%(why)s).", file=folder / SAVED, why=error.strerror)
        ) from None
