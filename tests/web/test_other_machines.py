"""Windows, Macs and iPhones, by stand-ins that behave as their documentation says."""

import asyncio
import mimetypes
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import pytest
from cryptography import x509

from assistant.errors import UserError
from assistant.library import Narrator
from assistant.web import network, server
from assistant.web.served_game import ServedGame

FILES = {
    "/": "text/html",
    "/static/app.js": "text/javascript",
    "/boards/anarchy/board.js": "text/javascript",
    "/static/base.css": "text/css",
    "/static/icon.svg": "image/svg+xml",
    "/static/vendor/anton-latin-400-normal.woff2": "font/woff2",
}


def plug_in(monkeypatch, adapters):
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)])
        for name, ip in adapters.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def test_a_registry_that_calls_everything_plain_text_is_overruled(serve, table, monkeypatch):
    mimetypes.init()
    for ending in (".html", ".js", ".css", ".svg", ".woff2"):
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    assert mimetypes.guess_type("app.js")[0] == "text/plain"
    client = serve(table)
    assert {path: client.get(path).headers["content-type"].partition(";")[0] for path in FILES} == FILES


def test_windows_gets_the_loop_that_outlives_a_dropped_connection(table, monkeypatch):
    config = server.Server(ServedGame(table, Narrator.PHRASEBOOK)).config
    with monkeypatch.context() as windows:
        windows.setattr(asyncio, "ProactorEventLoop", object, raising=False)
        windows.setattr(sys, "platform", "win32")
        loop = config.get_loop_factory()
    assert loop is asyncio.SelectorEventLoop


@pytest.mark.parametrize(
    "adapters",
    [
        {
            "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
            "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
            "Bluetooth Device (Personal Area Network)": "169.254.7.7",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
        },
        {"lo0": "127.0.0.1", "bridge100": "192.168.64.1", "utun4": "100.90.1.2", "en0": "172.20.10.2"},
        {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "enp3s0": "10.4.0.9", "wlan0": "192.168.1.20"},
    ],
    ids=["Windows", "a Mac on a phone's hotspot", "Linux"],
)
def test_the_rooms_network_comes_before_those_of_virtual_machines(adapters, monkeypatch):
    plug_in(monkeypatch, adapters)
    assert network.addresses()[0] == list(adapters.values())[-1]


def test_with_no_network_phones_are_not_invited(table, monkeypatch):
    plug_in(monkeypatch, {"lo0": "127.0.0.1", "en0": "169.254.7.7"})
    with pytest.raises(UserError, match="on no network"):
        server.serve(ServedGame(table, Narrator.PHRASEBOOK), 0, lan=True, address=None, https=False)


def test_the_certificate_is_one_that_an_iphone_takes_and_is_kept():
    kept = network.certificate("192.168.1.20").read_bytes()
    certificate = x509.load_pem_x509_certificate(kept)
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    uses = certificate.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    begins, ends = certificate.not_valid_before_utc, certificate.not_valid_after_utc
    assert names.get_values_for_type(x509.IPAddress) == [ip_address("192.168.1.20")]
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in uses
    assert certificate.signature_hash_algorithm.name == "sha256"
    assert ends - timedelta(825) < begins < datetime.now(UTC) < ends - timedelta(366)
    assert network.certificate("192.168.1.20").read_bytes() == kept


def test_half_a_certificate_is_not_kept(monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("-----BEGIN", encoding="ascii")
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as full, pytest.raises(UserError, match="No space left"):
        full.setattr(Path, "write_bytes", fill_the_disk)
        network.certificate("192.168.1.20")
    assert b"END CERTIFICATE" in network.certificate("192.168.1.20").read_bytes()


def test_https_without_its_package_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "trustme", None)
    with pytest.raises(UserError, match="--https needs trustme"):
        network.certificate("192.168.1.20")


@pytest.mark.parametrize(("name", "status"), [("Con", 422), ("com1", 422), ("The Long Con", 201)])
def test_a_game_is_not_named_for_a_windows_device(client, name, status):
    assert client.post("/api/games", params={"name": name}).status_code == status
