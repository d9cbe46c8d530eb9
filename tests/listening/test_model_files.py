"""First use, against a local stand-in for the model hub that serves the real files."""

import os
import shutil
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ce_audio.listening import model_files
from ce_audio.listening.faults import CannotListen
from ce_audio.listening.recogniser import Recogniser

pytestmark = pytest.mark.system

LOAD = """
from ce_audio.listening import faults, model_files

model_files._SECONDS_BETWEEN_REPORTS = 0
try:
    model_files.find(None) or model_files.download(lambda n: print(model_files.progress_sentence(n)))
except faults.CannotListen as error:
    print(error)
"""


@pytest.fixture
def hub(model):
    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests += 1
            file = server.files.get(self.path.rpartition("/")[2])
            self.send_response(200 if file else 404)
            self.send_header("X-Repo-Commit", model_files.REVISION)
            self.send_header("ETag", file.stem if file else "none")
            self.send_header("Content-Length", str(file.stat().st_size if file else 0))
            self.end_headers()
            return file

        def do_GET(self):
            if file := self.do_HEAD():
                with file.open("rb") as source:
                    # Slowly enough for a progress bar to move.
                    while block := source.read(20_000_000):
                        self.wfile.write(block)
                        time.sleep(0.15)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.files = 0, {file.name: file for file in model}
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def load(hub, folder, **more):
    env = os.environ | {"HF_HUB_CACHE": str(folder), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
    env |= {"no_proxy": "127.0.0.1", "HF_HUB_OFFLINE": "0", **more}
    done = subprocess.run([sys.executable, "-c", LOAD], env=env, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout.splitlines()


def test_the_first_use_tells_size_and_progress_and_the_second_is_offline(hub, model, tmp_path):
    first, *progress, last = load(hub, tmp_path)
    assert f"{sum(file.stat().st_size for file in model) / 1e6:.0f} megabytes" in first
    assert progress
    assert progress == [line for n in (25, 50, 75) if (line := f"Speech model: {n} percent.") in progress]
    assert last == "The speech model is downloaded."
    hub.requests = 0
    assert load(hub, tmp_path) == []
    assert hub.requests == 0


def test_a_failed_download_gets_a_remedy(hub, tmp_path):
    hub.files.clear()
    assert load(hub, tmp_path)[-1].startswith("The speech model could not be downloaded")


def damage(file):
    """Sixteen bytes among the weights, which leave the size as it was and a model that loads."""
    with file.open("r+b") as content:
        content.seek(20_000_000)
        content.write(b"\1" * 16)


@pytest.mark.parametrize("no_links", ["0", "1"])
def test_a_damaged_file_is_fetched_again_and_no_other(hub, model, tmp_path, no_links):
    load(hub, tmp_path, HF_HUB_DISABLE_SYMLINKS=no_links)
    (encoder,) = tmp_path.rglob(model.encoder.name)
    damage(encoder)
    hub.files = {model.encoder.name: model.encoder}
    assert load(hub, tmp_path, HF_HUB_DISABLE_SYMLINKS=no_links)[-1] == "The speech model is downloaded."
    assert encoder.read_bytes() == model.encoder.read_bytes()


def test_other_bytes_from_the_hub_are_never_used(hub, model, tmp_path):
    hub.files[model.encoder.name] = changed = Path(shutil.copy(model.encoder, tmp_path))
    damage(changed)
    for _ in range(2):
        assert load(hub, tmp_path / "cache")[-1].startswith("The speech model could not be downloaded")


def test_a_folder_of_the_three_files_is_found_and_damage_is_reported(model, tmp_path):
    copies = tuple(Path(shutil.copy(file, tmp_path)) for file in model)
    assert model_files.find(tmp_path) == copies
    damage(copies[0])
    with pytest.raises(CannotListen, match="is damaged"):
        Recogniser.load(tmp_path, pytest.fail)
