"""Keeps a process from looking up any real name: the provider's lead to loopback, and no other."""

import socket

import dns.resolver

_REAL = socket.getaddrinfo


def lookup(ports=None):
    """A stand-in for `socket.getaddrinfo`. Port 443 exists only where `ports` gives it another."""

    def getaddrinfo(host, port, *arguments, **named):
        if host not in ("127.0.0.1", "0.0.0.0"):  # Waitress resolves its default, and drops it.
            port = (ports or {}).get(port, port)
            if not host.endswith(("family.test", "hoster.test")) or port < 1024:
                raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return _REAL("127.0.0.1", port, *arguments, **named)

    return getaddrinfo


def install(dns_port):
    """For a process of its own, whose `sitecustomize` calls this."""
    socket.getaddrinfo = lookup()
    resolver = dns.resolver.default_resolver = dns.resolver.Resolver(configure=False)
    resolver.nameservers, resolver.port = ["127.0.0.1"], dns_port
