"""A DNS server on loopback that knows only what a test tells it."""

import socketserver
import threading
from contextlib import contextmanager

import dns.message
import dns.name
import dns.rcode
import dns.rdatatype
import dns.resolver
import dns.rrset


class NameServer(socketserver.UDPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answering)
        self.records = {}
        self.asked = []
        """Each question, as ("example.org", "MX")."""
        self.failing = False

    def add(self, name, kind, *values):
        """Values as in a zone file, such as "10 mail.example.org.", but a TXT without quotes."""
        name = dns.name.from_text(name)
        written = [_quoted(value) if kind == "TXT" else value for value in values]
        self.records[name, kind] = dns.rrset.from_text_list(name, 0, "IN", kind, written)

    def resolver(self):
        resolver = dns.resolver.Resolver(configure=False)
        resolver.nameservers, resolver.port = ["127.0.0.1"], self.server_address[1]
        return resolver

    def answer(self, query):
        response = dns.message.make_response(query)
        name, kind = query.question[0].name, dns.rdatatype.to_text(query.question[0].rdtype)
        self.asked.append((name.to_text(omit_final_dot=True), kind))
        if alias := self.records.get((name, "CNAME")):
            response.answer.append(alias)
            name = alias[0].target
        if self.failing:
            response.set_rcode(dns.rcode.SERVFAIL)
        elif (name, kind) in self.records:
            response.answer.append(self.records[name, kind])
        elif not any(known == name for known, _ in self.records):
            response.set_rcode(dns.rcode.NXDOMAIN)
        return response


class _Answering(socketserver.BaseRequestHandler):
    def handle(self):
        data, socket = self.request
        response = self.server.answer(dns.message.from_wire(data))
        socket.sendto(response.to_wire(max_size=4096), self.client_address)


def _quoted(text):
    """One string of a TXT record holds 255 bytes."""
    return " ".join(f'"{text[start : start + 255]}"' for start in range(0, len(text), 255))


@contextmanager
def name_server():
    """Meanwhile, `dns.resolver.resolve` in this process asks it and nobody else."""
    with NameServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        before, dns.resolver.default_resolver = dns.resolver.default_resolver, server.resolver()
        try:
            yield server
        finally:
            dns.resolver.default_resolver = before
            server.shutdown()
