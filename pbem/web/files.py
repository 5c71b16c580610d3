"""Answers that a browser saves under a name."""

from flask import Response


def named(content: bytes | str, name: str, mimetype: str, *, inline: bool = False) -> Response:
    disposition = f'{"inline" if inline else "attachment"}; filename="stein-der-weisen-{name}"'
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": disposition})
