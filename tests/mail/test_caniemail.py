"""The HTML of every kind of mail, against what caniemail.com knows of the common mail programs."""

import json
import re
from pathlib import Path

import pytest
import tinycss2
from bs4 import BeautifulSoup

from harness.programs import missing, needs_a_program
from harness.specimens import every_kind
from harness.world import World

DATA = Path(__file__).parents[1] / "browser/oldest/node_modules/caniemail/data/caniemail.json"
PROGRAMS = ("gmail", "apple-mail", "outlook", "gmx", "web-de", "thunderbird")

# Too basic for caniemail to track, or addressed to Outlook alone.
UNTRACKED = {
    *("<html>", "<head>", "<meta>", "<title>", "<a>", "<br>"),
    *("alt=", "charset=", "class=", "content=", "href=", "name=", "src=", "style="),
    "data-css-inline=",
    *("color", "font-family", "mso-hide", "mso-padding-alt"),
}
FILED_UNDER = {
    "<b>": "html-strong",
    "<h1>": "html-h1-h6",
    "<h2>": "html-h1-h6",
    "<td>": "html-table",
    "<tbody>": "html-table",
    "<tr>": "html-table",
    "border-left": "css-border",
    "border-top": "css-border",
    "margin-bottom": "css-margin",
    "padding-top": "css-padding",
}


def in_pixels(value):
    return re.fullmatch(r"((0|\d+px) ?)+", value)


def pads_in_outlook(element, value):
    on_its_cell = f"mso-padding-alt: {value};" in element.parent.get("style", "")
    return element.name == "td" or (element.parent.name == "td" and on_its_cell)


# Where support is partial: whether a use keeps to the part that caniemail's notes leave.
WITHIN_THE_NOTES = {
    "css-background": lambda _, value: re.fullmatch(r"#\w{6}", value),
    "css-border": lambda element, value: (
        element.name not in ("p", "div") and re.match(r"0$|[1-8]px", value)
    ),
    "css-font-size": lambda _, value: in_pixels(value),
    "css-font-weight": lambda _, value: value in ("normal", "bold"),
    "css-height": lambda element, _: element.name not in ("body", "span", "div", "p"),
    "css-line-height": lambda _, value: re.fullmatch(r"[\d.]+", value),
    "css-margin": lambda element, value: (
        value == "0" or (element.name not in ("span", "body") and in_pixels(value))
    ),
    "css-max-width": lambda element, _: element.name == "table",
    "css-padding": lambda element, value: value == "0" or pads_in_outlook(element, value),
    "css-text-align": lambda _, value: value in ("left", "center", "right"),
    "css-width": lambda element, _: element.name in ("table", "td"),
    "html-align": lambda element, _: element.name != "table",
    "html-height": lambda _, value: value.isdigit(),
    "html-width": lambda element, value: element.name != "img" or value.isdigit(),
}

# What some program lacks, and why its reader loses nothing.
REFINEMENTS = {
    "<body>": "the page inside it has the same colour",
    "<style>": "holds only the dark colours; the light ones are inline",
    "aria-label=": "the dice are also read as three numbers",
    "lang=": "only helps a screen reader",
    "role=": "only helps a screen reader",
    "border-radius": "corners are square",
    "box-sizing": "restates the default, which Roundcube changes",
    "display on a": "a button's label is centred in its cell anyway",
    "display on div": "the preview line shows above the mail",
    "display on img": "a picture is alone in its line anyway",
    "display on span": "a piece is as wide as its mark, and the legend may wrap within a name",
    "margin on div": "Outlook centres the sheet by a table of its own",
    "margin on span": "a space still parts the names in the legend",
    "max-height": "a second way to hide the preview line",
    "max-width on div": "Outlook narrows the sheet by a table of its own",
    "overflow": "a second way to hide the preview line",
    "overflow-wrap": "breaks a seed or link where word-break is unknown",
    "padding on span": "a stone's tag is tighter",
    "text-decoration on a": "a link is underlined",
    "white-space": "a short link may wrap",
    "width on img": "Outlook takes the attribute",
    "width on span": "a piece is as wide as its mark",
    "word-break": "breaks a seed or link where overflow-wrap is unknown",
}


@pytest.fixture(scope="module")
def verdicts():
    """By feature, the latest of each program on each platform: y, n, a (partial) or u (unknown)."""
    needs_a_program()
    if not DATA.exists():
        missing("the data of caniemail is not installed: npm ci in tests/browser/oldest")
    return {
        feature["slug"]: {
            [*versions.values()][-1][0]
            for program in PROGRAMS
            for versions in feature["stats"].get(program, {}).values()
        }
        for feature in json.loads(DATA.read_bytes())["data"]
    }


def uses(element):
    """The name, caniemail's name and the value of all that an element uses."""
    yield f"<{element.name}>", f"html-{element.name}", ""
    for name, value in element.attrs.items():
        yield f"{name}=", f"html-{name}", value
    for rule in tinycss2.parse_blocks_contents(element.get("style", ""), skip_whitespace=True):
        yield rule.name, f"css-{rule.name}", tinycss2.serialize(rule.value).strip()


def unsupported(html, verdicts):
    for element in BeautifulSoup(html, "lxml").find_all():
        for name, slug, value in uses(element):
            feature = FILED_UNDER.get(name, slug)
            if name in UNTRACKED:
                continue
            if feature not in verdicts or "n" in verdicts[feature]:
                yield name
            elif "a" in verdicts[feature]:
                within = WITHIN_THE_NOTES.get(feature)
                if not (within and within(element, value)):
                    yield f"{name} on {element.name}"


def test_whatever_a_program_lacks_is_a_harmless_refinement(verdicts, sqlite, tmp_path):
    pages = [mail.part("html") for mail in every_kind(World(sqlite, tmp_path))]
    assert {name for page in pages for name in unsupported(page, verdicts)} == set(REFINEMENTS)
    assert max(len(page.encode()) for page in pages) < 40_000


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<a style="padding: 12px">Play</a>', "padding on a"),
        ('<p style="background-color: #141129">', "background-color on p"),
        ('<p style="gap: 4px">', "gap"),
        ('<p style="font-size: 1rem">', "font-size on p"),
        ("<svg></svg>", "<svg>"),
        ("<details></details>", "<details>"),
    ],
)
def test_the_check_finds_what_would_break_a_mail(verdicts, html, fault):
    assert set(unsupported(html, verdicts)) - set(REFINEMENTS) == {fault}
