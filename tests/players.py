"""A client that keeps its cookie, as a player's browser does."""

import secrets
from types import SimpleNamespace

import httpx
from websockets.sync.client import connect

from tests.servers import Guest


class Browser(httpx.Client):
    def __init__(self, server):
        super().__init__(base_url=f"{server.url}api/", timeout=60, trust_env=False, verify=False)
        self.headers["Connection"] = "close"
        self.server = server

    def sign_up(self, name=""):
        made = self.post("me", json={"name": name}).raise_for_status().json()
        self.id, self.name = made["id"], made["name"]
        return self

    def open(self, game, seats, **body):
        """A new table, as someone who holds its maker's token."""
        answer = self.post("tables", json={"game": game, "seats": seats, **body})
        return Guest(self.server, **answer.raise_for_status().json())

    def at(self, table, token="me"):
        """This browser at a table, by its profile unless a token is given."""
        return Guest(SimpleNamespace(http=self, url=self.server.url), table.id, token)

    def take(self, table, seat):
        self.at(table, table.invites[seat].rpartition("/")[2]).post("invite").raise_for_status()
        return self.at(table)

    def table_ids(self):
        return [table["id"] for table in self.post("summaries", json={"tokens": {}}).json()]

    def link(self, kind):
        """A new link's code."""
        return self.post(f"me/{kind}-link").raise_for_status().json()["link"].rpartition("/")[2]

    def offer(self, code):
        return self.get("sign-in", headers={"Authorization": f"Bearer {code}"})

    def sign_in(self, code, **body):
        return self.post("sign-in", json=body, headers={"Authorization": f"Bearer {code}"})

    def who(self):
        return (self.get("me").json() or {}).get("name")

    def socket(self, table):
        url = f"{self.server.url.replace('http', 'ws')}api/tables/{table.id}/live"
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        return connect(url, subprotocols=["tablejudge", "me"], proxy=None, additional_headers=cookies)


def players(server, count):
    return [Browser(server).sign_up(f"Player {secrets.token_hex(5)}") for _ in range(count)]


def offer(browser, blue="anyone", **body):
    return browser.open("battlechess", {"red": "me", "blue": blue}, **body)
