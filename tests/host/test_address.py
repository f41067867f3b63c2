from types import SimpleNamespace

import pytest

from tablejudge import BadInput
from tablejudge.host.http import lan
from tablejudge.host.http.server import address_for

LINUX = "Iface\tDestination\tGateway\n{}\t00000000\t0100000A\t0003\nvirbr0\t007AA8C0\t00000000\t0001\n"
MAC = "Destination Gateway Flags Netif\ndefault  10.0.0.1  UGScg  en0\ndefault  link#22  UCSIg  bridge100 !\n"
WINDOWS = """Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.7     35
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281
"""


def pretend_network(monkeypatch, adapters, routes=""):
    def adapter(name, ip):
        ips = [SimpleNamespace(ip=ip), SimpleNamespace(ip=("::1", 0, 0))]
        return SimpleNamespace(name=name, nice_name=name, ips=ips)

    found = [adapter(*each) for each in ({"lo": "127.0.0.1"} | adapters).items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(lan, "route_table", lambda: routes)


@pytest.mark.parametrize(
    ("adapters", "routes"),
    [
        ({"virbr0": "192.168.122.1", "wlan0": "10.0.0.7"}, LINUX.format("wlan0")),
        ({"oddly-named": "192.168.9.1", "eth0": "10.0.0.7"}, LINUX.format("eth0")),
        ({"tun0": "192.168.200.6", "wlan0": "10.0.0.7"}, LINUX.format("tun0")),
        ({"bridge100": "192.168.64.1", "en5": "192.168.3.1", "en0": "10.0.0.7"}, MAC),
        ({"Ethernet 2": "192.168.56.1", "Hyper-V Virtual Ethernet Adapter": "10.0.0.7"}, WINDOWS),
        ({"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "Intel(R) Wi-Fi 6": "10.0.0.7"}, ""),
        ({"docker0": "192.168.0.1", "vmnet8": "192.168.44.1", "eth1": "169.254.3.3", "eth0": "10.0.0.7"}, ""),
    ],
)
def test_lan_offers_the_real_adapter(monkeypatch, adapters, routes):
    pretend_network(monkeypatch, adapters, routes)
    assert lan.lan_address() == "10.0.0.7"


def test_lan_says_when_there_is_no_network(monkeypatch):
    pretend_network(monkeypatch, {})
    with pytest.raises(BadInput, match="not on a network"):
        lan.lan_address()


def test_lan_links_use_the_home_network_address(monkeypatch):
    pretend_network(monkeypatch, {"eth1": "172.17.0.1", "eth0": "192.168.1.20"})
    address = address_for("0.0.0.0", 8642, None)
    assert address.link("table", "a") == "http://192.168.1.20:8642/#/table/a"
    assert address.admits_host("192.168.1.20:8642")
    assert not address.admits_host("rebound.example:8642")


def test_a_public_url_admits_its_own_origin_only():
    address = address_for("127.0.0.1", 8642, "https://Games.Example.org:443/club/")
    assert address.url == "https://games.example.org/club/"
    assert address.admits_origin("https://games.example.org", "127.0.0.1:8642")
    assert not address.admits_origin("http://games.example.org", "games.example.org")
    assert not address.admits_origin("https://other.example.org", "games.example.org")
    with pytest.raises(BadInput, match="must be like"):
        address_for("127.0.0.1", 8642, "games.example.org")
