"""The addresses that may run the site: those of PBEM_OPERATORS, and those a command has named."""

from sqlalchemy import select

from pbem.services.base.site import Transaction
from pbem.store.operating import Operator


def addresses(tx: Transaction) -> list[str]:
    return sorted({*tx.site.settings.operators, *tx.db.scalars(select(Operator.address))})


def include(tx: Transaction, address: str) -> bool:
    return address in tx.site.settings.operators or tx.db.get(Operator, address) is not None
