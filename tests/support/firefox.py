"""Drives an ordinary Firefox over WebDriver BiDi. Playwright's own is a patched build, which users do not have."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from support.browser import DROP, named

# Without these, Firefox itself calls home.
QUIET = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.ids = socket, downloads, count()
        self.send("session.new", capabilities={"alwaysMatch": {"unhandledPromptBehavior": "accept"}})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        reply = self.send(
            "script.evaluate",
            expression=expression,
            target={"context": self.tab},
            awaitPromise=True,
            userActivation=True,
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"].get("value")

    def wait_until(self, condition, timeout=60):
        deadline = time.monotonic() + timeout
        while not (value := condition() if callable(condition) else self.evaluate(condition)):
            assert time.monotonic() < deadline, self.evaluate("document.body.innerText")
            time.sleep(0.1)
        return value

    def open_app(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")
        self.wait_until("document.body.dataset.state === 'ready'")

    def convert(self, file):
        files = [(name, base64.b64encode(data).decode()) for name, data in named([file])]
        self.evaluate(f"({DROP})({json.dumps(files)})")
        self.wait_until("document.body.dataset.state === 'done'")
        self.evaluate("document.querySelector('[data-testid=download-markdown]').click()")
        saved = self.downloads / files[0][0].replace(".pdf", ".md")
        text = self.wait_until(lambda: saved.exists() and saved.read_text("utf-8"))
        saved.unlink()
        return text


@contextmanager
def launch_firefox(folder):
    downloads = folder / "downloads"
    downloads.mkdir()
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in (QUIET | saving).items()]
    (folder / "user.js").write_text("\n".join(lines))
    command = [find_firefox(), "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    environment = os.environ | {"HOME": str(folder), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    log = folder / "log"
    with log.open("w") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as process:
        try:
            while not (listening := re.search(r"ws://\S+(?=\n)", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{listening[0]}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket, downloads)
        finally:
            process.terminate()
