"""DMARC (RFC 7489): what receivers do with mail that neither SPF nor DKIM vouches for."""

from pbem.settings import Settings, SetupError
from pbem.setup.domain import records

_MILDEST = "v=DMARC1; p=none"
_POLICIES = {
    "none": "treat forged mail as they see fit",
    "quarantine": "file forged mail as spam",
    "reject": "refuse forged mail",
}


def check(_settings: Settings, domain: str) -> str:
    labels = domain.split(".")
    for start in range(len(labels) - 1):  # A parent's record holds for the names below it.
        name = ".".join(["_dmarc", *labels[start:]])
        found = [text for text in records.texts(name) if "dmarc1" in text.lower()]
        if len(found) > 1:
            raise SetupError(f"{name} has {len(found)} records, so none counts: keep only one.")
        if found:
            return f"{name} tells receivers to {_policy(name, found[0], inherited=start > 0)}."
    raise SetupError(
        f"{domain} has no policy, and large providers distrust mail without one. Add this record:"
        + records.to_enter(f"_dmarc.{domain}", "TXT", _MILDEST)
    )


def _policy(name: str, text: str, *, inherited: bool) -> str:
    tags = {tag.lower(): value for tag, value in records.tags(text).items()}
    policy = (inherited and tags.get("sp")) or tags.get("p", "")
    if next(iter(tags.items())) != ("v", "DMARC1") or policy.lower() not in _POLICIES:
        raise SetupError(
            f'Receivers cannot read "{text}". Mend it, with p=none, p=quarantine or p=reject:'
            + records.to_enter(name, "TXT", _MILDEST)
        )
    return _POLICIES[policy.lower()]
