"""The link for other devices, from a second address. Both ends are in network namespaces of the test's own."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.pulse import PATIENCE

pytestmark = pytest.mark.slow
LAPTOP, PHONE, PORT = "192.168.77.1", "192.168.77.2", 8765
ASK = """
import http.client, json, sys
address, port, method, path, body = sys.argv[1:]
try:
    connection = http.client.HTTPConnection(address, int(port), timeout=30)
    connection.request(method, path, body or None)
    print(connection.getresponse().status)
except ConnectionRefusedError:
    print(0)
"""


class Computer:
    """A network namespace, which lasts as long as the `cat` in it."""

    def __init__(self, *prefix):
        command = [*map(str, prefix), "--net", "sh", "-c", "echo; exec cat"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        if not self.process.stdout.readline():
            pytest.skip(f"this system refuses a network namespace: {self.process.communicate()[1].decode()}")
        self.inside = ["nsenter", "--target", str(self.process.pid), "--user", "--net", "--preserve-credentials"]

    def run(self, *command):
        done = subprocess.run([*self.inside, *map(str, command)], capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def plug_in(self, card, address):
        self.run("ip", "address", "add", f"{address}/24", "dev", card)
        for device in ("lo", card):
            self.run("ip", "link", "set", "dev", device, "up")

    def ask(self, method, path, body=""):
        return int(self.run(sys.executable, "-c", ASK, LAPTOP, PORT, method, path, body))


@pytest.fixture
def computers():
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("needs Linux, with unshare, nsenter and ip")
    laptop = Computer("unshare", "--map-root-user")
    phone = Computer(*laptop.inside, "unshare")
    with laptop.process, phone.process:
        laptop.run(
            *["ip", "link", "add", "name", "wifi", "type", "veth", "peer", "name", "aerial", "netns"], phone.process.pid
        )
        laptop.plug_in("wifi", LAPTOP)
        phone.plug_in("aerial", PHONE)
        yield laptop, phone


def start_host(laptop, folder: Path, home_network):
    (folder / "screen.toml").write_text(f"[screen]\nhome_network = {json.dumps(home_network)}\nport = {PORT}\n")
    play = [
        "play",
        "scores",
        "--players",
        "Ann,Ben",
        "--text",
        "--json",
        "--screen",
        "--config",
        folder / "screen.toml",
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*laptop.inside, sys.executable, "-m", "host", *play], text=True, **pipes)


def next_state(host):
    return next(event for event in map(json.loads, host.stdout) if event["event"] == "state")


def test_a_phone_plays_by_the_printed_link_and_not_without_its_key(computers, tmp_path):
    laptop, phone = computers
    tap = json.dumps({"intent": "scores.gain", "slots": {"player": "Ben", "number": 5}})
    with start_host(laptop, tmp_path, True) as host:
        invitation = next(line for line in host.stderr if line.startswith("On other devices"))
        key = re.search(rf"http://{LAPTOP}:{PORT}/\?key=(\w+)", invitation)[1]
        next_state(host)
        for query in ("", "?key=", f"?key={key}x"):
            assert (phone.ask("GET", f"/{query}"), phone.ask("POST", f"/tap{query}", tap)) == (403, 403)
        assert (phone.ask("GET", f"/?key={key}"), phone.ask("POST", f"/tap?key={key}", tap)) == (200, 204)
        assert next_state(host)["scores"] == {"Ann": 0, "Ben": 5}
        host.communicate(timeout=PATIENCE)


def test_without_the_setting_a_phone_cannot_connect(computers, tmp_path):
    laptop, phone = computers
    with start_host(laptop, tmp_path, False) as host:
        next_state(host)
        assert laptop.run(sys.executable, "-c", ASK, "127.0.0.1", PORT, "GET", "/", "") == "200\n"
        assert phone.ask("GET", "/") == 0
        host.communicate(timeout=PATIENCE)
