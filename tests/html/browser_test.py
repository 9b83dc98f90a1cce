"""Uses the reports of the built program in headless Chromium. usage: browser_test.py RULEPROOF [TEST...]"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from browser import start_browser

PROGRAM = sys.argv.pop(1)
DOGFIGHT = Path(__file__).with_name("dogfight.md")
CLASH = "contradiction:value:fighters+last_shot"
REASON = 'A "last shot" is hit/miss \\ luck'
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
RAID = """enum Side { red }
map Road { camp called "</text><script>document.title='ran'</script>" - ford - mill }
var at: Road = camp
play raid {
  choose goal in Road where path(x from at to goal within 2) by red
  at = goal
  check fed: at != mill or path(x from at to camp where x != ford)
}
"""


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

    def open(self, address, width=1280, height=2000):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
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

    def in_sight(self, element):
        """Whether its middle is on the screen, and neither scrolled out of its pane nor covered."""
        return self.browser.execute_script("""const box = arguments[0].getClientRects()[0];
            return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))""",
                                           element)

    def top_of(self, element):
        return self.browser.execute_script("return Math.round(arguments[0].getBoundingClientRect().top)", element)

    def scroll_to(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def open_clash(self, **size):
        self.open(f"{self.dogfight}#{CLASH}", **size)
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
        first, second = self.all(".sources blockquote", self.open_clash())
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
        for fold in self.all(".paste", card):
            self.one("summary", fold).click()
            self.assertIn("dogfight.md", fold.text)
            button = self.one("button", fold)
            for reason in self.all("input", fold):
                button.click()
                self.assertEqual(button.text, "Give a reason first")
                self.assertEqual(self.browser.switch_to.active_element, reason)
                self.press(REASON)
            button.click()
            self.wait(lambda: button.text == "Copied")
            lines.append(self.browser.execute_async_script("navigator.clipboard.readText().then(arguments[0])"))
        self.assertEqual([line.split()[0] for line in lines], ["example", "accept"])
        book = self.folder / "pasted.md"
        book.write_text(DOGFIGHT.read_text() + "\n```rules\n" + "\n".join(lines) + "\n```\n")
        run = subprocess.run([PROGRAM, "check", book, "--effort", "quick", "--json", "-"], capture_output=True)
        findings = {finding["id"]: finding for finding in json.loads(run.stdout)["findings"]}
        self.assertEqual(findings[CLASH]["known_reason"], REASON)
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
        self.one(".box.never a").click()
        self.assertIn("holds a parade", self.one(":target").text)

    def test_ids_are_unique_and_every_link_leads_to_one(self):
        self.open(self.dogfight)
        ids, links = self.browser.execute_script("""return [
            [...document.querySelectorAll('[id]')].map(element => element.id),
            [...document.querySelectorAll('a:any-link')]
              .map(a => a.getAttribute('href') || a.getAttribute('xlink:href'))]""")
        self.assertEqual(len(ids), len(set(ids)))
        self.assertEqual({link[1:] for link in links} - set(ids), set())

    def test_nothing_is_wider_than_a_phone(self):
        self.open(self.dogfight, width=360)
        self.browser.execute_script("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_on_a_phone_each_change_of_a_replay_is_on_the_screen(self):
        card = self.open_clash(width=360, height=640)
        forward = self.one("[data-go=next]", card)
        self.scroll_to(forward)
        changes = 0
        while forward.get_attribute("aria-disabled") == "false":
            forward.click()
            self.assertTrue(self.in_sight(self.one("[aria-current=step]", card)))
            for change in self.all(".board .changed", card)[:1]:
                changes += 1
                self.assertTrue(self.in_sight(change))
        self.assertGreater(changes, 0)

    def test_on_a_phone_a_phase_opens_into_its_steps(self):
        self.open(self.dogfight, width=360, height=640)
        phase = self.one(".order details.box")
        self.assertNotIn("Remove losses", phase.text)
        self.one("summary", phase).send_keys(Keys.ENTER)
        steps = self.all("div.box", phase)
        self.assertEqual([self.one("b", step).text for step in steps], ["Fire", "Fire", "Remove losses"])
        for step in steps:
            self.assertLessEqual(step.rect["x"] + step.rect["width"], 360)
            self.assertGreaterEqual(float(step.value_of_css_property("font-size")[:-2]), 14)

    def test_back_returns_to_the_link_that_was_followed(self):
        card = self.open_clash(height=500)
        link = self.all(".sources .cite", card)[1]
        self.scroll_to(link)
        top = self.top_of(link)
        link.click()
        self.wait(lambda: self.in_sight(self.one(".passage:target")))
        self.assertIn("last shot", self.one(":target").text)
        self.browser.back()
        self.wait(lambda: self.browser.switch_to.active_element == link)
        self.assertAlmostEqual(self.top_of(link), top, delta=1)
        self.browser.forward()
        self.wait(lambda: self.all(".passage:target") and self.in_sight(self.one(":target")))

    def test_back_puts_a_filter_back(self):
        self.open(self.dogfight, height=500)
        Select(self.one("select[name=kind]")).select_by_value("gap")
        link = self.one(".margin > .flag[href='#unreachable-step:parade']")
        self.scroll_to(link)
        top = self.top_of(link)
        link.click()
        self.wait(lambda: "unreachable-step:parade" in self.shown_findings())
        self.browser.back()
        self.wait(lambda: self.shown_findings() == ["gap:value"])
        self.assertAlmostEqual(self.top_of(link), top, delta=1)

    def test_tab_reaches_every_control_of_a_card_and_shows_where_it_is(self):
        card = self.open_clash(height=500)
        self.browser.execute_script("arguments[0].focus()", self.one("summary", card))
        reached = []
        while "Link to this finding" not in reached:
            self.assertLess(len(reached), 40)
            self.press(Keys.TAB)
            focused = self.browser.switch_to.active_element
            reached.append(focused.text)
            self.assertNotEqual(focused.value_of_css_property("outline-style"), "none")
            self.assertTrue(self.in_sight(focused), focused.text)
        self.assertLessEqual({"2.1", "2.2", "Next ›", "Keep this case as an example", "In code"}, set(reached))

    def test_dark_mode_is_remembered(self):
        def background():
            return self.one("body").value_of_css_property("background-color")
        self.open(self.dogfight)
        self.addCleanup(self.browser.execute_script, "localStorage.clear()")
        light = background()
        self.one("#theme").send_keys(Keys.ENTER)
        dark = background()
        self.assertNotEqual(dark, light)
        self.open(self.dogfight)
        self.assertEqual(background(), dark)
        self.one("#theme").click()
        self.browser.refresh()
        self.assertEqual(background(), light)

    def test_a_search_for_a_heading_finds_its_findings_and_promises(self):
        self.open(self.dogfight)
        search = self.one("[type=search]")
        search.send_keys("combat values")
        self.assertIn(CLASH, self.shown_findings())
        self.assertEqual(self.all(".promise:not([hidden])"), [])
        self.one("[type=reset]").click()
        search.send_keys("3. the round")
        self.one(".filters .more").click()
        self.assertIn("Casualty timing", self.one(".promise:target").text)

    def test_it_can_be_read_without_scripts(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False})
        self.open(self.dogfight)
        self.assertFalse(any(button.is_displayed() for button in self.all("button")))
        self.one(".finding[open] .replay summary").click()
        self.assertTrue(all(event.text for event in self.all(".finding[open] .events li:not(.minor)")))
        self.assertIn("errors to mend", self.one(".headline").text)

    def test_the_map_follows_the_replay(self):
        book = self.folder / "raid.rules"
        book.write_text(RAID)
        self.open(self.check(book, "raid.html") + "#violation:fed")
        card = self.browser.find_element(By.ID, "violation:fed")
        self.wait(lambda: self.all(".live", card))
        camp, _, mill = (label.rect["x"] + label.rect["width"] / 2 for label in self.all(".map-labels text", card))

        def shown():
            tag = self.one(".map-tag rect", card).rect
            middle = tag["x"] + tag["width"] / 2
            marks = [name for name in ("way", "missed") if self.all(f"g:not(.off) > .map-{name}", card)]
            return "camp" if abs(middle - camp) < abs(middle - mill) else "mill", marks

        self.one("[data-go=first]", card).click()
        seen = [shown()]
        for _ in self.all(".events li", card):
            self.one("[data-go=next]", card).click()
            seen.append(shown())
        self.assertEqual((seen[0], seen[-1]), (("camp", []), ("mill", ["missed"])))
        self.assertIn(("mill", ["way"]), seen)
        self.one("[data-go=first]", card).click()
        self.assertEqual(shown(), seen[0])
        self.assertNotEqual(self.browser.title, "ran")

    def test_hostile_text_stays_text(self):
        book = self.folder / HOSTILE_NAME
        book.write_text(HOSTILE_BOOK)
        self.open(self.check(book, "hostile.html"))
        self.assertEqual(self.browser.title, "</title><script>document.title = 'ran'</script> · Ruleproof")
        self.assertEqual(self.all("main script"), [])
        self.assertEqual(self.all("img, iframe, [onerror], a[href^=javascript]"), [])
        self.assertIn(HOSTILE_NAME, self.one("header").text)
        self.assertIn("</script></style><!-- press", self.one(".book").text)
        for place in (".finding summary", ".order"):
            self.assertIn("</text></svg><script>", self.one(place).get_attribute("textContent"))

    def test_the_policy_stops_a_script_that_is_not_the_pages_own(self):
        self.open(self.dogfight)
        self.browser.execute_script("""const script = document.createElement('script');
            script.textContent = "document.title = 'ran'"; document.body.append(script)""")
        self.assertNotEqual(self.browser.title, "ran")
        self.assertIn("Content Security Policy", self.browser.get_log("browser")[0]["message"])


if __name__ == "__main__":
    unittest.main()
