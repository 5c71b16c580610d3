"""MX: where the replies to a domain are delivered."""

import dns.name

from pbem.servers import is_local
from pbem.settings import Settings, SetupError
from pbem.setup.domain import records


def check(settings: Settings, domain: str) -> str:
    found = sorted(records.found(domain, "MX"), key=lambda each: (each.preference, each.exchange))
    takes_its_own = not settings.imap_url and not is_local(settings.host)
    advice = (
        "If this site's machine takes its own mail, that is:"
        + records.to_enter(domain, "MX", f"10 {settings.host}.")
        if takes_its_own
        else "Your mail provider's help pages name the server to put in it."
    )
    if not found:
        if takes_its_own and domain == settings.host and records.has_address(domain):
            return f"{domain} has no record, so replies go to its own address."  # RFC 5321, 5.1
        raise SetupError(f"Replies cannot find {domain}: add an MX record. {advice}")
    if any(each.exchange == dns.name.root for each in found):  # RFC 7505
        raise SetupError(f"{domain} says that it takes no mail: replace its MX record. {advice}")
    hosts = [each.exchange.to_text(omit_final_dot=True) for each in found]
    for host in hosts:
        if not records.has_address(host):
            raise SetupError(
                f"Replies to {domain} go to {host}, which is no name with an address."
                " Mend the MX record (it takes a name with a final dot, not a number),"
                " or give that name an A record."
            )
    return f"Replies to {domain} go to {', '.join(hosts)}."
