"""Fetching models, against a server on this computer that stands in for the hub and for Vosk's site."""

import errno
import hashlib
import io
import os
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download, hf_hub_url

from host.cli.setup import setup
from host.errors import UserError
from host.hearing.engines import open_recogniser
from host.models import catalogue as models
from host.models import convert_whisper
from host.models.catalogue import HubFile, HubModel, ZipModel, is_installed, missing_models, needed_models
from host.models.fetching import bytes_to_fetch, fetch
from host.settings import default_settings
from host.table.meaning import FITTED

REVISION = "a" * 40
FILES = {"voice.onnx.json": b"{}", "voice.onnx": b"weights" * 1000}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        site, body = self.server, self.server.files.get(self.path)
        site.fetched.append(self.path)
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.takes_ranges else 0
        if body is None or start >= len(body):
            return self.send_error(404 if body is None else 416)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body) - start))
        if start:
            self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        self.end_headers()
        sent = body[start : site.hang_up_at]
        site.sent += len(sent)
        self.wfile.write(sent)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.files, server.fetched, server.sent = {}, [], 0
        server.hang_up_at, server.takes_ranges = None, True
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100)
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None))
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        assert hf_hub_url("makers/voices", "voice.onnx").startswith(server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("TABLEHOST_MODELS", str(tmp_path / "models"))
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def target(tmp_path):
    return tmp_path / "models" / "voice"


def published(site, revision=REVISION):
    site.files = {f"/makers/voices/resolve/{revision}/en/{name}": body for name, body in FILES.items()}
    files = [HubFile(path=f"en/{n}", size=len(b), sha256=hashlib.sha256(b).hexdigest()) for n, b in FILES.items()]
    return HubModel(
        name="voice", kind="piper", licence="MIT", repository="makers/voices", revision=REVISION, files=files
    )


def zipped(site, members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in members:
            archive.writestr(name, b"weights" * 100)
    site.files["/vosk.zip"] = data.getvalue()
    return ZipModel(
        name=models.VOSK_ENGLISH, kind="vosk", licence="Apache-2.0", url=f"{site.url}/vosk.zip", rough_size=40_000_000
    )


def names(**sections):
    return [model.name for model in needed_models(default_settings(**sections))]


def test_only_what_the_settings_use_is_needed():
    system = {"engine": "system"}
    assert names(voice={"name": "en_GB-cori-high"}, hearing={"engine": "vosk"}) == [
        "en_GB-cori-high",
        models.VOSK_ENGLISH,
        models.ENCODER,
    ]
    assert names(voice=system, hearing={"engine": "vosk", "vosk_folder": "mine"}) == [models.ENCODER]
    for size, second_look, wanted in [("tiny", False, 1), ("tiny", True, 2), ("small", True, 1)]:
        needed = names(voice=system, hearing={"whisper_model": size, "second_look": second_look})
        assert needed[0] == f"whisper-{size}"
        assert sum(name.startswith("whisper") for name in needed) == wanted


def test_the_list_of_models_follows_the_converter():
    for model in models.catalogue().values():
        if model.kind == "whisper":
            assert model.conversion == convert_whisper.FORMAT
            assert {file.path for file in model.files} == set(convert_whisper.SOURCE_FILES)


def test_a_fetch_leaves_one_copy_and_is_not_repeated(site, target, tmp_path):
    model = published(site)
    fetch(model, target)
    fetch(model, target)
    assert len(site.fetched) == len(FILES)
    copies = [path for path in tmp_path.rglob("*") if path.is_file() and path.read_bytes() == FILES["voice.onnx"]]
    assert copies == [target / "voice.onnx"]


def test_a_mirror_with_only_the_main_branch_will_do(site, target):
    model = published(site, revision="main")
    fetch(model, target)
    assert is_installed(model, target)


def test_a_wrong_checksum_installs_nothing_and_can_be_retried(site, target):
    model = published(site)
    site.files = dict.fromkeys(site.files, b"{]")
    with pytest.raises(UserError, match="wrong checksum"):
        fetch(model, target)
    assert not target.exists()
    fetch(published(site), target)
    assert is_installed(model, target)


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_an_interrupted_fetch_goes_on_from_where_it_was_cut_off(site, target, takes_ranges):
    model, size = published(site), sum(map(len, FILES.values()))
    assert bytes_to_fetch(model, target) == size
    site.hang_up_at = 3000
    with pytest.raises(UserError, match="Check the connection"):
        fetch(model, target)
    assert (target.exists(), bytes_to_fetch(model, target)) == (False, 4000)
    site.hang_up_at, site.takes_ranges, site.sent = None, takes_ranges, 0
    fetch(model, target)
    assert (target / "voice.onnx").read_bytes() == FILES["voice.onnx"]
    assert site.sent == (4000 if takes_ranges else 7000)


def test_a_part_that_is_longer_than_the_file_now_is_begun_again(site, target):
    site.hang_up_at = 1500
    with pytest.raises(UserError, match="Check the connection"):
        fetch(zipped(site, ["vosk/am/final.mdl", "vosk/a", "vosk/b"]), target)
    site.hang_up_at = None
    fetch(zipped(site, ["vosk/am/final.mdl"]), target)
    assert (target / "am" / "final.mdl").is_file()


def test_a_networks_sign_in_page_is_not_kept_as_part_of_a_model(site, target):
    model = published(site)
    site.files = dict.fromkeys(site.files, b"<html>Sign in to this network</html>")
    with pytest.raises(UserError, match="Check the connection"):
        fetch(model, target)
    fetch(published(site), target)
    assert is_installed(model, target)


def test_a_damaged_or_outdated_model_is_noticed_and_replaced(site, target):
    model = published(site)
    fetch(model, target)
    assert not is_installed(model.model_copy(update={"conversion": 9}), target)
    (target / "voice.onnx").write_bytes(b"cut")
    assert not is_installed(model, target)
    fetch(model, target)
    assert (target / "voice.onnx").read_bytes() == FILES["voice.onnx"]


def test_a_model_that_the_site_lacks(site, target):
    hub, archive = published(site), zipped(site, [])
    site.files = {}
    for model in (hub, archive):
        with pytest.raises(UserError, match="answered 404"):
            fetch(model, target)


def test_no_network(site, target, monkeypatch):
    hub, archive = published(site), zipped(site, [])

    def unreachable(*_, **__):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    monkeypatch.setattr(socket, "getaddrinfo", unreachable)
    for model in (hub, archive):
        with pytest.raises(UserError, match=r"Cannot reach 127\.0\.0\.1.*Check the connection"):
            fetch(model, target)


def test_too_little_room_is_found_before_downloading(site, target, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=100))
    with pytest.raises(UserError, match="too full"):
        fetch(published(site), target)
    assert site.fetched == []


def test_a_disk_that_fills_up(site, target, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="too full"):
        fetch(published(site), target)
    assert not target.exists()


def test_a_models_folder_that_cannot_be_made(site, target):
    target.parent.touch()
    with pytest.raises(UserError, match="Cannot write the model voice"):
        fetch(published(site), target)


def test_setup_fetches_vosk_by_config_file_then_needs_no_network(site, encoder, tmp_path, monkeypatch, capsys):
    model = zipped(site, ["vosk-small/am/final.mdl", "vosk-small/conf/model.conf"])
    monkeypatch.setitem(models.catalogue(), model.name, model)
    # The sentence encoder is there already, as in a folder that was copied from another computer.
    shutil.copytree(encoder, tmp_path / "models" / encoder.name)
    shutil.copy(encoder.with_name(FITTED), tmp_path / "models")
    (tmp_path / "small.toml").write_text('[hearing]\nengine = "vosk"\n[voice]\nengine = "system"\n')
    setup(tmp_path / "small.toml")
    setup(tmp_path / "small.toml")
    assert site.fetched == ["/vosk.zip"]
    assert (tmp_path / "models" / model.name / "am" / "final.mdl").is_file()
    printed = capsys.readouterr()
    assert (printed.out, "100%" in printed.err) == ("", True)
    assert printed.err.startswith("40 MB to download") and printed.err.count("to download") == 1


def test_bad_zip_files(site, target):
    with pytest.raises(UserError, match="holds no Vosk model"):
        fetch(zipped(site, ["README"]), target)
    model = zipped(site, ["vosk/am/final.mdl"])
    with pytest.raises(UserError, match="wrong checksum"):
        fetch(model.model_copy(update={"sha256": "0" * 64}), target)
    site.hang_up_at = 50
    with pytest.raises(UserError, match="Check the connection"):
        fetch(model, target)
    site.hang_up_at, site.files["/vosk.zip"] = None, b"<html>Sign in to this network</html>"
    with pytest.raises(UserError, match="not a whole zip file"):
        fetch(model, target)
    assert not target.exists()


@pytest.mark.parametrize("engine", ["whisper", "vosk"])
def test_playing_without_a_model_names_it_and_fetches_nothing(site, engine):
    settings = default_settings(hearing={"engine": engine})
    assert missing_models(settings) == needed_models(settings)
    with pytest.raises(UserError, match=f"The model {engine}-.* Run `tablehost setup`"):
        open_recogniser(settings)
    assert site.fetched == []


@pytest.mark.slow
def test_hearing_and_speaking_make_no_network_call(recogniser):
    script = """
import os, sys
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))
import soxr
from host.cli.setup import setup
from host.judging.heard import Expected
from host.settings import default_settings
from host.hearing.engines import open_recogniser, open_voice
setup()
line = "Seven silly seals serve soup."
sound = open_voice(default_settings(), sys.exit).render(line)
samples = soxr.resample(sound.samples, sound.rate, 16000)
heard = open_recogniser(default_settings()).hear(samples, 0, Expected(twister=line))
print(heard.reading.attempt)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "True\n"), done.stderr
