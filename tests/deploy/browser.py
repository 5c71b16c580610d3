"""A visitor who comes by TLS from another address, and claims to come from a third."""

import ssl
from http.client import HTTPSConnection
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, build_opener

from harness.service import Visitor

ADDRESS = "127.0.0.2"
CLAIMED = "203.0.113.7"


class Browser(Visitor):
    def __init__(self, authority):
        context = ssl.create_default_context(cafile=authority)

        class FromElsewhere(HTTPSHandler):
            def https_open(self, request):
                options = {"context": context, "source_address": (ADDRESS, 0)}
                return self.do_open(HTTPSConnection, request, **options)

        self.cookies = CookieJar()
        handlers = ProxyHandler({}), FromElsewhere(), HTTPCookieProcessor(self.cookies)
        self._opener = build_opener(*handlers)
        self._opener.addheaders.append(("X-Forwarded-For", CLAIMED))

    def headers(self, url):
        with self._opener.open(url, timeout=60) as page:
            return page.headers
