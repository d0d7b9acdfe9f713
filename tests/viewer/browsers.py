"""Chromium through Playwright, and Debian's Firefox through WebDriver BiDi."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# Under remote control, Firefox itself turns off updates, telemetry and safe browsing.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "app.shield.optoutstudies.enabled": False,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}
WEBDRIVER_KEYS = {
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Escape": "\ue00c",
    "End": "\ue010",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"no {names[0]}")


def wait_for(find, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Tab:
    """What a test does in either browser. ``evaluate`` takes an expression."""

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({selector!r})].map(one => one.textContent)"
        )

    def text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r}).innerText")

    def press(self, keys):
        for key in keys.split():
            self.press_one(key)

    def click(self, selector, text=None):
        """The first that has exactly that text, with the real pointer."""
        self.click_at(
            *self.evaluate(
                f"""(() => {{
                    const one = [...document.querySelectorAll({selector!r})]
                        .find(one => [null, one.textContent].includes({json.dumps(text)}));
                    if (!one.closest(".panel")) one.scrollIntoView({{block: "start"}});
                    const {{ left, top, width, height }} = one.getClientRects()[0];
                    return [left + width / 2, top + height / 2].map(Math.round);
                }})()"""
            )
        )

    def hold(self, text):
        self.click(".np", text)

    def pick(self, *words):
        for word in words:
            self.click("[data-char]", word)

    def open_afresh(self, path):
        self.open(path)
        self.evaluate("localStorage.clear()")
        self.open(path)


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.errors = page, []
        self.evaluate, self.press_one = page.evaluate, page.keyboard.press
        self.click_at = page.mouse.click
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def open(self, path):
        self.page.goto(path.resolve().as_uri())

    def save(self, path):
        with self.page.expect_download() as download:
            self.press("s")
        download.value.save_as(path)
        return path


class FirefoxTab(Tab):
    def __init__(self, connection, downloads):
        self.connection, self.downloads, self.errors = connection, downloads, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv(120)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, path):
        url = path.resolve().as_uri()
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self.send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def press_one(self, chord):
        keys = [WEBDRIVER_KEYS.get(key, key) for key in chord.split("+")]
        down = [{"type": "keyDown", "value": key} for key in keys]
        self.act("key", down + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def click_at(self, x, y):
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *press])

    def save(self, path):
        self.press("s")
        download = self.downloads / "edits.csv"
        wait_for(lambda: download.exists() and download.stat().st_size)
        return download.rename(path)


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=program("chromium", "chromium-browser"),
            args=CHROMIUM_FLAGS,
            chromium_sandbox=os.geteuid() != 0,  # It cannot start one as root.
        )
        yield ChromiumTab(browser.new_context().new_page())
        browser.close()


@contextmanager
def firefox(profile):
    client = pytest.importorskip("websockets.sync.client")
    downloads = profile / "downloads"
    downloads.mkdir()
    preferences = FIREFOX_PREFERENCES | {"browser.download.dir": str(downloads)}
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program("firefox-esr", "firefox"), "--headless", "--no-remote"]
    command += ["--profile", profile, "--remote-debugging-port", "0", "about:blank"]
    environment = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            server = profile / "WebDriverBiDiServer.json"
            port = json.loads(wait_for(lambda: server.exists() and server.read_text()))["ws_port"]
            url = f"ws://127.0.0.1:{port}/session"
            with client.connect(url, proxy=None, open_timeout=120, max_size=None) as connection:
                yield FirefoxTab(connection, downloads)
        finally:
            process.terminate()
