"""What a program may import: of 0.1.0 all of three packages, and since then what is documented."""

import re
from pathlib import Path
from pkgutil import resolve_name

_MANUAL = Path(__file__).parents[2] / "docs" / "library.md"


def file_of(folder):
    """Beside a release's folder, since that of 0.1.0 was frozen without it."""
    return folder.with_name("imports") / f"{folder.name}.txt"


def names():
    """Such as `pbem.engine:Game.start`: what the manual imports, and what it names of a game."""
    manual = _MANUAL.read_text(encoding="utf-8")
    imported = re.findall(r"(?m)^from (pbem\S*) import (.+)$", manual)
    return sorted(
        {f"{module}:{name}" for module, listed in imported for name in listed.split(", ")}
        | {f"pbem.engine:Game.{member}" for member in re.findall(r"`[Gg]ame\.(\w+)", manual)}
    )


def exists(name):
    owner, _, member = name.rpartition(".")
    try:
        if ":" not in owner:
            resolve_name(name if ":" in name else f"{name}:")
            return True
        found = resolve_name(owner)
    except (ImportError, AttributeError):
        return False
    # A field without a default is no attribute of its class.
    return hasattr(found, member) or member in getattr(found, "__dataclass_fields__", ())
