"""Fails a whole run in which a form or button of the templates was never pressed.

Under test, each carries `data-source`: where in the templates it is written, and from where the
macros around it were called. What submits must be pressed by `Browser.press`, so without scripts,
and be accepted. A button that only a script answers must be clicked in Chromium, if that runs.
"""

import re
from functools import cache

import pytest
from jinja2.ext import Extension

from harness import browser, world
from pbem import templating

PAGES = templating.folder() / "web"

CLICKED = "clicked: "
REPORT_CLICKS = f"""addEventListener("click", (event) => {{
  const button = event.target.closest?.("button[type=button][data-source]");
  if (button) console.debug("{CLICKED}" + button.dataset.source);
}}, true)"""

_TAG = r"<(?:form|button)\b"
_SCRIPTED = r'<button\b(?=[^>]*\btype="button")'
_MACRO = re.compile(r"\{%-? macro (\w+)\(.*?%\}(.*?)\{%-? endmacro", re.DOTALL)

pressed = set()


@cache
def _sources():
    return {path.relative_to(PAGES).as_posix(): path.read_text() for path in PAGES.rglob("*.html")}


def _pattern(macros):
    """Finds the tags, and the calls of these macros."""
    return rf"{_TAG}|(?<![\w.])(?<!macro )(?:\w+\.)?(?:{'|'.join(sorted(macros))})(?=\()"


@cache
def _pressable():
    bodies = [
        (name, re.sub(_SCRIPTED, "", body))
        for source in _sources().values()
        for name, body in _MACRO.findall(source)
    ]
    macros = {name for name, body in bodies if re.search(_TAG, body)}
    while more := {name for name, body in bodies if re.search(_pattern(macros), body)} - macros:
        macros |= more
    return re.compile(_pattern(macros))


def _place(name, found):
    lines = found.string[: found.start()].split("\n")
    return f"{name}:{len(lines)}:{len(lines[-1]) + 1}"


def places(*, scripted):
    """All that must be pressed, each with the rest of its line."""
    return {
        _place(name, found): source[found.start() :].partition("\n")[0]
        for name, source in sorted(_sources().items())
        for found in _pressable().finditer(source)
        if scripted or not re.match(_SCRIPTED, source[found.start() :])
    }


class _Marks(Extension):
    def __init__(self, environment):
        super().__init__(environment)
        environment.globals["called_from"] = _called_from

    def preprocess(self, source, name, filename=None):
        def mark(found):
            if found[0].startswith("<"):
                return f'{found[0]} data-source="{_place(name, found)}"'
            return f"called_from('{_place(name, found)}', {found[0]})"

        return _pressable().sub(mark, source) if name in _sources() else source


def _called_from(place, macro):
    def call(*arguments, **named):
        made = macro(*arguments, **named)
        return type(made)(str(made).replace('data-source="', f'data-source="{place} '))

    return call


def install(monkeypatch):
    create_app = world.create_app

    def marked_app(*arguments, **named):
        app = create_app(*arguments, **named)
        app.jinja_env.add_extension(_Marks)
        return app

    def note(form, button):
        assert form.method == "GET" or "once" in form.fields, "Only `ui.form` acts once."
        for each in form, button:
            pressed.update(each.get("data-source", "").split())

    monkeypatch.setattr(world, "create_app", marked_app)
    monkeypatch.setattr(browser, "observers", [note])


class Tally:
    """Presses travel in the tests' reports, which is how they get from xdist's workers to here."""

    def __init__(self):
        self.seen = set()
        self.chromium_ran = False
        self.missed = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item, call):
        report = yield
        report.pressed = sorted(pressed)
        report.in_chromium = call.when == "call" and "visit" in item.fixturenames
        pressed.clear()
        return report

    def pytest_runtest_logreport(self, report):
        self.seen.update(getattr(report, "pressed", ()))
        self.chromium_ran |= getattr(report, "in_chromium", False)

    def pytest_sessionfinish(self, session):
        config = session.config
        asked = config.getoption("unpressed") or _runs_everything(config)
        if asked and session.exitstatus == 0 and not hasattr(config, "workerinput"):
            wanted = places(scripted=self.chromium_ran)
            self.missed = {place: line for place, line in wanted.items() if place not in self.seen}
            if self.missed:
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if self.missed:
            terminalreporter.section("FAILED: no test pressed these forms and buttons", red=True)
            for place, line in self.missed.items():
                terminalreporter.line(f"templates/web/{place}: {line[:110]}")


def _runs_everything(config):
    narrowing = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "lf", "stepwise")
    idle = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test")
    whole = (config.rootpath, config.rootpath / "tests")
    return any(config.invocation_params.dir / each in whole for each in config.args) and not any(
        config.getoption(name, None) for name in (*narrowing, *idle)
    )
