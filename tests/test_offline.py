"""Once the models are fetched, neither Tablehost nor any library in it reaches for the network."""

import shutil
import subprocess
import sys

import pytest

from host.paths import models_folder
from tests.support.pulse import LiveHost, wait_until
from tests.support.speech import say

pytestmark = pytest.mark.slow
# All that the game keeps of the environment. Libraries hold their telemetry back when they see variables such as CI.
KEPT = ("PATH", "PYTHON", "PULSE_", "ALSA_", "JACK_", "TABLEHOST_")


@pytest.fixture
def watched(tmp_path):
    """A prefix that runs a command in a network namespace of its own, and a function that gives its network calls."""
    if not (shutil.which("unshare") and shutil.which("strace")):
        pytest.skip("needs Linux, with unshare and strace")
    log = tmp_path / "calls.log"
    prefix = ["unshare", "--map-root-user", "--net", "strace", "-D", "-f", "--seccomp-bpf", "-o", log]
    prefix += ["-e", "trace=connect,sendto,sendmsg,sendmmsg,execve"]
    if (trial := subprocess.run([*prefix, "true"], capture_output=True, text=True)).returncode:
        pytest.skip(f"this system refuses a traced network namespace: {trial.stderr.strip()}")

    def calls(process):
        def lines():
            found = log.read_text(errors="replace").splitlines()
            return any(line.split()[:2] == [str(process.pid), "+++"] for line in found) and found

        # A name may also be looked up through systemd, on a socket that no namespace hides.
        return [line for line in wait_until(lines, "the trace to end") if "AF_INET" in line or "/resolve/" in line]

    return prefix, calls


def test_the_watch_sees_a_connection(watched):
    prefix, calls = watched
    attempt = "import socket; socket.socket().connect_ex(('127.0.0.1', 9))"
    with subprocess.Popen([*prefix, sys.executable, "-c", attempt]) as process:
        process.wait()
    assert any("127.0.0.1" in call for call in calls(process))


def test_a_spoken_game_attempts_no_connection_and_leaves_no_device_id(watched, room, tmp_path):
    prefix, calls = watched
    user = tmp_path / "user"
    user.mkdir()
    room.environment = {name: value for name, value in room.environment.items() if name.startswith(KEPT)}
    room.environment |= {"HOME": str(user), "TABLEHOST_MODELS": str(models_folder(""))}
    points = say("Five points to Alice.")
    with LiveHost(room, "scores", "--players", "Alice,Robert", prefix=prefix) as host:
        host.listen()
        host.tell(points)
        assert host.texts("heard")
        assert host.interrupt() == 0
    assert calls(host.process) == []
    # PulseAudio's client keeps a cookie for its local server.
    assert [path for path in user.rglob("*") if path.is_file() and path.parent.name != "pulse"] == []
