"""The HTML report in Chromium, with scripts off."""

import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pytest
from report_samples import compared, fleet, incident

from advisor import Report, analyze, render
from tests.optional import installed_in_ci

pytestmark = pytest.mark.browser

CORPUS = Path(__file__).parents[2] / "corpus"
LOGS = (
    "g1/healthy-jdk21.log",
    "g1/humongous-jdk21.log",
    "cms/concurrent-mode-failure-jdk8.log",
    "zgc/heap-too-small-jdk25.log.gz",
)
REPORTS: dict[str, Callable[[], Report]] = {
    **{log: partial(analyze, CORPUS / log) for log in LOGS},
    "comparison": compared,
    "fleet": partial(fleet, 200),
    "long words": lambda: Report(runs=[incident(name="n" * 300, recommended_flags=["-XX:" + "f" * 300])]),
}
CUT_OFF = """() => {
  document.querySelectorAll('details').forEach(each => each.open = true);
  return [...document.querySelectorAll('.scroll, html')].filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => each.innerText.slice(0, 60));
}"""
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll('main *')].filter(each => each.textContent.trim())
  .map(each => parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom))"""
OFFLINE = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with installed_in_ci("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.mark.parametrize("name", REPORTS)
def test_the_page_is_whole_and_fits_a_phone(browser, name: str, tmp_path: Path) -> None:
    report = REPORTS[name]()
    path = tmp_path / "report.html"
    path.write_text(render(report, "html"), encoding="utf-8")
    with browser.new_context(
        java_script_enabled=False, offline=True, viewport={"width": 390, "height": 844}
    ) as context:
        page = context.new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))  # a blocked request shows here
        page.goto(path.as_uri())

        assert requests == [path.as_uri()]
        assert complaints == []
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        for width in (768, 390):
            page.set_viewport_size({"width": width, "height": 844})
            assert page.evaluate(CUT_OFF) == []
        page.emulate_media(media="print")
        assert page.evaluate(SMALLEST_TEXT) >= 12  # 9 pt
        page.emulate_media(media="screen")

        links = page.evaluate("[...document.querySelectorAll('a')].map(a => a.getAttribute('href'))")
        if any(run.verdict == "critical" for run in report.runs):
            assert any("-line-" in link for link in links)
        for link in sorted(set(links)):
            assert link.startswith("#")
            assert page.locator(f"[id='{link[1:]}']").count() == 1
            page.goto(path.as_uri() + link)
            box = page.locator(":target").bounding_box()
            assert box is not None
            assert -1 <= box["y"] < 844


def test_pointing_at_a_pause_shows_its_time_and_length(browser) -> None:
    with browser.new_context(java_script_enabled=False, offline=True) as context:
        page = context.new_page()
        page.set_content(render(analyze(CORPUS / "g1/humongous-jdk21.log"), "html"))
        spot = page.locator("[data-t$='37.9 ms']").first
        shown = "spot => getComputedStyle(spot, '::after').content"
        assert spot.evaluate(shown) == "none"
        spot.hover()
        assert spot.evaluate(shown) == '"08:13:39: Full 37.9 ms"'
