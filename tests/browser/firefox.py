"""Firefox, driven over WebDriver BiDi, because Playwright drives only its own build."""

import json
import re
import subprocess
from contextlib import contextmanager
from itertools import count

from tests.support import needs
from tests.support.client import Socket
from tests.support.waiting import free_port, until

# Firefox's own calls home go to a closed port on this machine. Loopback is never proxied.
_PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count()
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._id = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._id}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"].get("value")

    def wait_for(self, selector):
        until(lambda: self.evaluate(f"!!document.querySelector({json.dumps(selector)})"))

    def click(self, selector):
        place = self.evaluate(f"""{{
            const box = document.querySelector({json.dumps(selector)}).getBoundingClientRect();
            JSON.stringify({{ x: box.x + box.width / 2 | 0, y: box.y + box.height / 2 | 0 }})
        }}""")
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", **json.loads(place)}, *press])

    def type(self, keys):
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", presses)

    def uncaught_errors(self):
        entries = (message["params"] for message in self._socket.seen if message["type"] == "event")
        return [e["text"] for e in entries if (e["type"], e["level"]) == ("javascript", "error")]

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._call("input.performActions", context=self._id, actions=[source])

    def _call(self, method, **params):
        self._socket.send({"id": next(self._ids), "method": method, "params": params})
        reply = self._socket.next("success", "error")
        assert reply["type"] == "success", reply
        return reply["result"]


@contextmanager
def firefox(folder):
    command = [needs.firefox(), "--headless", "--no-remote", "--remote-debugging-port=0"]
    ports = {f"network.proxy.{scheme}_port": free_port() for scheme in ("http", "ssl")}
    chosen = _PREFERENCES | ports
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in chosen.items())
    (folder / "user.js").write_text("\n".join(lines))
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen([*command, "--profile", folder], stdout=output, stderr=output)
    try:
        address = until(lambda: re.search(r"listening on (ws://\S+)\n", log.read_text()))[1]
        with Socket(f"{address}/session") as socket:
            yield Tab(socket)
    finally:
        process.kill()
        process.wait()
