"""What a program may import: the modules of three packages, their names, and classes' members."""

import ast
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name, walk_packages

PACKAGES = "pbem.engine", "pbem.search", "pbem.records"


def file_of(version):
    return Path(__file__).with_name("imports") / f"{version}.txt"


def names():
    """Such as `pbem.engine.turn:Turn.begin`. What a module merely imports is not its offer."""
    for package in map(import_module, PACKAGES):
        below = walk_packages(package.__path__, f"{package.__name__}.")
        for module in (package, *(import_module(each.name) for each in below)):
            defined = _defined(ast.parse(Path(module.__file__).read_bytes()))
            yield module.__name__
            for name in sorted({*defined, *getattr(module, "__all__", ())}):
                yield f"{module.__name__}:{name}"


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


def _defined(scope):
    for statement in scope.body:
        for name in _bound_by(statement):
            if not name.startswith("_"):
                yield name
                if isinstance(statement, ast.ClassDef):
                    yield from (f"{name}.{member}" for member in _defined(statement))


def _bound_by(statement):
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.AnnAssign(target=target):
            return [target.id]
        case ast.Assign(targets=targets):
            nodes = (node for target in targets for node in ast.walk(target))
            return [node.id for node in nodes if isinstance(node, ast.Name)]
    return []
