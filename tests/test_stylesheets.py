"""The client's build leaves out, in silence, a stylesheet that nothing imports."""

import re
from pathlib import Path

CLIENT = Path(__file__).parents[1] / "web" / "src"


def test_every_stylesheet_is_imported():
    imported = {
        (source.parent / path).resolve()
        for source in CLIENT.rglob("*")
        if source.suffix in (".ts", ".tsx", ".css")
        for path in re.findall(r'import "(\.[^"]+\.css)"', source.read_text("utf-8"))
    }
    assert {sheet.resolve() for sheet in CLIENT.rglob("*.css")} - imported == set()
