"""Someone with a library, as the HTTP API sees them."""

import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
from PIL import Image

from tests.servers import Guest


class Owner:
    """A browser with a profile."""

    def __init__(self, server):
        self.server, self.http = (
            server,
            httpx.Client(base_url=server.http.base_url, timeout=60, trust_env=False),
        )
        self.http.post("me").raise_for_status()

    def save(self, id, text, game="vs", kind="list", **more):
        text = text if isinstance(text, str | None) else json.dumps(text)
        return self.http.post(f"library/items/{id}", json={"game": game, "kind": kind, "text": text, **more})

    def post(self, path, **body):
        return self.http.post(path, json=body)

    def item(self, id):
        return self.http.get(f"library/items/{id}").json()

    def names(self):
        return [item["name"] for item in self.http.get("library").json()["items"]]

    def open(self, game, seats, **body):
        return Guest(
            self.server, **self.post("tables", game=game, seats=seats, **body).raise_for_status().json()
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()

    def add_pictures(self, game, files):
        return self.http.post(f"library/pictures/{game}", files=[("files", file) for file in files.items()])

    def pictures(self, game):
        return self.http.get(f"library/pictures/{game}").json()

    def join(self, table, seat):
        headers = {"Authorization": f"Bearer {table.invites[seat].rpartition('/')[2]}"}
        return Guest(
            self.server, **self.http.post(f"tables/{table.id}/invite", json={}, headers=headers).json()
        )


def picture(size=(50, 70), format="PNG", colour="teal", **options):
    Image.new("RGB", size, colour).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()
