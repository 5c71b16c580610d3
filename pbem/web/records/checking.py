"""The page that checks a record, and imports it to be viewed."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from pbem.records import reading, text_format
from pbem.records.errors import RecordError
from pbem.render.sentences import narration
from pbem.services.base.errors import RefusedError
from pbem.services.replay import imports, verifying
from pbem.services.replay.verifying import Verdict
from pbem.web import context, errors, forms
from pbem.web.form_pages import shown_on
from pbem.web.forms import REQUIRED, TEXT

blueprint = Blueprint("checking", __name__)

# The only routes that take a large body.
uploads = Blueprint("uploads", __name__)

_OTHER_FIELDS = 16 * 1024


@blueprint.get("/verify")
def verify() -> str:
    return _page()


@uploads.post("/verify")
def check() -> ResponseReturnValue:
    typed = forms.read(record=TEXT, commitment=TEXT, fingerprint=TEXT)
    mailed = (typed[name].strip() or None for name in ("commitment", "fingerprint"))
    upload = request.files.get("file")
    try:
        if upload:
            # No page can fill a file field, so the file takes the place of the pasted record.
            # That goes even if the file is unreadable, or the next check would be of the wrong one.
            typed |= {"record": "", "file": upload.filename}
            typed["record"] = _text(upload.read())
        verdict = verifying.check(typed["record"].encode(), *mailed)
    except RefusedError as error:
        return _page(typed, error=error), errors.status(error)
    return _page(typed, verdict)


@uploads.post("/imports")
@shown_on("checking.verify")
def keep() -> ResponseReturnValue:
    typed = forms.read(record=REQUIRED, commitment=TEXT, fingerprint=TEXT)
    try:
        record = verifying.check(typed["record"].encode()).record
        with context.site().writing() as tx:
            token = imports.keep(tx, record, client=context.client(), player_id=context.viewer_id())
    except RefusedError as error:
        return _page(typed, error=error), errors.status(error)
    return redirect(url_for("replay.game", token=token), 303)


def _text(data: bytes) -> str:
    try:
        return reading.text_of(data)
    except RecordError as error:
        raise RefusedError(str(error)) from error


@uploads.url_value_preprocessor
def _make_room(_endpoint: str | None, _values: object) -> None:
    """This runs before the CSRF check, which reads the form; `before_request` would be too late."""
    request.max_content_length = request.max_form_memory_size = reading.MAX_BYTES + _OTHER_FIELDS


@uploads.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    return _page(error=reading.too_large()), 413


def _page(
    typed: dict[str, str] | None = None,
    verdict: Verdict | None = None,
    error: Exception | None = None,
) -> str:
    end = verdict.record.end if verdict else None
    return render_template(
        "records/verify.html",
        typed=typed or {},
        verdict=verdict,
        result=narration.result(end, verdict.table) if verdict and end else None,
        written=text_format.write(verdict.record) if verdict else None,
        error=error,
        too_large=reading.too_large(),
        most_bytes=reading.MAX_BYTES,
        megabytes=reading.MAX_MEGABYTES,
        days=imports.LIFETIME.days,
    )
