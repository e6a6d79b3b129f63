import hashlib
import shutil
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from assistant.errors import UserError
from assistant.speech.download import Download
from assistant.speech.model import SpeechModel, model_folder
from tests.speech.conftest import MODEL

PARTS = ("am/final.mdl", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A server that has a model's zip, and the download of it."""
    monkeypatch.delenv("COLLISION_VOSK_MODEL", raising=False)
    monkeypatch.setenv("COLLISION_HOME", str(tmp_path / "home"))
    with zipfile.ZipFile(tmp_path / "tiny.zip", "w") as archive:
        for part in PARTS:
            archive.writestr(f"tiny/{part}", "")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    checksum = hashlib.sha256((tmp_path / "tiny.zip").read_bytes()).hexdigest()
    yield server, Download(f"http://127.0.0.1:{server.server_port}/tiny.zip", checksum)
    unplug(server)


def unplug(server):
    server.shutdown()
    server.server_close()


def test_the_model_is_downloaded_once_with_a_progress_bar(site, tmp_path, capsys):
    server, download = site
    assert model_folder(download) == tmp_path / "home/models/tiny"
    assert "100%" in capsys.readouterr().err
    unplug(server)
    assert (model_folder(download) / "am/final.mdl").is_file()


def test_a_wrong_checksum_leaves_nothing_and_offers_a_folder_instead(site, tmp_path):
    with pytest.raises(UserError, match=r"checksum.*COLLISION_VOSK_MODEL"):
        model_folder(Download(site[1].url, "0" * 64))
    assert not list((tmp_path / "home/models").iterdir())


def test_no_network_offers_a_folder_instead(site):
    server, download = site
    unplug(server)
    with pytest.raises(UserError, match=r"Check the network.*COLLISION_VOSK_MODEL"):
        model_folder(download)


def test_a_folder_that_is_no_model_says_what_it_lacks(tmp_path):
    with pytest.raises(UserError, match=r"has no am/final\.mdl"):
        SpeechModel(tmp_path)


def test_a_damaged_model_is_a_plain_error(site):
    with pytest.raises(UserError, match="damaged"):
        SpeechModel(model_folder(site[1]))


def test_a_model_with_no_ivector_folder_is_a_plain_error(tmp_path):
    with pytest.raises(UserError, match="damaged"):
        SpeechModel(shutil.copytree(MODEL, tmp_path / "model", ignore=shutil.ignore_patterns("ivector")))
