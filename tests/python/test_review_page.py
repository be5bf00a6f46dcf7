"""The page in headless Chromium. SCREENSHOTS names a folder to keep pictures of it in."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import CORPUS
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.ui import WebDriverWait

from goldsmith import Dataset


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    for flag in (
        "headless",
        "no-sandbox",
        "disable-gpu",
        "disable-dev-shm-usage",
        "disable-background-networking",
        "disable-component-update",
        "no-proxy-server",
    ):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        laptop = {"width": 1366, "height": 720, "deviceScaleFactor": 1, "mobile": False}
        driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", laptop)
        yield driver


class Page:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def open(self, view, awaited):
        self.browser.get("about:blank")
        self.browser.get(f"{self.server.url}#/{view}")
        self.wait_for(awaited)

    def script(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def texts(self, selector):
        return self.script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def wait_for(self, text):
        check = "return document.body.textContent.includes(arguments[0]) && !document.querySelector('[aria-busy=true]')"
        WebDriverWait(self.browser, 20, 0.02).until(lambda _: self.script(check, text), text)

    def press(self, keys, awaited=""):
        self.script("document.querySelector('#toast').replaceChildren()")
        ActionChains(self.browser).send_keys(keys).perform()
        self.wait_for(awaited)

    def marks_are_in_view(self):
        return self.script("""return [...document.querySelectorAll('.text')].every(pane => {
            const mark = pane.querySelector('mark').getBoundingClientRect(), box = pane.getBoundingClientRect();
            return mark.top >= box.top && mark.top < Math.min(box.bottom, innerHeight); })""")

    def picture(self, name):
        """Also checks that nothing runs off a laptop's screen, in either scheme."""
        for scheme in ("dark", "light"):
            self.browser.execute_cdp_cmd(
                "Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]},
            )
            assert self.script(
                "const e = document.documentElement; return e.scrollWidth <= innerWidth && e.scrollHeight <= innerHeight"
            )
            if "SCREENSHOTS" in os.environ:
                self.browser.save_screenshot(f"{os.environ['SCREENSHOTS']}/{name}-{scheme}.png")


@pytest.fixture
def page(browser, serve):
    yield lambda: Page(browser, serve())
    assert [entry for entry in browser.get_log("browser") if "409" not in entry["message"]] == []


def test_a_queue_by_keyboard_alone(dataset, page):
    page = page()
    ids = page.server.queue(holdout=True)
    page.open("", "holdout queue")
    page.picture("start")
    page.press("h", f"{len(ids)} holdout rows left")
    page.picture("queue")
    page.press("m", "It must pass.")
    page.press("a", "Approved.")
    page.press("r", "Why reject it?")
    page.picture("reject")
    page.press("1" + Keys.ENTER, "Rejected.")
    page.press("s", "1 skipped")
    page.press("u", "Undone.")
    page.press("s", "1 skipped")
    page.press("e", "Edit the question")
    page.press("Really: ")
    page.browser.find_element("css selector", ".approve").click()
    page.wait_for("Finish the edit first")
    page.browser.find_element("css selector", "textarea").send_keys(Keys.ENTER)
    page.wait_for("Saved.")
    page.press("a", "Approved.")
    page.press("u", "Undone.")
    page.press("c", "All committed")
    page.press("h", "changed question")
    rows = [dataset.command("show", id, reveal=True) for id in ids[:4]]
    assert [row["status"] for row in rows] == ["approved", "rejected", "draft", "draft"]
    assert rows[0]["must_pass"] and rows[1]["note"] == "The question is unclear"
    assert "Really: " in rows[3]["question"]


def test_each_kind_of_row_shows_its_sources(page):
    shutil.copytree(CORPUS, "docs")
    dataset = Dataset("golden")
    dataset.generate("docs", rows=0)
    quote = "Full-time employees receive 25 days of annual leave each year."
    stale = dataset.add(
        "How much annual leave is there?", "25 days", quote=quote, set={"holdout": False}
    )
    leave = Path("docs/handbook/leave.md")
    leave.write_text(leave.read_text().replace("25 days", "28 days"))
    dataset.refresh("docs")
    dataset.generate("docs", rows=60)
    failure = {
        "question": "Are company cards good for cash withdrawals?",
        "answer": "Yes, up to $200.",
        "feedback": 0,
    }
    promoted = dataset.promote([failure], yes=True)["rows"][0]
    kinds = {row["kind"]: row for row in dataset.rows()}
    page = page()
    assert page.server.queue()[:2] == [stale["id"], promoted["id"]]
    for name, row, titles in [
        ("conditional", kinds["conditional"], ["Evidence"]),
        ("contradictory", kinds["contradictory"], ["One claim", "The other claim"]),
        ("unanswerable", kinds["unanswerable"], ["Near miss", "Nearest passage"]),
        ("promoted", promoted, ["Proposed evidence"]),
        ("stale", stale, ["Old text", "New text"]),
    ]:
        page.open(f"row?id={row['id']}", row["question"])
        assert all(
            any(shown.startswith(title) for shown in page.texts(".source h2")) for title in titles
        ), name
        assert page.marks_are_in_view(), name
        page.picture(name)
    assert page.texts("mark") == [quote, quote.replace("25", "28")]
    page.open("queue?side=tuning", "Old text")
    page.press("a", "Yes, up to $200.")
    page.press("a", "Approved.")
    assert dataset.command("show", stale["id"])["evidence"][0]["quote"] == quote.replace("25", "28")
    assert dataset.command("show", promoted["id"])["evidence"] == promoted["suggestions"][:1]


def test_selecting_sets_the_evidence_in_any_script(page):
    Path("ar.md").write_text(
        "# 😀 الإجازات\n\nالإجازة السنوية ثلاثون يوما. تطلب الإجازة قبل أسبوعين.\n\n😀 لا تستبدل بالمال.\n"
    )
    dataset = Dataset("golden")
    dataset.generate("ar.md", rows=0)
    id = dataset.add(
        "كم مدة الإجازة السنوية؟", "ثلاثون يوما", quote="الإجازة السنوية ثلاثون يوما."
    )["id"]
    page = page()
    page.open(f"row?id={id}", "كم مدة")
    assert page.script(
        "return ['h1', 'mark'].map(s => getComputedStyle(document.querySelector(s)).direction)"
    ) == ["rtl", "rtl"]
    page.picture("arabic")
    page.press("v" + Keys.DOWN + Keys.ENTER, "Evidence set")
    assert page.texts("mark") == ["تطلب الإجازة قبل أسبوعين."]
    line = next(
        e for e in page.browser.find_elements("css selector", ".line") if "بالمال" in e.text
    )
    edge = line.size["width"] // 2 - 1
    ActionChains(page.browser).move_to_element_with_offset(
        line, edge, 0
    ).click_and_hold().move_by_offset(-2 * edge, 0).release().perform()
    WebDriverWait(page.browser, 20, 0.02).until(
        lambda _: page.texts("mark") == ["😀 لا تستبدل بالمال."]
    )
    place = dataset.command("show", id, reveal=True)["evidence"][0]
    assert (
        Path("golden/corpus/ar.md.txt").read_text()[place["start"] : place["end"]]
        == "😀 لا تستبدل بالمال."
    )


def test_text_is_never_markup(page):
    markup = "<img src=x onerror=alert(1)> <b>bold</b> &amp;"
    Path("a.txt").write_text(f"It has {markup} in it.")
    dataset = Dataset("golden")
    dataset.generate("a.txt", rows=0)
    id = dataset.add(markup, markup, quote=markup, topic=markup, set={"holdout": False})["id"]
    page = page()
    for view in (f"row?id={id}", "rows", "coverage"):
        page.open(view, markup)
        assert page.texts("main img, main b") == []


def test_a_changed_row_is_shown_again_instead_of_overwritten(dataset, page):
    page = page()
    id = page.server.queue()[0]
    page.open("queue?side=tuning", "rows left")
    dataset.edit(id, set={"question": "Changed meanwhile?"})
    page.press("a", "nothing was saved")
    assert page.texts("h1") == ["Changed meanwhile?"]
    assert dataset.command("show", id)["status"] == "draft"


def test_search_coverage_and_releases(dataset, page):
    hash = dataset.freeze("v1", allow_draft=True)["hash"]
    page = page()
    page.open("rows?kind=factual", "Any status")
    page.picture("rows")
    wanted = sorted(
        row["question"]
        for row in page.server.ask("search", search="annual leave", kind="factual")["rows"]
    )
    page.press("annual leave")
    WebDriverWait(page.browser, 20, 0.02).until(lambda _: sorted(page.texts("td a")) == wanted)
    page.press(Keys.ENTER + Keys.ENTER, "Evidence")
    page.open("coverage", "60 rows in use")
    page.picture("coverage")
    page.open("releases", hash[:12])
    page.picture("releases")
