"""The Chromium on PATH."""

import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-background-networking",
    "--disable-quic",
    "--no-proxy-server",
    "--enable-unsafe-swiftshader",
]


def launch(playwright):
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    return playwright.chromium.launch(executable_path=path, args=FLAGS)
