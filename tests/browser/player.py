"""A person at a browser, using only what is on screen."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SIZES = {"phone": PHONE, "desktop": DESKTOP}
EACH_SIZE = ["phone", "desktop"]
FAULTS = Path(__file__).with_name("faults.js").read_text()
AT_REST = """(selector) => Promise.allSettled(
  document.getAnimations()
    .filter((each) => each.constructor === Animation && each.effect.target.matches(selector))
    .map((each) => each.finished)
).then(() => {})"""


class Player:
    def __init__(self, page):
        self.page = page
        self.table = page.locator("#table")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def link(self, name):
        return self.page.get_by_role("link", name=re.compile(f"^{name}"))

    def card(self, name):
        return self.page.locator(f'#hand [data-card="{name}"]')

    def spot(self, name):
        return self.page.locator(f'#table [data-spot="{name}"]')

    def choose(self, **choices):
        """Fill in a set-up form, by field name."""
        if choices and (folded := self.page.locator(".summary[aria-expanded=false]")).is_visible():
            folded.click()
        for name, value in choices.items():
            if self.page.locator(f"select[name={name}]").count():
                self.page.select_option(f"select[name={name}]", str(value))
            elif value is True:
                self.page.check(f"input[name={name}]")
            else:
                radio = self.page.locator(f'input[name={name}][value="{value}"]')
                if not radio.is_visible():
                    self.page.click(".more-rules > summary")
                radio.check()

    def start(self, **choices):
        self.choose(**choices)
        self.button("Start").click()
        self.page.wait_for_url("**/table/*/")
        return self

    def sign_in(self, page, **fields):
        self.page.goto(f"/accounts/{page}/")
        for name, value in fields.items():
            self.page.fill(f"main [name={name}]", value)
        self.page.keyboard.press("Enter")
        self.page.wait_for_url(lambda url: f"/{page}/" not in url)

    @property
    def version(self):
        return int(self.table.get_attribute("data-version"))

    @property
    def status(self):
        return self.table.get_attribute("data-status")

    def values(self, selector, attribute):
        script = f"nodes => nodes.map(node => node.getAttribute('{attribute}'))"
        return self.page.eval_on_selector_all(selector, script)

    def hand(self):
        return self.values("#hand [data-card]", "data-card")

    def playable(self):
        return self.values("#hand [data-playable]", "data-card")

    def filled(self):
        return self.values("#table [data-filled]", "data-spot")

    def log(self):
        return self.page.locator(".log > li").all_text_contents()[::-1]

    def wait_for_turn(self):
        """True on my turn, and False once the game is over."""
        self.page.wait_for_selector("#table:is([data-status=your-turn], [data-status=over])")
        return self.status == "your-turn"

    def wait_past(self, version):
        self.page.wait_for_selector(f'#table:not([data-version="{version}"])')

    def take_turn(self):
        """Plays the joker if it can, else a card in one of the three ways, else passes.

        Forced clicks are real ones that skip the wait for two still frames, most of a turn.
        They would miss a card in flight, so it lands first.
        """
        self.page.evaluate(AT_REST, "#hand *, #layout *")
        version, playable = self.version, self.playable()
        if "JK" in playable:
            self.card("JK").click(force=True)
            two_ways = len(self.card("JK").get_attribute("data-playable").split()) > 1
            self.page.locator("#layout .lit").first.click(force=True)
            if two_ways and "Choose the card" in self.page.inner_text("#table"):
                self.page.locator("#hand .lit").last.click(force=True)
        elif playable:
            card = playable[0]
            self.card(card).click(force=True)
            [self.card(card), self.spot(card), self.page.locator("#play")][version % 3].click(
                force=True
            )
        else:
            if (face_down := self.page.locator("#hand [data-face-down]")).count():
                face_down.first.click(force=True)
            self.press_pass()
        self.wait_past(version)

    def press_pass(self):
        self.page.click("#pass", force=True)
        if self.page.locator("dialog[open]").count():
            self.page.click("dialog[open] [data-confirm]")

    def play_turns(self, turns):
        for _ in range(turns):
            if self.wait_for_turn():
                self.take_turn()
        return self.wait_for_turn()

    def play_to_the_end(self, each_turn=lambda: None):
        while self.wait_for_turn():
            each_turn()
            self.take_turn()
        expect(self.page.locator("#result")).to_be_visible()

    def assert_fits(self, *, scrolls=False):
        """Nothing sticks out sideways, nor downwards unless the page `scrolls`."""
        width, height = self.page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        assert width <= self.page.viewport_size["width"]
        assert scrolls or height <= self.page.viewport_size["height"]

    def faults(self):
        """What is cut, covered or too small on the table, once nothing moves."""
        self.page.evaluate(AT_REST, "*")
        return self.page.evaluate(FAULTS, 12 if self.page.viewport_size["width"] >= 360 else 0)

    def assert_accessible(self):
        found = Axe().run(self.page).response["violations"]
        serious = [
            (finding["id"], [node["html"] for node in finding["nodes"]])
            for finding in found
            if finding["impact"] in ("serious", "critical")
        ]
        assert serious == []
