"""Limits on requests from one address. What sends mail has its own, in `services.limits`."""

from typing import Any

from flask import Flask, request
from flask_limiter import ApplicationLimit, Limiter

from pbem.web import context

MISSES = "120/minute"
# Stepping through a replay asks for one turn after another.
BY_KIND = {
    "uploads": "20/minute",
    "pictures": "120/minute",
    "forms": "240/minute",
    "replay": "600/minute",
}

_IMPATIENT: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}


def install(app: Flask, redis_url: str | None) -> None:
    """Processes count together in Redis, and each for itself while that is away."""
    limits: list[Any] = [
        # Valid links use up no limit, since a whole club may sit behind one address.
        ApplicationLimit(
            lambda: MISSES if _by_token() else "",
            scope="misses",
            deduct_when=lambda response: response.status_code == 404,
        ),
        ApplicationLimit(lambda: BY_KIND.get(_kind(), ""), scope=lambda _endpoint: _kind()),
    ]
    # The extension keeps only a weak reference to itself.
    app.extensions["pbem.limiter"] = Limiter(
        context.client,
        app=app,
        application_limits=limits,
        storage_uri=redis_url or "memory://",
        storage_options=_IMPATIENT if redis_url else {},
        in_memory_fallback_enabled=True,
        swallow_errors=True,
    )


def _by_token() -> bool:
    return "token" in (request.view_args or {})


def _kind() -> str:
    if request.path.endswith(".png"):
        return "pictures"
    area = request.blueprint or ""
    if area == "uploads" or (area == "replay" and request.method == "GET"):
        return area
    return "forms" if request.method == "POST" and not _by_token() else ""
