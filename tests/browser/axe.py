"""What axe-core finds on a page as it stands, in light and in dark."""

from axe_playwright_python.base import AXE_SCRIPT

_RUN = """async (only) => {
  const grave = ({ impact }) => ["serious", "critical"].includes(impact);
  // A rule's impact is fixed, so the lesser ones need not run.
  const lesser = axe._audit.rules.filter((rule) => rule.impact && !grave(rule));
  const rules = Object.fromEntries(lesser.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run(
    // A board is one image with a label. Its thousand shapes would take most of the time.
    { exclude: [["svg.board > *"]] },
    { resultTypes: ["violations"], selectors: false, ...(only ? { runOnly: only } : { rules }) },
  );
  return violations
    .filter(grave)
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""


def serious_faults(page):
    page.wait_for_load_state()  # Contrast depends on the style sheets.
    _load(page)
    found = []
    # Only contrast depends on the colours, and a whole run is slow.
    for scheme, only in ("light", None), ("dark", ["color-contrast"]):
        page.emulate_media(color_scheme=scheme)
        found += [f"{scheme}, {fault}" for fault in page.evaluate(_RUN, only)]
    page.emulate_media(color_scheme="light")
    return found


def _load(page):
    """As a script and not by `evaluate`, so that Chromium compiles it once for all pages."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Runtime.evaluate", {"expression": f"{AXE_SCRIPT};0"})
