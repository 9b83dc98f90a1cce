"""Uses the studio in headless Chromium, and tries its guards. usage: studio_test.py RULEPROOF [TEST...]"""

import http.client
import json
import os
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "html"))
from browser import start_browser  # noqa: E402

PROGRAM = os.path.abspath(sys.argv.pop(1))
FORD = """# The ford

1.1 The river is low or in flood. <img src=x onerror="document.title='ran'">

```rules
enum Water { low, flood called "<script>document.title='ran'</script>" }
enum Player { captain }
const BONUS = 0
units Wagon[2] { across: bool = false }
var water: Water = any
var ropes: 0..1 = 0
var purse: 0..2 = 2
var tolls: 0..2 = 0
```

2.1 The captain sends a wagon, which needs a 3 to ford low water.

```rules
ruling needed: 1..6
rule easy: needed = 3 when water == low
play crossing {
  choose by captain { option wade { } option haul when ropes > 0 { ropes = 0 } option wait { stop } }
  choose w in Wagon by captain
  step pay { purse -= 1;  tolls += 1 }
  roll die = d6
  w.across = die + BONUS >= needed
}
outcome crossed for captain: some(w in Wagon: w.across)
setup summer { water = low;  add 2 Wagon { } }
accept "dead-option:crossing:haul" "Ropes come with the expansion"
```
"""
EDITOR = "document.querySelector('.CodeMirror').CodeMirror"


class Served(unittest.TestCase):
    def setUp(self):
        top = tempfile.TemporaryDirectory()
        self.addCleanup(top.cleanup)
        self.folder = Path(top.name) / "game"
        self.folder.mkdir()
        self.book = self.folder / "ford.md"

    def serve(self, path, *options):
        command = [PROGRAM, "studio", path, "--no-open", "--effort", "quick", "--no-questions", *options]
        self.studio = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.studio.communicate)
        self.addCleanup(self.studio.kill)
        self.address = self.studio.stdout.readline().strip()
        self.port = urlsplit(self.address).port
        self.token = parse_qs(urlsplit(self.address).query)["token"][0]


class Guards(Served):
    def setUp(self):
        super().setUp()
        self.book.write_text(FORD)
        self.secret = self.folder.parent / "secret.rules"
        self.secret.write_text("the_hidden_word")
        self.serve(self.book)

    def request(self, path, body=None, headers=None, token=True):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path + (f"?token={self.token}" if token else ""),
                           None if body is None else json.dumps(body), headers or {})
        response = connection.getresponse()
        self.cookie = (response.getheader("Set-Cookie") or "").split(";")[0]
        return response.status, response.read().decode()

    def test_every_request_needs_the_secret_and_the_studios_own_host_and_origin(self):
        self.assertEqual(self.request("/")[0], 200)
        cookie = {"Cookie": self.cookie}
        for path, body in (("/", None), ("/studio.js", None), ("/api/sheet", {"file": "ford.md"})):
            self.assertEqual(self.request(path, body, cookie, token=False)[0], 200)
            for headers in ({}, {"Cookie": cookie["Cookie"] + "0"}, {**cookie, "Host": f"elsewhere.test:{self.port}"},
                            {**cookie, "Origin": "http://127.0.0.1:1"}, {**cookie, "Origin": "null"},
                            {**cookie, "Sec-Fetch-Site": "same-site"}):
                self.assertEqual(self.request(path, body, headers, token=False)[0], 403, headers)

    def test_requests_have_a_limit_on_their_size(self):
        self.assertEqual(self.request("/api/type", {}, {"Content-Length": str(1 << 30)})[0], 413)
        self.assertEqual(self.request("/api/type", {}, {"Content-Encoding": "gzip"})[0], 411)

    def test_it_listens_on_the_loopback_address_alone_and_shares_its_port_with_nobody(self):
        sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        own = {row[1] for row in sockets if row[1].endswith(f":{self.port:04X}") and row[3] == "0A"}
        self.assertEqual(own, {f"0100007F:{self.port:04X}"})
        second = subprocess.run([PROGRAM, "studio", self.folder, "--no-open", "--port", str(self.port)],
                                capture_output=True, text=True, timeout=60)
        self.assertEqual((second.returncode, second.stdout), (2, ""))
        self.studio.send_signal(signal.SIGINT)
        self.assertEqual(self.studio.wait(60), 130)

    def test_nothing_outside_the_folder_is_read_or_written(self):
        (self.folder / "link.rules").symlink_to(self.secret)
        (self.folder / "up").symlink_to(self.folder.parent)
        (self.folder / "loose.rules").symlink_to(self.folder.parent / "new.rules")
        for name in ("../secret.rules", str(self.secret), "link.rules", "up/secret.rules", "loose.rules", ".git/a.md"):
            for call in ("sheet", "type", "save", "open"):
                status, text = self.request(f"/api/{call}", {"file": name, "book": name, "revision": 1, "text": "x"})
                self.assertEqual(status, 400, (name, call))
                self.assertIn("outside the studio's folder", text)
        for revision, name in enumerate(("../secret.rules", "link.rules"), 1):
            typed = {"file": "ford.md", "revision": revision, "text": f'```rules\ninclude "{name}"\n```\n'}
            text = self.request("/api/type", typed)[1]
            self.assertIn("outside the studio's folder", text)
            self.assertNotIn("the_hidden_word", text)
        self.assertEqual(sorted(path.name for path in self.folder.parent.iterdir()), ["game", "secret.rules"])
        self.assertEqual(self.secret.read_text(), "the_hidden_word")

    def test_a_save_keeps_the_encoding_and_the_line_ends(self):
        def as_saved(text):
            return ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le")

        self.book.write_bytes(as_saved(FORD + "é\n"))
        self.request("/api/state", {"version": 0})
        sheet = json.loads(self.request("/api/sheet", {"file": "ford.md"})[1])
        self.assertEqual(sheet["text"], FORD + "é\n")
        self.request("/api/type", {"file": "ford.md", "revision": sheet["revision"], "text": FORD + "ü\n"})
        self.assertEqual(self.request("/api/type", {"file": "ford.md", "revision": 1, "text": "stale"})[0], 409)
        self.request("/api/save", {"file": "ford.md"})
        self.assertEqual(self.book.read_bytes(), as_saved(FORD + "ü\n"))
        self.assertEqual(os.listdir(self.folder), ["ford.md"])

    def test_a_save_that_evens_out_line_ends_says_so(self):
        for before, told in ((FORD.replace("\n", "\r\n", 3), True), (FORD + "e\u0301\n", False)):
            self.book.write_bytes(before.encode())
            self.request("/api/state", {"version": 0})
            sheet = json.loads(self.request("/api/sheet", {"file": "ford.md"})[1])
            self.request("/api/type", {"file": "ford.md", "revision": sheet["revision"], "text": FORD + "More.\n"})
            self.assertEqual("kinds of line end" in str(self.request("/api/save", {"file": "ford.md"})[1]), told)


class Page(Served):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_window_size(1400, 1000)

    def tearDown(self):
        self.assertNotEqual(self.browser.title, "ran")
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["source"] != "network"], [])
        self.browser.get("about:blank")

    def open(self):
        self.book.write_text(FORD)
        self.serve(self.book)
        self.browser.get(self.address)
        self.sees("#verdict", "1 error")

    def until(self, condition, what=""):
        wait = WebDriverWait(self.browser, 60, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), what)

    def sees(self, selector, text=""):
        def shown():
            return next((one for one in self.browser.find_elements(By.CSS_SELECTOR, selector)
                         if one.is_displayed() and text in one.text), None)

        return self.until(shown, f"{selector} with {text!r}")

    def press(self, text, within=""):
        self.until(lambda: self.sees(f"{within} button", text).click() or True)

    def frame_has(self, selector, text):
        script = "return document.querySelector(arguments[0])?.contentDocument?.querySelector('main')?.textContent"
        self.until(lambda: text in (self.browser.execute_script(script, selector) or ""), text)

    def text(self):
        return self.browser.execute_script(f"return {EDITOR}.getValue()")

    def type_after(self, words, *keys):
        self.browser.execute_script(f"const cm = {EDITOR}; cm.focus(); cm.setCursor(cm.posFromIndex(arguments[0]))",
                                    self.text().index(words) + len(words))
        ActionChains(self.browser).send_keys(*keys).perform()

    def test_from_an_empty_folder_to_a_copy_of_a_game(self):
        self.serve(self.folder)
        self.browser.get(self.address)
        self.sees("#games button", "Global War")
        self.sees("#games button").click()
        self.sees("#verdict", "No defects")
        self.assertEqual(os.listdir(self.folder), ["starter.md"])
        self.assertNotIn(self.token, self.browser.current_url)

    def test_a_document_is_linted_and_becomes_a_book(self):
        document = self.folder.parent / "my rules.txt"
        document.write_text("1.1 Each player moves.\n\n1.2 Then they fight (see 1.7).\n\n1.3 The game ends.\n")
        self.serve(self.folder)
        self.browser.get(self.address)
        self.sees("#drop")
        self.browser.find_element(By.ID, "file").send_keys(str(document))
        self.sees("#lint li", "1.7")
        self.until(lambda: "Then they fight" in self.text())
        self.assertEqual(os.listdir(self.folder), ["my rules.md"])

    def test_a_mistake_shows_and_is_mended_by_completion(self):
        self.open()
        self.sees(".read-back", "is 3")
        self.type_after("when water == low", " and rop")
        self.sees(".remark", "rop")
        self.sees(".CodeMirror-hint", "ropes")
        ActionChains(self.browser).send_keys(Keys.ENTER, " == 0").perform()
        self.sees("#verdict", "1 error")
        self.assertIn("low and ropes == 0", self.text())
        self.assertEqual(self.book.read_text(), FORD)
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("s").key_up(Keys.CONTROL).perform()
        self.until(lambda: self.book.read_text() == self.text())

    def test_each_mend_is_one_click_and_can_be_undone(self):
        self.open()
        for mend, verdict in (("Add a rule", "1 known"), ("Keep this case", "2 errors"), ("Accept it", "2 known")):
            self.sees("#list button.error").click()
            self.frame_has("#card", "<script>")
            self.browser.find_element(By.ID, "reason").send_keys("Floods are rare")
            self.press(mend, "#one-finding")
            self.sees("#toast", "done")
            self.sees("#verdict", verdict)
            self.press("Undo", "#toast")
            self.sees("#verdict", "1 error")
            self.assertEqual(self.text(), FORD)

    def test_a_run_is_played_by_clicking_and_kept(self):
        self.open()
        self.press("Play", "[role=tablist]")
        self.press("Start", "#play")
        self.sees("#question summary").click()
        self.sees("#question li", "ropes")
        self.press("wade", "#question")
        self.sees("button.counter", "second").click()
        self.press("2", "#question")
        self.sees("#question", "over")
        self.press("Step back")
        self.press("5", "#question")
        self.sees(".counter .changed", "yes")
        self.press("Keep as an example")
        self.until(lambda: "rolls 5" in self.text() and "#2.across" in self.text())

    def test_the_small_games_can_be_played_with_their_cards_and_map(self):
        self.serve(self.folder)
        for game, shown in (("Gunwale", ".counter"), ("Harrow", "#maps")):
            self.browser.get(self.address)
            if game == "Harrow":
                self.sees("#verdict")
                self.press("Books")
            self.press(game, "#games")
            self.sees(".CodeMirror", game)
            self.press("Play", "[role=tablist]")
            self.press("Start", "#play")
            self.sees("#question button")
            self.sees(shown)
        self.assertFalse(self.sees("#back").is_enabled())
        self.browser.switch_to.frame(self.sees("#maps"))
        self.sees("circle.offered").click()
        self.browser.switch_to.default_content()
        self.until(self.sees("#back").is_enabled)

    def test_odds_sweeps_changes_promises_and_the_report(self):
        self.open()
        self.press("Odds", "[role=tablist]")
        Select(self.sees("#odds [name=players]")).select_by_value("best:captain")
        self.press("Work out")
        self.frame_has("#odds iframe", "66.67%")
        self.sees("#odds [name=first]").send_keys("BONUS=0..2", Keys.ENTER)
        self.frame_has("#odds iframe", "83.33%")
        self.type_after("needed = 3", Keys.BACKSPACE, "4")
        self.press("Changes", "[role=tablist]")
        self.press("Compare")
        self.frame_has("#changes iframe", "50%")
        self.press("Promises", "[role=tablist]")
        self.press("Find promises")
        promise = self.sees("#promises pre").text
        self.press("Add it")
        self.until(lambda: promise in self.text())
        self.sees("#report")
        script = "fetch(document.querySelector('#report').href).then((r) => r.text()).then(arguments[0])"
        self.assertIn("gap:needed", self.browser.execute_async_script(script))

    def test_an_outside_change_is_loaded_or_is_a_conflict_and_is_never_overwritten(self):
        self.open()
        self.book.write_text(FORD + "Theirs.\n")
        self.until(lambda: self.text().endswith("Theirs.\n"))
        self.type_after("Theirs.", " Mine.")
        self.until(lambda: self.sees("#save").text == "Save")
        self.book.write_text(FORD + "Theirs again.\n")
        self.sees("#conflict")
        self.press("Save", "header")
        self.sees("#toast", "not saved")
        self.assertEqual(self.book.read_text(), FORD + "Theirs again.\n")
        self.press("Keep mine")
        self.sees("#toast", "ford.md.outside.txt")
        self.press("Save", "header")
        self.until(lambda: self.book.read_text() == FORD + "Theirs. Mine.\n")
        self.assertEqual((self.folder / "ford.md.outside.txt").read_text(), FORD + "Theirs again.\n")

    def test_a_crash_loses_no_typing(self):
        self.open()
        self.type_after("# The ford", " of the Isen")
        typing = self.folder / ".ford.md.unsaved"
        self.until(lambda: typing.exists() and "Isen" in typing.read_text())
        self.studio.kill()
        self.sees("#lost")
        self.serve(self.book)
        self.browser.get(self.address)
        self.sees("#verdict", "1 error")
        self.until(lambda: self.text().startswith("# The ford of the Isen\n"))
        self.assertEqual(self.book.read_text(), FORD)


if __name__ == "__main__":
    unittest.main()
