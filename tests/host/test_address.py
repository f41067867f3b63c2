from types import SimpleNamespace

import pytest

from tablejudge import BadInput
from tablejudge.host.http.server import address_for


def test_lan_links_use_the_home_network_address(monkeypatch):
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", ("::1", 0, 0), "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    address = address_for("0.0.0.0", 8642, None)
    assert address.link("table", "a") == "http://192.168.1.20:8642/#/table/a"
    assert address.admits_host("192.168.1.20:8642")
    assert not address.admits_host("rebound.example:8642")


def test_a_public_url_admits_its_own_origin_only():
    address = address_for("127.0.0.1", 8642, "https://Games.Example.org:443/club/")
    assert address.url == "https://games.example.org/club/"
    assert address.admits_origin("https://games.example.org", "127.0.0.1:8642")
    assert not address.admits_origin("https://other.example.org", "games.example.org")
    with pytest.raises(BadInput, match="must be like"):
        address_for("127.0.0.1", 8642, "games.example.org")
