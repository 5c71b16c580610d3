"""Limits on requests from one address. What sends mail has its own, in `services.limits`."""

from typing import Any

from flask import Flask, request
from flask_limiter import ApplicationLimit, Limiter
from flask_limiter.util import get_remote_address

MISSES = "120/minute"
FORMS = "240/minute"
PICTURES = "120/minute"
UPLOADS = "20/minute"
# Stepping through a game asks for one turn after another.
REPLAYS = "600/minute"

_IMPATIENT: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}


def install(app: Flask, redis_url: str | None) -> None:
    """Processes count together in Redis, and each for itself while that is away."""

    def by_token() -> bool:
        return "token" in (request.view_args or {})

    def within(blueprint: str) -> bool:
        return (request.blueprint or "").endswith(blueprint)

    # Valid links use up no limit, since a whole club may sit behind one address.
    limits: list[Any] = [
        ApplicationLimit(
            MISSES,
            scope="misses",
            exempt_when=lambda: not by_token(),
            deduct_when=lambda response: response.status_code == 404,
        ),
        ApplicationLimit(FORMS, scope="forms", methods=("POST",), exempt_when=by_token),
        ApplicationLimit(
            PICTURES, scope="pictures", exempt_when=lambda: not request.path.endswith(".png")
        ),
        ApplicationLimit(UPLOADS, scope="uploads", exempt_when=lambda: not within("uploads")),
        ApplicationLimit(REPLAYS, scope="replays", exempt_when=lambda: not within("replay")),
    ]
    # The extension keeps only a weak reference to itself.
    app.extensions["pbem.limiter"] = Limiter(
        get_remote_address,
        app=app,
        application_limits=limits,
        storage_uri=redis_url or "memory://",
        storage_options=_IMPATIENT if redis_url else {},
        in_memory_fallback_enabled=True,
        swallow_errors=True,
    )
