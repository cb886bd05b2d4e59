"""The server and its guards, over real sockets on loopback."""

import contextlib
import json
import queue
import socket
import subprocess
import sys
from types import SimpleNamespace

import httpx
import pytest

from host.errors import UserError
from host.language.numbers import spell
from host.screen import app, server
from host.screen.feed import TRANSCRIPT_LINES
from host.screen.guards import RateLimit
from tests.support.screen import PATIENCE_SECONDS, link_in, until

ADDRESSES = [("GET", "/"), ("GET", "/events"), ("POST", "/say"), ("POST", "/tap"), ("GET", "/invitation.svg")]


def client_for(link):
    return httpx.Client(base_url=link.split("/?")[0], trust_env=False, verify=False, timeout=PATIENCE_SECONDS)


def status(client, method, path, **options):
    body = {"/say": "score", "/tap": '{"intent": "commands.score"}'}.get(path.partition("?")[0])
    with client.stream(method, path, content=body, **options) as response:
        return response.status_code


@contextlib.contextmanager
def pictures(client):
    with client.stream("GET", "/events") as response:
        yield (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)


@contextlib.contextmanager
def opened(home_network=False):
    inbox, warnings = queue.Queue(), []
    with server.serving(0, home_network, inbox, warnings.append) as feed, client_for(link_in(warnings[0])) as client:
        link = httpx.URL(link_in(warnings[0]))
        yield SimpleNamespace(
            feed=feed, inbox=inbox, warnings=warnings, client=client, port=link.port, key=link.params.get("key")
        )


@pytest.fixture
def screen():
    with opened() as screen:
        yield screen


@pytest.fixture
def network(monkeypatch):
    """Made-up network cards, whose addresses are only ever printed."""
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.20")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(server, "_EVERY_ADDRESS", "127.0.0.1")
    return ips


def stalled_page(port):
    page = socket.socket()
    page.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    page.connect(("127.0.0.1", port))
    page.sendall(f"GET /events HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
    return page


def test_only_the_setting_opens_it_beyond_loopback(monkeypatch):
    asked, create = [], socket.create_server
    monkeypatch.setattr(socket, "create_server", lambda where: asked.append(where[0]) or create(("127.0.0.1", 0)))
    with opened(), opened(home_network=True):
        assert asked == ["127.0.0.1", "0.0.0.0"]


def test_a_port_in_use_is_named(screen):
    with (
        pytest.raises(UserError, match=f"Port {screen.port} is in use.*--port"),
        server.serving(screen.port, False, queue.Queue(), print),
    ):
        pass


def test_the_page_may_load_nothing_from_elsewhere(screen):
    policy = screen.client.get("/").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split("; ") for source in rule.split()[1:]} == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("path", ["/page/..%2Fserver.py", "/page/%2E%2E", "/page/none.js", "/invitation.svg"])
def test_nothing_but_the_page_is_served(screen, path):
    assert screen.client.get(path).status_code == 404


def test_a_foreign_host_or_origin_is_refused(screen):
    own = f"127.0.0.1:{screen.port}"
    foreign = [{"Host": host} for host in (f"example.test:{screen.port}", "127.0.0.1:1", f"{own}.example.test", "")]
    foreign += [
        {"Origin": origin} for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"https://{own}")
    ]
    for headers in foreign:
        for method, path in ADDRESSES:
            assert status(screen.client, method, path, headers=headers) == 403, (headers, path)
    assert status(screen.client, "GET", "/events", headers={"Sec-Fetch-Site": "cross-site"}) == 403
    assert screen.inbox.empty()
    assert status(screen.client, "GET", "/", headers={"Sec-Fetch-Site": "cross-site"}) == 200
    for host in (own, f"localhost:{screen.port}"):
        assert status(screen.client, "POST", "/say", headers={"Host": host, "Origin": f"http://{host}"}) == 204


def test_the_home_network_needs_the_key(network):
    with opened(home_network=True) as screen, opened(home_network=True) as other:
        for method, path in ADDRESSES:
            for params in ({}, {"key": ""}, {"key": other.key}, {"key": screen.key[:-1]}, {"key": "é"}):
                assert status(screen.client, method, path, params=params) == 403
        assert screen.inbox.empty()
        statuses = [status(screen.client, *address, params={"key": screen.key}) for address in ADDRESSES]
        assert statuses == [200, 200, 204, 204, 200]
        assert f"open http://192.168.1.20:{screen.port}/?key={screen.key} or http://172.17" in screen.warnings[1]
        assert "█" in screen.warnings[1]


def test_a_computer_on_no_network_says_so(network):
    del network[1:]
    with opened(home_network=True) as screen:
        assert "on no network" in screen.warnings[1]


@pytest.mark.parametrize(
    ("body", "code", "line"),
    [
        ("Zoë,\n in ".encode(), 204, "Zoë, in"),
        (b"a" * app.LINE_BYTES, 204, "a" * app.LINE_BYTES),
        (b"a" * (app.LINE_BYTES + 1), 413, None),
        ([b"a" * app.LINE_BYTES, b"a"], 413, None),
        (b"\xff", 400, None),
        (b" \n", 400, None),
        (b" /wait 30", 400, None),
    ],
    ids=["tidied", "longest", "too-long", "too-long-in-chunks", "not-text", "empty", "keyboard-only"],
)
def test_lines(screen, body, code, line):
    assert screen.client.post("/say", content=body).status_code == code
    assert list(screen.inbox.queue) == ([line] if line else [])


def test_the_rate_limit_allows_a_burst_then_a_steady_rate_for_each_device():
    clock = SimpleNamespace(now=0.0)
    limit = RateLimit(4, 3, lambda: clock.now)
    assert [limit.allows("a") for _ in range(4)] == [True, True, True, False]
    assert limit.allows("b")
    clock.now = 0.5
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]
    clock.now = 60
    assert [limit.allows("a") for _ in range(4)] == [True, True, True, False]


def test_lines_beyond_a_burst_are_refused(monkeypatch):
    monkeypatch.setattr(app, "RateLimit", lambda rate, burst: RateLimit(rate, burst, lambda: 0.0))
    with opened() as screen:
        codes = [status(screen.client, "POST", "/say") for _ in range(app.LINES_IN_A_BURST + 1)]
    assert codes == [204] * app.LINES_IN_A_BURST + [429]
    assert screen.inbox.qsize() == app.LINES_IN_A_BURST


def test_lines_do_not_pile_up_behind_a_busy_game(screen):
    for _ in range(app.LINES_WAITING):
        screen.inbox.put("score")
    assert status(screen.client, "POST", "/say") == 429
    screen.inbox.get()
    assert status(screen.client, "POST", "/say") == 204


def test_a_closed_page_makes_room_for_another(screen):
    with contextlib.ExitStack() as stack:
        pages = [stack.enter_context(stalled_page(screen.port)) for _ in range(app.PAGES)]
        until(lambda: screen.feed.pages == app.PAGES)
        assert status(screen.client, "GET", "/events") == 503
        pages[0].close()
        until(lambda: screen.feed.pages < app.PAGES)
        assert status(screen.client, "GET", "/events") == 200


def test_a_stalled_page_holds_up_neither_the_game_nor_other_pages_nor_quitting():
    with contextlib.ExitStack() as outliving, opened() as screen, pictures(screen.client) as lively:
        outliving.enter_context(stalled_page(screen.port))
        until(lambda: screen.feed.pages == 2)
        # Together, far more than the system will buffer for the stalled page.
        for turn in range(40):
            screen.feed.showed({"turn": turn}, {"filler": "x" * 400_000})
            assert any(picture["state"] == {"turn": turn} for picture in lively)
    assert until(lambda: screen.feed.pages == 0)


def test_a_late_page_gets_the_latest_picture_and_a_bounded_transcript(screen):
    for turn in range(TRANSCRIPT_LINES):
        screen.feed.heard(f"move {turn}")
        screen.feed.said("Right.")
        screen.feed.said("Next.")
        screen.feed.showed({"turn": turn}, {})
    with pictures(screen.client) as following:
        picture = next(following)
    assert picture["state"] == {"turn": turn}
    assert len(picture["transcript"]) == TRANSCRIPT_LINES
    assert [line["text"] for line in picture["transcript"][-2:]] == [f"move {turn}", "Right. Next."]


def all_sent(table, lines):
    with client_for(table.link) as client, pictures(client) as following:
        sent = [next(following)]
        table.say(*lines)
        table.feed.close()
        return [*sent, *following]


def test_no_unplayed_card_gives_itself_away(host):
    names = [f"Gadget {spell(number)}" for number in range(1, 13)]
    entries = [f'{{ name = "{name}", fact = "Secret of {name}." }}' for name in names]
    pack = f'[[category]]\nid = "t"\ntitle = "Test"\nin = [{", ".join(entries[:6])}]\nout = [{", ".join(entries[6:])}]'
    table = host("in-or-out", "Ann,Ben", pack=pack)
    sent = all_sent(table, ["help", "what's left", "give me one", f"{names[0]}, in"])
    assert [name for name in names if f"Secret of {name}" in json.dumps(sent)] == names[:1]
    for picture in sent:
        unplayed = [card for card in picture["scene"]["cards"] if card["name"] != names[0]]
        assert [set(card) for card in unplayed] == [{"name"}] * 11
    assert [card["name"] in names[:6] for card in sent[0]["scene"]["cards"]] not in (
        [True] * 6 + [False] * 6,
        [False] * 6 + [True] * 6,
    )
    assert sent[-1]["scene"]["last_card"] == {"name": names[0], "in": True, "right": True, "by": "Ann", "first": "Ann"}


def test_no_unsaid_answer_is_sent(host):
    answers = '["Aardvark", "Quokka", { name = "Wombat", also = ["Vombatus"] }]'
    pack = f'[[challenge]]\nid = "t"\nkind = "list"\nprompt = "Name beasts"\nanswers = {answers}'
    table = host("spit-it-out", teams="Ann,Ben/Cy,Di", pack=pack)
    sent = json.dumps(all_sent(table, ["help", "go", "aardvark", "protest", "play on", "/wait 31"])).lower()
    assert [word for word in ("aardvark", "quokka", "wombat", "vombatus") if word in sent] == ["aardvark"]


@pytest.mark.slow
def test_the_command_serves_the_page_and_keeps_standard_output_for_json():
    command = [sys.executable, "-m", "host", "play", "scores", "--players", "Ann", "--text", "--json", "--screen"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with (
        subprocess.Popen([*command, "--port", "0"], text=True, **pipes) as game,
        client_for(link_in(game.stderr.readline())) as client,
        pictures(client) as following,
    ):
        client.post("/say", content="five points to Ann")
        assert any(picture["state"] and picture["state"]["scores"] == {"Ann": 5} for picture in following)
        output, errors = game.communicate("", PATIENCE_SECONDS)
        assert list(following)[-1]["closed"]
    assert (game.returncode, errors) == (0, "")
    assert {"event": "heard", "text": "five points to Ann"} in list(map(json.loads, output.splitlines()))


@pytest.mark.parametrize(
    "body",
    [
        "score",
        '{"intent": "../config.toml"}',
        '{"intent": "commands.nothing"}',
        '{"intent": "scores.gain", "slots": {"number": NaN}}',
        '{"intent": "scores.gain", "slots": {"player": ["Ann"]}}',
    ],
)
def test_a_tap_that_is_no_intent_is_refused(screen, body):
    assert screen.client.post("/tap", content=body).status_code == 400
    assert screen.inbox.empty()
