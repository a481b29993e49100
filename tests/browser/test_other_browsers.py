"""A game, its replay and a log-out in Firefox and in WebKit, which Playwright cannot drive."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import eventually
from tests.services import free_port

PASSWORD = "a long table of sevens"
DOUBLE_TAP = 0.6  # seconds


def needs(*programs):
    if missing := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"not on PATH: {', '.join(missing)}")


def firefox(port):
    needs("geckodriver")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox") or ""
    return ["geckodriver", f"--port={port}", f"--websocket-port={free_port()}"], options


def webkit(port):
    needs("WebKitWebDriver", "xvfb-run", "dbus-run-session")
    options = webdriver.WebKitGTKOptions()
    options.add_argument("--automation")
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    return ["xvfb-run", "-a", "dbus-run-session", "WebKitWebDriver", f"--port={port}"], options


def answers(url):
    try:
        return httpx.get(f"{url}/status", trust_env=False).is_success
    except httpx.TransportError:
        return False


@contextmanager
def driven(engine, home):
    port = free_port()
    url, (command, options) = f"http://127.0.0.1:{port}", engine(port)
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    env["HOME"] = str(home)
    with subprocess.Popen(command, env=env, start_new_session=True, **quiet) as process:
        try:
            eventually(lambda: answers(url))
            with webdriver.Remote(url, options=options) as driver:
                driver.set_window_size(1280, 900)
                yield driver
        finally:
            os.killpg(process.pid, signal.SIGTERM)


class Page:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 60, 0.05, [WebDriverException]).until

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.until(lambda _: self.all(selector))[0]

    def press(self, selector):
        self.until(lambda _: self.one(selector).click() or True)

    def settle(self):
        """A tap on a moving card only ends its flight, and one just after another is ignored."""
        time.sleep(DOUBLE_TAP)
        moving = "return document.getAnimations().some((a) => a.effect.target.matches('.card'))"
        self.until(lambda _: not self.driver.execute_script(moving))

    def version(self):
        return self.one("#table").get_attribute("data-version")

    def keep_picture(self, name):
        if folder := os.environ.get("SEVENS_SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{name}.png")

    def source(self):
        return self.driver.execute_script("return document.documentElement.outerHTML")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_a_replay_and_a_log_out(engine, server, tmp_path):
    name, email = f"{engine.__name__}-fan", f"{engine.__name__}@example.com"
    with driven(engine, tmp_path) as driver:
        page = Page(driver)
        driver.get(f"{server.url}/accounts/signup/")
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email}
        for field, value in fields.items():
            page.one(f"main [name={field}]").send_keys(value)
        page.press("main button.primary")
        page.one(".me")
        page.press("main .summary")
        page.press("main [name=players][value='6']")
        page.press("main .start")

        due = "#table:is([data-status=your-turn], [data-status=over])"
        while page.one(due).get_attribute("data-status") == "your-turn":
            page.settle()
            version = page.version()
            page.keep_picture(f"{engine.__name__}-table-{version}")
            if page.all("#hand [data-playable]"):
                page.press("#hand [data-playable]")
                page.press("#play")
            else:
                page.press("#pass")
                if page.all("dialog[open]"):
                    page.settle()
                    page.press("dialog[open] [data-confirm]")
            page.until(lambda _, before=version: page.version() != before, page.source())
        filled = len(page.all("#layout [data-filled]"))

        page.keep_picture(f"{engine.__name__}-result")
        page.press("#replay")
        page.press("#forward")
        page.until(lambda _: page.version() == "1")
        page.press("#last")
        page.one("#table[data-status=over]")
        assert len(page.all("#layout [data-filled]")) == filled

        page.press(".menu > summary")
        page.press(".menu .me")
        page.until(lambda _: email in page.source())
        page.press(".in-header a[href='/history/']")
        page.one(".entry")
        page.press(".menu > summary")
        page.press(".log-out button")
        page.one(".sign-up")
        for _ in ("the record", "the profile"):
            left = driver.current_url
            driver.back()
            page.until(lambda _, left=left: driver.current_url != left and page.all(".sign-up"))
            assert name not in page.source()
            assert email not in page.source()
