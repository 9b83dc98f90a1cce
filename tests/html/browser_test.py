"""Uses the reports of the built program in headless Chromium. usage: browser_test.py RULEPROOF [TEST...]"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

PROGRAM = sys.argv.pop(1)
DOGFIGHT = Path(__file__).with_name("dogfight.md")
CLASH = "contradiction:value:fighters+last_shot"
HOSTILE_NAME = "<img src=x onerror=document.title='ran'>\"&.md"
HOSTILE_BOOK = """# </title><script>document.title = 'ran'</script>

1.1 <img src=x onerror="document.title = 'ran'"> </script></style><!-- [press](javascript:document.title='ran')
![map](map.png) <iframe src="other.html"></iframe> {{script}}

```rules
// </pre></script><script>document.title = 'ran'</script>
var n: 0..1 = 0
play p { step s "</text></svg><script>document.title='ran'</script>" { n = 2 } }
```
"""


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                 "disable-component-update", "disable-sync", "disable-dev-shm-usage"):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.dogfight = cls.check(DOGFIGHT, "dogfight.html")
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    @classmethod
    def check(cls, book, name):
        page = cls.folder / name
        run = subprocess.run([PROGRAM, "check", book, "--effort", "quick", "--html", page], capture_output=True)
        assert run.returncode == 1, run.stderr.decode()
        return page.as_uri()

    def open(self, address, width=1280):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 2000, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get("about:blank")
        self.browser.get_log("performance")
        self.browser.get(address)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        fetched = {event["params"]["request"]["url"] for event in events
                   if event["method"] == "Network.requestWillBeSent"}
        self.assertEqual(fetched, {self.browser.current_url.split("#")[0]})

    def all(self, selector, root=None):
        return (root or self.browser).find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, root=None):
        return (root or self.browser).find_element(By.CSS_SELECTOR, selector)

    def wait(self, condition):
        return WebDriverWait(self.browser, 20, poll_frequency=0.05).until(lambda _: condition())

    def shown_findings(self):
        return [card.get_attribute("id") for card in self.all(".finding:not([hidden])")]

    def open_clash(self):
        self.open(f"{self.dogfight}#{CLASH}")
        card = self.browser.find_element(By.ID, CLASH)
        self.wait(lambda: self.all(".live", card))
        return card

    def test_a_finding_opens_by_keyboard(self):
        self.open(self.dogfight)
        card = self.one(".finding:not([open])")
        self.assertNotIn("Link to this finding", card.text)
        self.one("summary", card).send_keys(Keys.ENTER)
        self.assertIn("Link to this finding", card.text)

    def test_the_paragraphs_of_a_clash_stand_side_by_side(self):
        first, second = self.all(".sources blockquote", self.open_clash())[:2]
        self.assertEqual({first.text[:3], second.text[:3]}, {"2.1", "2.2"})
        self.assertGreater(second.rect["x"], first.rect["x"] + first.rect["width"])

    def test_the_replay_steps_forward_and_back(self):
        card = self.open_clash()
        board = self.one(".board", card)
        start = board.text
        self.assertEqual([side.text for side in self.all("h5", board)], ["Attacker", "Defender"])
        for _ in self.all(".events li", card):
            if not self.all(".changed", board):
                self.one("[data-go=next]", card).click()
        self.assertEqual(self.one(".changed dd", board).text, "ready hit")
        self.assertEqual(self.one(".changed s", board).text, "ready")
        self.assertTrue(self.all("li:not(.ahead) .die.d12.hit", card))
        back = self.one("[data-go=back]", card)
        back.send_keys(Keys.ARROW_LEFT)
        self.assertEqual(board.text, start)
        back.send_keys(Keys.END)
        self.assertEqual(self.all(".ahead", card), [])
        self.assertNotEqual(board.text, start)

    def test_the_copied_lines_can_be_pasted_into_the_book(self):
        card = self.open_clash()
        self.browser.execute_cdp_cmd("Browser.grantPermissions",
                                     {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
        lines = []
        for button in self.all("[data-copy]", card):
            button.click()
            self.wait(lambda: button.text == "Copied")
            lines.append(self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])"))
        self.assertEqual([line.split()[0] for line in lines], ["example", "accept"])
        book = self.folder / "pasted.md"
        book.write_text(DOGFIGHT.read_text() + "\n```rules\n" + "\n".join(lines) + "\n```\n")
        run = subprocess.run([PROGRAM, "check", book, "--effort", "quick", "--json", "-"], capture_output=True)
        findings = {finding["id"]: finding for finding in json.loads(run.stdout)["findings"]}
        self.assertTrue(findings[CLASH]["known"])
        self.assertNotIn("failed-example", [finding["kind"] for finding in findings.values()])

    def test_filter_and_search(self):
        self.open(self.dogfight)
        everything = self.shown_findings()
        Select(self.one("select[name=kind]")).select_by_value("gap")
        self.assertEqual(self.shown_findings(), ["gap:value"])
        self.one("[type=reset]").click()
        self.assertEqual(self.shown_findings(), everything)
        self.one("body").send_keys("/")
        self.browser.switch_to.active_element.send_keys("holds PARADE")
        self.assertEqual(self.shown_findings(), ["unreachable-step:parade"])
        self.one(".tile.error").click()
        self.assertEqual(sorted(self.shown_findings()), [CLASH, "gap:value"])

    def test_a_mark_in_the_book_leads_to_a_finding_that_a_filter_hid(self):
        self.open(self.dogfight)
        self.one(".tile.error").click()
        paragraph = self.one(".passage:has(.margin > .flag[href='#unreachable-step:parade'])")
        self.assertIn("holds a parade", paragraph.text)
        self.one(".flag", paragraph).click()
        self.wait(lambda: "Link to this finding" in self.browser.find_element(By.ID, "unreachable-step:parade").text)

    def test_a_dead_step_is_marked_and_leads_to_its_text(self):
        self.open(self.dogfight)
        self.one(".node.never a").click()
        self.assertIn("holds a parade", self.one(":target").text)

    def test_ids_are_unique_and_every_link_leads_to_one(self):
        self.open(self.dogfight)
        ids, links = self.browser.execute_script("""return [
            [...document.querySelectorAll('[id]')].map(element => element.id),
            [...document.querySelectorAll('a')].map(a => a.getAttribute('href') || a.getAttribute('xlink:href'))]""")
        self.assertEqual(len(ids), len(set(ids)))
        self.assertEqual({link[1:] for link in links} - set(ids), set())

    def test_nothing_is_wider_than_a_phone(self):
        self.open(self.dogfight, width=360)
        self.browser.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_it_can_be_read_without_scripts(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False})
        self.open(self.dogfight)
        self.assertFalse(any(button.is_displayed() for button in self.all("button")))
        self.one(".finding[open] .replay summary").click()
        self.assertTrue(all(event.text for event in self.all(".finding[open] .events li")))
        self.assertIn("errors to mend", self.one(".headline").text)

    def test_hostile_text_stays_text(self):
        book = self.folder / HOSTILE_NAME
        book.write_text(HOSTILE_BOOK)
        self.open(self.check(book, "hostile.html"))
        self.assertEqual(self.browser.title, "</title><script>document.title = 'ran'</script> · Ruleproof")
        self.assertEqual(len(self.all("script")), 1)
        self.assertEqual(self.all("img, iframe, [onerror], a[href^=javascript]"), [])
        self.assertIn(HOSTILE_NAME, self.one("header").text)
        self.assertIn("</script></style><!-- press", self.one(".book").text)
        for place in (".finding summary", ".diagram svg"):
            self.assertIn("</text></svg><script>", self.one(place).get_attribute("textContent"))

    def test_the_policy_stops_a_script_that_is_not_the_pages_own(self):
        self.open(self.dogfight)
        self.browser.execute_script("""const script = document.createElement('script');
            script.textContent = "document.title = 'ran'"; document.body.append(script)""")
        self.assertNotEqual(self.browser.title, "ran")
        self.assertIn("Content Security Policy", self.browser.get_log("browser")[0]["message"])


if __name__ == "__main__":
    unittest.main()
