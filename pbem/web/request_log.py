"""One log line for each request. It names the route and not the path, which may hold a token."""

import logging
import time

from flask import Flask, Response, g, request

logger = logging.getLogger(__name__)


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    g.began = time.perf_counter()


def _end(response: Response) -> Response:
    facts = {
        "method": request.method,
        "route": request.url_rule.rule if request.url_rule else None,
        "status": response.status_code,
        "ms": round((time.perf_counter() - g.began) * 1000),
    }
    logger.info("%(method)s %(route)s: %(status)s in %(ms)s ms", facts, extra=facts)
    return response
