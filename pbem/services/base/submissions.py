"""Telling a form that is sent for the first time from one that is sent again."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from pbem.services.base.site import Transaction
from pbem.store.submissions import Submission

_REMEMBERED = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Sent:
    form: str
    content: str


class RepeatedError(Exception):
    def __init__(self, answer: str | None) -> None:
        super().__init__()
        self.answer = answer


def claim(tx: Transaction, sent: Sent) -> None:
    """Comes before any other lock. A twin request waits here until this one has ended."""
    fresh = {"content": sent.content, "answer": None, "expires_at": tx.now + _REMEMBERED}
    with suppress(IntegrityError), tx.db.begin_nested():
        tx.db.execute(insert(Submission).values(form=sent.form, **fresh))
        return
    # Only the latest content counts, so that going back to an earlier choice is a new one.
    changed = update(Submission).where(
        Submission.form == sent.form, Submission.content != sent.content
    )
    if tx.db.scalar(changed.values(fresh).returning(Submission.id)) is None:
        raise RepeatedError(answer_to(tx, sent))


def answer_to(tx: Transaction, sent: Sent) -> str | None:
    return tx.db.scalar(select(Submission.answer).filter_by(form=sent.form, content=sent.content))


def keep_answer(tx: Transaction, sent: Sent, answer: str) -> None:
    tx.db.execute(update(Submission).filter_by(form=sent.form).values(answer=answer))


def forget_address(tx: Transaction, address: str) -> None:
    naming = Submission.answer.contains(address, autoescape=True)
    tx.db.execute(update(Submission).where(naming).values(answer=None))


def tidy(tx: Transaction) -> None:
    tx.db.execute(delete(Submission).where(Submission.expires_at <= tx.now))
