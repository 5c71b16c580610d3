import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po

from pbem import templating

ROOT = Path(__file__).parents[1]
LOCALE = ROOT / "pbem" / "locale"
# Names, notation and formats, which are the same in every language.
UNTRANSLATED = {"Stein", "der", "Weisen", "PNG", "SVG", "pass"}


@pytest.fixture(scope="module")
def german():
    with (LOCALE / "de.po").open("rb") as source:
        return {message.id: message for message in read_po(source) if message.id}


def forms(text):
    return (text,) if isinstance(text, str) else text


def test_every_text_is_translated_and_none_is_left_over(german):
    with (LOCALE / "sources.cfg").open() as source:
        methods, options = parse_mapping_cfg(source)
    found = extract_from_dir(ROOT, methods, options, DEFAULT_KEYWORDS | {"N_": None})
    used = {each[2] if isinstance(each[2], str) else each[2][:2] for each in found}
    translated = {
        key for key, entry in german.items() if all(forms(entry.string)) and not entry.fuzzy
    }
    assert used == translated


def test_translations_keep_their_placeholders(german):
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)s|\{\w+\}", text))

    for key, entry in german.items():
        for english, translation in zip(forms(key), forms(entry.string), strict=True):
            assert placeholders(english) == placeholders(translation), english


@pytest.mark.parametrize(
    "page", sorted((templating.folder() / "web").rglob("*.html")), ids=lambda p: p.name
)
def test_no_page_has_words_outside_the_catalogue(page):
    not_shown = r"\{% block width %\}\w+|\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}|data-[\w-]*"
    text = re.sub(not_shown, "", page.read_text(), flags=re.DOTALL)
    spoken = re.findall(r'(?:alt|title|aria-label)="([^"]*)"', text)
    text = re.sub(r"<[^>]*>|&\w+;", " ", text) + " ".join(spoken)
    assert set(re.findall(r"[A-Za-z]{3,}", text)) <= UNTRANSLATED
