"""Reads the files in deploy/, and puts the test's own paths, hosts and ports into them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
ASSIGNMENT = re.compile(r"^(#?)(\w+)='([^']*)'$", re.MULTILINE)


def read(name):
    return (DEPLOY / name).read_text()


def mapped(text, places):
    """In one pass, so that no replacement is replaced again, and never within a number."""
    choices = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    pattern = rf"(?<!\d)(?:{choices})(?!\d)"
    return re.sub(pattern, lambda found: str(places[found[0]]), text)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def settings(**values):
    """The settings file, as an operator fills it in."""
    text = read("pbem.env.example")
    assert values.keys() <= {name for _, name, _ in ASSIGNMENT.findall(text)}
    return ASSIGNMENT.sub(
        lambda line: f"{line[2]}='{values[line[2]]}'" if line[2] in values else line[0], text
    )


def assigned(text):
    return {name: value for comment, name, value in ASSIGNMENT.findall(text) if not comment}
